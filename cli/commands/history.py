"""Taking play back, amending it, and settling disputes."""

from typing import Annotated, Any

import msgspec
import typer

from cli import options, output
from cli import verbs as registry
from cli.arguments import Preview, Reason, Round, Scene, argument, option
from cli.context import context_of
from cli.verb import DryRun, Verbs
from journal import Command, Unusable
from journal.meta import commands as c
from projections.logbook.positions import position_of_dispute
from projections.wording.lines import Line, Names
from projections.wording.narration import actor_name

verbs = Verbs("Changing your mind", "slips")

Insert = Annotated[
    str | None, option("--insert", '"COMMAND"', "A move that was forgotten before the entry.")
]
KeepNotes = Annotated[bool, option("--keep-notes", None, "Carry the notes since then over.")]


@verbs.records("undo")
def undo(reason: Reason = None) -> Command:
    """Take back the latest move, or what you have just written in the notebook."""
    return c.Undo(reason)


@verbs.records("redo")
def redo() -> Command:
    """Take back the latest undo or rewind."""
    return c.Redo()


@verbs.records("rewind")
def rewind(
    to: Annotated[int | None, option("--to", "N", "To just after entry N, on any line.")] = None,
    round: Annotated[int | None, option("--round", "R", "To just before round R opened.")] = None,
    scene: Scene = None,
    reason: Reason = None,
    keep_notes: KeepNotes = False,
    dry_run: Preview = False,
) -> Command | DryRun:
    """Go back to an entry or a round. Nothing is deleted."""
    command = c.Rewind(to, round, scene, reason, keep_notes)
    return DryRun(command) if dry_run else command


@verbs.records("amend")
def amend(
    ctx: typer.Context,
    entry: Annotated[int, argument("N", "The entry to amend.")],
    line: Annotated[str | None, argument('["COMMAND"]', "What it should have been.")] = None,
    drop: Annotated[bool, option("--drop", None, "Leave the entry out instead.")] = False,
    insert: Insert = None,
    reason: Reason = None,
    dry_run: Preview = False,
) -> Command | DryRun:
    """Replace or drop an old command, or put one in, and keep what followed."""
    if line is not None and insert is not None:
        raise Unusable("One command is put in, or one is replaced.", hint="give one of the two")
    meant = _command_in(ctx, line if insert is None else insert)
    command = c.Amend(entry, meant, drop, reason, insert is not None)
    return DryRun(command) if dry_run else command


def _command_in(ctx: typer.Context, line: str | None) -> dict[str, Any] | None:
    from cli.words import split_line

    if line is None:
        return None
    context, words = context_of(ctx), split_line(line)
    registry.check_comment(line, words)
    given, words = options.split(words[1:] if words[:1] == ["journal"] else words)
    meant = registry.read(words, context, context.whole.system)
    if not isinstance(meant, Command) or given != options.Options():
        raise Unusable("That cannot stand as an entry.", hint="give one plain command of play")
    fields: dict[str, Any] = msgspec.to_builtins(meant)
    return fields


@verbs.records("dispute")
def dispute(
    ctx: typer.Context,
    text: Annotated[str, argument("TEXT", "What you think went wrong.")],
    round: Round = None,
    scene: Scene = None,
    entry: Annotated[int | None, option("--entry", "N", "An entry; else the latest play.")] = None,
    insert: Insert = None,
) -> Command:
    """Put an objection on the record. It survives any rewind."""
    return c.Dispute(text, entry, round, scene, _command_in(ctx, insert))


@verbs.records("ruling")
def ruling(
    dispute: Annotated[int, argument("ID", "The dispute's number.")],
    text: Annotated[str, argument("TEXT", "What the GM decides.")],
    rewind: Annotated[
        bool, option("--rewind", None, "Go to just before what was disputed.")
    ] = False,
    accept: Annotated[
        bool, option("--accept", None, "Put in the move that the dispute carries.")
    ] = False,
    keep_notes: KeepNotes = False,
    dry_run: Preview = False,
) -> Command | DryRun:
    """Settle a dispute."""
    command = c.Ruling(dispute, text, rewind, keep_notes, accept)
    return DryRun(command) if dry_run else command


@verbs.runs("disputes")
def disputes(ctx: typer.Context) -> None:
    """List the disputes, with their rulings."""
    context = context_of(ctx)
    names = Names.at(context.campaign)
    found = context.campaign.disputes()
    places = [position_of_dispute(context.campaign, d) for d in found]
    listing = [
        msgspec.structs.asdict(d)
        | {"by": actor_name(d.by, names), "open": d.ruling is None, "place": place}
        for d, place in zip(found, places, strict=True)
    ]
    rows = [
        (
            str(d.id),
            actor_name(d.by, names),
            f"{place} (entry {place.entry})",
            d.text,
            d.ruling or Line("open", "notice"),
        )
        for d, place in zip(found, places, strict=True)
    ]
    columns = ("Id", "By", "About", "Dispute", "Ruling")
    context.answer(
        listing, lambda: output.grid(columns, rows) if rows else output.say("No disputes.")
    )


@verbs.records("disclose")
def disclose(
    round: Annotated[int | None, option("--round", "R", "A finished round.")] = None,
    scene: Scene = None,
    sheet: Annotated[
        str | None, option("--sheet", "NAME", "A foe's, with its history and its sums.")
    ] = None,
) -> Command:
    """Open a finished round's hands and plans to everyone, or a foe's sheet."""
    if sheet is not None and round is None and scene is None:
        return c.DiscloseSheet(sheet)
    if round is None or sheet is not None:
        raise Unusable("One round or one sheet is opened.", hint="give --round R or --sheet NAME")
    return c.Disclose(round, scene)
