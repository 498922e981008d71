"""Looking at the table and at what happened."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import projections
from cli import output
from cli.arguments import At, Round, Scene, Who, argument, option, positive
from cli.context import Context, context_of
from cli.systems import command_line_of
from cli.verb import Verbs
from journal import Status, Unusable
from projections.logbook.differences import diff as differences
from projections.logbook.entries import LogEntry, described, folded
from projections.sheets.belongings import status_lines
from projections.sheets.sheet import sheet
from projections.sheets.summaries import project, waiting
from projections.wording import times
from projections.wording.cuts import before_the_first_deal
from projections.wording.lines import Line

verbs = Verbs("Looking", "looking")


@verbs.runs("status")
def status(ctx: typer.Context, at: At = None) -> None:
    """The table at a glance, and who is awaited."""
    context = context_of(ctx)
    now = context.campaign.status(at)
    context.answer(now, lambda: show_status(context, now))


def show_status(context: Context, now: Status) -> None:
    scene = now.scene_title or f"session {now.session}"
    round_text = f"round {now.round}" if now.in_round else f"after round {now.round}"
    place = [now.campaign, scene, round_text if now.round else "no round yet", f"entry {now.head}"]
    output.say(Line(" · ".join(place), "heading"))
    command_line_of(now.system).screens().status(now)
    output.say(*status_lines(now))
    unsettled = [
        str(dispute.id)
        for dispute in context.campaign.disputes()
        if dispute.was_open_at(now.entries)
    ]
    if unsettled:
        output.say(Line(f"Open disputes: {', '.join(unsettled)}. See `disputes`.", "notice"))
    if now.entries == len(context.campaign):
        output.say(*before_the_first_deal(context.campaign))
    output.say(Line(waiting(now), "heading"))


@verbs.runs("sheet")
def show_sheet(ctx: typer.Context, name: Who, at: At = None) -> None:
    """The whole sheet of a character or group, as far as you may see it."""
    context = context_of(ctx)
    found = sheet(context.campaign, name, at)

    def show() -> None:
        output.say(Line(found["name"], "heading"))
        for section in found["sections"]:
            output.say("", Line(section.title, "heading"))
            output.grid(("", ""), section.rows)

    context.answer(found, show)


def show_projection(ctx: typer.Context, name: str, at: int | None) -> None:
    context = context_of(ctx)
    now = context.campaign.status(at)
    screen = command_line_of(now.system).screens().SUMMARIES[name]
    context.answer(project(name, now), lambda: screen(now))


@verbs.runs("log")
def log(
    ctx: typer.Context,
    all: Annotated[
        bool, option("--all", None, "Every entry ever, with the lines of play.")
    ] = False,
    round: Round = None,
    scene: Scene = None,
    session: Annotated[int | None, option("--session", "S", "One game session.")] = None,
    character: Annotated[
        str | None, option("--character", "NAME", "What concerns one character.")
    ] = None,
    last: Annotated[int | None, option("--last", "N", "Only the latest N entries.")] = None,
) -> None:
    """What happened on the live line of play."""
    context = context_of(ctx)
    entries = projections.log(
        context.campaign,
        all=all,
        round=round,
        scene=scene,
        session=positive(session, "--session"),
        character=character,
        last=positive(last, "--last"),
    )
    if all and not context.options.json:
        from cli import graph

        graph.show(context.campaign.system, entries)
    else:
        context.answer(
            entries, lambda: show_log(entries) if entries else output.say("Nothing yet.")
        )


def show_log(entries: list[LogEntry]) -> None:
    width = len(str(max((entry.seq for entry in entries), default=0)))
    for entry in folded(entries):
        output.say(*entry.lines, *entry.details, margin=f"{entry.seq:>{width}}. ")


@verbs.runs("replay")
def replay(
    ctx: typer.Context,
    first: Annotated[int | None, option("--from", "N", "The first entry to tell; else 1.")] = None,
    last: Annotated[
        int | None, option("--to", "N", "The last, on any line of play; else the head.")
    ] = None,
    round: Round = None,
    scene: Annotated[
        str | None, option("--scene", "TITLE", "A scene, by its title or number.")
    ] = None,
    session: Annotated[int | None, option("--session", "S", "One game session.")] = None,
    step: Annotated[bool, option("--step", None, "Show the table and wait after each.")] = False,
    file: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="FILE.html", help="Write one file that plays it in a browser."
        ),
    ] = None,
    secrets: Annotated[
        bool, option("--secrets", None, "Put all that you may see in that file.")
    ] = False,
) -> None:
    """Play back a round, scene or session. Its file is safe to hand out unless --secrets."""
    from projections.replays.stretches import stretch

    if file and file.suffix.lower() not in ("", ".html", ".htm"):
        raise Unusable("A replay's file is a web page.", hint="end its name with .html")
    context = context_of(ctx)
    campaign = context.campaign
    place: dict[str, Any] = {"round": round, "scene": scene, "first": first, "last": last}
    place["session"] = positive(session, "--session")
    if file is not None:
        return _write_replay(context, file, place, secrets=secrets)
    played = stretch(campaign, **place).play
    end = played[-1].seq if played and (round or scene or session) else last
    found = [entry for entry in played if entry.events]
    entries = list(described(campaign, found))
    if context.options.json:
        output.json(entries)
        return
    for entry in entries:
        show_log([entry])
        if step and entry is not entries[-1]:
            output.say("")
            show_status(context, campaign.status(entry.seq))
            print("\n[Enter] next, [q] quit: ", end="", flush=True)
            if sys.stdin.readline().strip().lower().startswith("q"):
                return
            output.say("")
    output.say("")
    show_status(context, campaign.status(end))


def _write_replay(context: Context, file: Path, place: dict[str, Any], *, secrets: bool) -> None:
    from projections.replays import page

    shown = page.marked_replay(context.campaign, secrets=secrets, **place)
    if str(file) == "-":
        sys.stdout.write(page.html(shown))
        return
    output.write_file(file, [page.html(shown).encode()], private=bool(shown.audience))
    told = f"Wrote the replay to {file}. {shown.audience or 'It is safe to hand out.'}"
    context.answer({"file": str(file)}, lambda: output.say(told))


@verbs.runs("explain")
def explain(ctx: typer.Context, seq: Annotated[int, argument("N", "An entry's number.")]) -> None:
    """One entry's command, arithmetic and rules."""
    from projections.logbook.explanation import explain

    context = context_of(ctx)
    told = explain(context.campaign, seq)
    if context.options.json:
        output.json(told)
        return
    by = "the GM" if told.by == "gm" else f"{told.by}'s player"
    seat = f" (seat {told.seat})" if told.seat else ""
    output.say(Line(f"Entry {seq}, given by {by}{seat} at {times.second(told.at)}", "heading"))
    output.say(f"Command: {told.typed or '(not yours to see)'}", "")
    output.say(*[*told.lines, *told.details] or [Line("Nothing in it is yours to see.")])
    for title, items in (
        ("Rules", [f"{rule}: {gist}" for rule, gist in told.rules.items()]),
        ("What changed", [*map(str, told.changes)]),
        ("Since then", told.later),
    ):
        if items:
            output.say("", Line(title, "heading"), *(f"  {item}" for item in items))


@verbs.runs("diff")
def diff(
    ctx: typer.Context,
    a: Annotated[int, argument("A", "An entry's number, on any line of play.")],
    b: Annotated[int | None, argument("[B]", "Another; else now.")] = None,
) -> None:
    """What differs between two points."""
    context = context_of(ctx)
    changes = differences(context.campaign, a, b)
    columns = ("", "", f"After entry {a}", "Now" if b is None else f"After entry {b}")
    rows = [(c.subject or "Table", c.what, c.before or "-", c.after or "-") for c in changes]
    context.answer(
        changes, lambda: output.grid(columns, rows) if rows else output.say("No difference.")
    )
