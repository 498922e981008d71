"""Starting campaigns, and the ways to play one."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cli import output
from cli.arguments import Hidden, NewName, argument, option, positive
from cli.context import context_of
from cli.verb import Start, Verbs
from journal import SYSTEMS, Command
from journal.text import counted
from projections.wording import times
from projections.wording.lines import Line

verbs = Verbs("Starting", "starting")

System = Annotated[str, option("--system", "|".join(SYSTEMS), f"The rules; else {SYSTEMS[0]}.")]
Seed = Annotated[int | None, option("--seed", "N", "Make shuffles repeatable, and so guessable.")]
Encoding = Annotated[
    str | None, option("--encoding", "NAME", "Such as windows-1250, if the guess is wrong.")
]
_TOLD = 300  # entries of a script that are narrated


@verbs.runs("demo")
def demo(ctx: typer.Context, system: System = SYSTEMS[0]) -> None:
    """Watch a short example played into a new file."""
    from cli.demo import perform

    perform(context_of(ctx), system.lower())


@verbs.records("init")
def init(name: NewName, system: System = SYSTEMS[0], seed: Seed = None) -> Start:
    """Start a campaign."""
    return Start(name, system.lower(), seed)


@verbs.runs("campaigns")
def campaigns(ctx: typer.Context) -> None:
    """List the store's campaigns."""
    context = context_of(ctx)
    rows = [
        {
            "name": c.name,
            "system": c.system,
            "entries": len(c),
            "last": c.header().at,
            "id": c.id,
        }
        for c in context.open().campaigns()
    ]
    columns = ("Campaign", "System", "Entries", "Last entry", "Id")
    shown = (row | {"last": times.minute(str(row["last"]))} for row in rows)
    context.answer(rows, lambda: output.grid(columns, ([*map(str, row.values())] for row in shown)))


@verbs.records("character import")
def import_characters(
    ctx: typer.Context,
    file: Annotated[Path, argument("FILE", "A workbook (.xlsx, .xls, .ods), CSV or TOML.")],
    encoding: Encoding = None,
    only: Annotated[
        list[str] | None, option("--only", "WHO", "Take just this one from the file. Repeatable.")
    ] = None,
    update: Annotated[
        bool, option("--update", None, "Change those who exist, and add the rest.")
    ] = False,
    hidden: Hidden = False,
) -> Command:
    """Add characters and minions from a spreadsheet or a TOML file, all or none."""
    from cli.words import read_bytes
    from journal import importing

    context = context_of(ctx)
    context.require_gm("import characters")  # first, as a row's refusal could name someone hidden
    beside = context.folder / file
    path = beside if os.path.exists(beside) else file
    found = importing.Sheets(read_bytes(path), str(path), context.whole, encoding)
    command, remarks = found.checked(only or (), update, hidden, context.options.key)
    for remark in remarks:
        output.warn(remark)
    return command


@verbs.runs("play")
def play(ctx: typer.Context) -> None:
    """Play at a prompt, with the table in view, completion and a shorthand."""
    from cli.prompt import Prompt

    Prompt(context_of(ctx)).run()


@verbs.runs("run")
def run(
    ctx: typer.Context,
    file: Annotated[Path, argument("FILE", "A play script, or - for standard input.")],
    quiet: Annotated[bool, option("--quiet", None, "Do not narrate it.")] = False,
    encoding: Encoding = None,
) -> None:
    """Record a play script, whole or not at all."""
    from cli.commands.reading import show_log
    from cli.scripts import Script
    from cli.words import read_text
    from projections.logbook.entries import described
    from projections.sheets.summaries import waiting

    context = context_of(ctx)
    context.folder = file.parent
    script = Script(read_text(file, encoding), "<stdin>" if str(file) == "-" else str(file))
    with output.progress("Playing") as progress:
        written = script.run(context, progress)
    campaign = context.campaign
    told = written if context.options.json or (len(written) <= _TOLD and not quiet) else range(0)
    entries = list(described(campaign, list(campaign.entries(live=False, within=told))))
    if context.options.json:
        output.json(entries)
        return
    show_log(entries)
    output.say(f"Recorded {counted(len(written), 'entry', 'entries')} in {campaign.name}.")
    output.say(Line(waiting(campaign.status()), "heading"))


@verbs.runs("simulate")
def simulate(
    ctx: typer.Context,
    rounds: Annotated[int, option("--rounds", "N", "How many rounds to play.")],
    system: System = SYSTEMS[0],
    seed: Seed = None,
) -> None:
    """Write a new campaign of random legal play."""
    from journal.simulation.random_play import simulate

    context = context_of(ctx)
    context.require_gm("start a campaign")
    positive(rounds, "--rounds")
    store = context.open(create=True)
    with output.progress("Playing") as progress:
        campaign = simulate(store, system.lower(), rounds=rounds, seed=seed, progress=progress)
    answer = {
        "campaign": campaign.name,
        "id": campaign.id,
        "rounds": rounds,
        "entries": len(campaign),
    }
    told = f"{counted(rounds, 'round')} in {len(campaign):,} entries"
    context.answer(
        answer, lambda: output.say(f"Played {campaign.name} into {store.label}: {told}.")
    )
