"""Proving the record, and keeping it safe."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cli import output
from cli.arguments import Output, argument, option
from cli.context import Desk, desk_of
from cli.verbs import Verbs
from journal import Campaign, Damaged, StorageError, verify_file
from journal.text import counted, printable
from projections.lines import Line
from projections.narration import SEEDED

T = TypeVar("T")

verbs = Verbs("The record")


@verbs.runs("receipt")
def receipt(ctx: typer.Context) -> None:
    """Print N:HASH, with which anyone can later prove that nothing up to now was changed."""
    desk = desk_of(ctx)
    text = desk.campaign.receipt()
    seq, _, entry_hash = text.partition(":")
    desk.answer({"receipt": text, "entries": int(seq), "hash": entry_hash}, lambda: print(text))


@verbs.runs("verify")
def verify(
    ctx: typer.Context,
    file: Annotated[Path | None, argument("[FILE]", "An export; else the store.")] = None,
    receipt: Annotated[
        str | None, option("--receipt", "N:HASH", "Prove that the record still extends this.")
    ] = None,
) -> None:
    """Check the hash chain, the headers and the snapshots."""
    desk = desk_of(ctx)
    with output.progress("Verifying") as progress:
        if file is None:
            found = _even_if_damaged(desk, lambda: desk.whole.verify(receipt, progress))
        else:
            found = verify_file(
                file, receipt=receipt, player=desk.options.viewer, progress=progress
            )
    if desk.options.json:
        output.json(found)
        return
    told = [
        Line(f"{found.campaign}: {counted(found.entries, 'entry', 'entries')} verified.", "good")
    ]
    if receipt:
        told.append(Line("The record extends the receipt: nothing up to it was changed.", "good"))
    else:
        told.append(
            Line("Only an earlier --receipt can show that it was not cut or rewritten whole.")
        )
    if found.withheld:
        told.append(Line(f"{counted(found.withheld, 'part')} for others: only digests are here."))
    notices = (*found.notices, *([SEEDED] if found.seeded else []))
    output.say(*told, *(Line(notice, "notice") for notice in notices), "Its receipt now:")
    print(found.receipt)


@verbs.runs("export")
def export(
    ctx: typer.Context,
    file: Output = None,
) -> None:
    """Write the campaign as JSON Lines; with --as, only what that player may see."""
    desk, written = desk_of(ctx), 0
    failure: StorageError | None = None

    def good_rows() -> Iterator[bytes]:
        nonlocal written, failure
        with output.progress("Exporting") as progress:
            for salvaging in (False, True):
                try:
                    campaign: Campaign = desk.campaign
                    total = len(campaign)
                    for seq, row in enumerate(campaign.export(), 1):
                        if seq > written:
                            written = seq
                            yield row
                        if progress:
                            progress(seq, total)
                except StorageError as error:
                    if not salvaging and _reopened(desk, error):
                        continue
                    if not written:
                        raise
                    if file and file.is_file() and file.stat().st_size:
                        # It may be the last whole copy that there is.
                        error.hint = (
                            f"{file} was left as it is: export the good entries to a new file"
                        )
                        raise
                    failure = error
                return

    if file is None or str(file) == "-":
        sys.stdout.buffer.writelines(good_rows())
    else:
        output.write_file(file, good_rows())
        told = f"Exported {counted(written, 'entry', 'entries')} to {file}."
        desk.answer({"file": str(file), "entries": written}, lambda: output.say(told))
    if failure:
        failure.hint = f"the {written:,} good entries were exported; `journal import` reads them"
        raise failure


def _even_if_damaged(desk: Desk, work: Callable[[], T]) -> T:
    try:
        return work()
    except StorageError as error:
        if not _reopened(desk, error):
            raise
    return work()


def _reopened(desk: Desk, error: StorageError) -> bool:
    """When the file itself is damaged, and not one entry, read what is left of it."""
    if not isinstance(error, Damaged) or error.entry is not None:
        return False
    desk.close()
    desk.open(salvage=error.message)
    return True


@verbs.runs("import")
def import_file(
    ctx: typer.Context, file: Annotated[Path, argument("FILE", "The GM's export.")]
) -> None:
    """Verify an export and add its campaign to the store."""
    desk = desk_of(ctx)
    desk.require_gm("import a campaign")
    store = desk.open(create=True)
    with output.progress("Importing") as progress:
        campaign = store.import_file(file, progress)
    facts = {"campaign": campaign.name, "entries": len(campaign), "receipt": campaign.receipt()}
    told = f"Imported {campaign.name} into {store.label}: {len(campaign):,} entries. Its receipt:"
    desk.answer(facts, lambda: print(printable(told), facts["receipt"], sep="\n"))


@verbs.runs("backup")
def backup(ctx: typer.Context, file: Annotated[Path, argument("FILE", "A new file.")]) -> None:
    """Copy the whole store to a new journal file, safely, even in mid-game."""
    desk = desk_of(ctx)
    desk.require_gm("copy the journal")
    desk.open().backup(file)
    desk.answer({"file": str(file)}, lambda: output.say(f"Copied {desk.open().label} to {file}."))


@verbs.runs("rebuild")
def rebuild(ctx: typer.Context) -> None:
    """Throw the caches away and replay the record."""
    from projections.readmodel.location import discard

    desk = desk_of(ctx)
    with output.progress("Rebuilding") as progress:
        length = desk.campaign.rebuild(progress)
    discard(desk.open(), desk.campaign)
    told = f"Replayed {counted(length, 'entry', 'entries')}, and made the caches anew."
    desk.answer({"entries": length}, lambda: output.say(told))
