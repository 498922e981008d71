"""Receipts, verifying the record, and keeping it safe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cli import output
from cli.arguments import Output, argument, option
from cli.context import Context, context_of
from cli.verb import Verbs
from journal import Campaign, Damaged, StorageError, Store, Unusable, verify_file
from journal.export_file import is_export
from journal.text import counted, fold, printable
from projections.wording.lines import Line
from projections.wording.narration.play import SEEDED
from projections.wording.restores import dropped

T = TypeVar("T")

_NOT_SHOWN = (
    "This does not show that the rules were followed, or that the story is still the same: an "
    "amendment adds entries, and leaves the old bytes as they were. `journal audit` shows both."
)

verbs = Verbs("The record", "record")


@verbs.runs("receipt")
def receipt(ctx: typer.Context) -> None:
    """Print N:HASH, with which anyone can later prove that nothing up to now was changed."""
    context = context_of(ctx)
    text = context.campaign.receipt()
    seq, _, entry_hash = text.partition(":")
    context.answer({"receipt": text, "entries": int(seq), "hash": entry_hash}, lambda: print(text))


@verbs.runs("verify")
def verify(
    ctx: typer.Context,
    file: Annotated[Path | None, argument("[FILE]", "An export; else the store.")] = None,
    receipt: Annotated[
        str | None, option("--receipt", "N:HASH", "Prove that the record still extends this.")
    ] = None,
) -> None:
    """Check that the record's bytes are unchanged. `audit` checks that the game was honest."""
    context = context_of(ctx)
    file = file or (Path(context.location) if is_export(context.location) else None)
    with output.progress("Verifying") as progress:
        if file is None:
            found = _even_if_damaged(context, lambda: context.whole.verify(receipt, progress))
        else:
            found = verify_file(
                file, receipt=receipt, player=context.options.viewer, progress=progress
            )
    if context.options.json:
        output.json(found)
        return
    message = [
        Line(f"{found.campaign}: {counted(found.entries, 'entry', 'entries')} verified.", "good")
    ]
    if receipt:
        message.append(
            Line("The record extends the receipt: no byte up to it was changed.", "good")
        )
    else:
        message.append(
            Line("Only an earlier --receipt can show that it was not cut or rewritten whole.")
        )
    message.append(Line(_NOT_SHOWN))
    if found.withheld:
        message.append(
            Line(f"{counted(found.withheld, 'part')} for others: only digests are here.")
        )
    notices = (*found.notices, *([SEEDED] if found.seeded else []))
    output.say(*message, *(Line(notice, "notice") for notice in notices), "Its receipt now:")
    print(found.receipt)


@verbs.runs("export")
def export(
    ctx: typer.Context,
    file: Output = None,
) -> None:
    """Write the campaign as JSON Lines; with --as, only what that player may see."""
    context, written = context_of(ctx), 0
    failure: StorageError | None = None

    def good_rows() -> Iterator[bytes]:
        nonlocal written, failure
        with output.progress("Exporting") as progress:
            for salvaging in (False, True):
                try:
                    campaign: Campaign = context.campaign
                    total = len(campaign)
                    for seq, row in enumerate(campaign.export(), 1):
                        if seq > written:
                            written = seq
                            yield row
                        if progress:
                            progress(seq, total)
                except StorageError as error:
                    if not salvaging and _reopened(context, error):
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
        is_public = fold(context.options.viewer or "") == "table"
        output.write_file(file, good_rows(), private=not is_public)
        message = f"Exported {counted(written, 'entry', 'entries')} to {file}."
        context.answer({"file": str(file), "entries": written}, lambda: output.say(message))
    if failure:
        failure.hint = f"the {written:,} good entries were exported; `journal import` reads them"
        raise failure


def _even_if_damaged(context: Context, work: Callable[[], T]) -> T:
    try:
        return work()
    except StorageError as error:
        if not _reopened(context, error):
            raise
    return work()


def _reopened(context: Context, error: StorageError) -> bool:
    """When the file itself is damaged, and not one entry, read what is left of it."""
    if not isinstance(error, Damaged) or error.entry is not None:
        return False
    context.close()
    context.open(salvage=error.message)
    return True


@verbs.runs("import")
def import_file(
    ctx: typer.Context, file: Annotated[Path, argument("FILE", "The GM's export.")]
) -> None:
    """Verify an export and add its campaign to the store."""
    context = context_of(ctx)
    context.require_gm("import a campaign")
    store = context.open(create=True)
    with output.progress("Importing") as progress:
        campaign = store.import_file(file, progress)
    answer = {"campaign": campaign.name, "entries": len(campaign), "receipt": campaign.receipt()}
    message = (
        f"Imported {campaign.name} into {store.label}: {len(campaign):,} entries. Its receipt:"
    )
    context.answer(answer, lambda: print(printable(message), answer["receipt"], sep="\n"))


@verbs.runs("backup")
def backup(ctx: typer.Context, file: Annotated[Path, argument("FILE", "A new file.")]) -> None:
    """Copy the whole store to a new journal file, safely, even in mid-game."""
    context = context_of(ctx)
    context.require_gm("copy the journal")
    context.open().backup(file)
    context.answer(
        {"file": str(file)}, lambda: output.say(f"Copied {context.open().label} to {file}.")
    )


@verbs.runs("backups")
def list_backups(ctx: typer.Context) -> None:
    """List the backups that `open` and `serve` have made by themselves."""
    from journal import backups

    context = context_of(ctx)
    context.require_gm("list the backups")
    if "://" in context.location:
        raise Unusable(
            "Only a journal file has automatic backups.",
            hint="use `journal backup FILE`, or pg_dump",
        )
    found = backups.kept(Path(context.location).expanduser().resolve())  # it may be lost or damaged
    rows = [
        (
            f"{b.at:%Y-%m-%d %H:%M}",
            "session's end" if b.ends_session else "day of play",
            f"{b.size / 1e6:.1f} MB",
        )
        for b in found
    ]

    def show() -> None:
        for row, each in zip(rows, found, strict=True):
            output.say(", ".join(row))
            print(f"  {printable(str(each.path))}")
        output.say(
            "`journal restore FILE` goes back to one."
            if found
            else "There is none yet. A server makes them as you play."
        )

    listing = [
        {
            "file": str(b.path),
            "at": b.at.astimezone().isoformat(),
            "ends_session": b.ends_session,
            "bytes": b.size,
        }
        for b in found
    ]
    context.answer(listing, show)


@verbs.runs("restore")
def restore(
    ctx: typer.Context,
    file: Annotated[Path, argument("BACKUP", "A file from `backup` or `backups`.")],
    dry_run: Annotated[
        bool, option("--dry-run", None, "Only verify it, and say which entries it would drop.")
    ] = False,
) -> None:
    """Verify a backup and put it in the journal's place, keeping what was there."""
    context, lacking = context_of(ctx), None
    context.require_gm("restore the journal")
    if not file.is_file():
        raise Unusable(f"There is no file {file}.", hint="name a file that `journal backup` made")
    if dry_run:
        with Store(file) as copy:
            copy.verify_all()
    with suppress(StorageError), Store(context.location) as store:  # it may be lost or damaged
        lacking = store.dropped_by(file)
    if lacking is not None and not context.options.json:
        output.say(*(Line(text, "notice") for text in dropped(lacking)))
        if lacking and not dry_run and sys.stdin.isatty() and sys.stdout.isatty():
            dry_run = not typer.confirm("Restore it?")
    kept = None if dry_run else Store.restore(file, context.location)
    message = ["Nothing was changed." if dry_run else f"Restored {context.location} from {file}."]
    if kept:
        message.append(f"What was there is kept as {kept}.")
    if not dry_run:
        message.append(
            "Seats that are in both keep their links. `journal seat link NAME` makes a new one."
        )
    spans = {name: [entries[0], entries[-1]] for name, entries in (lacking or {}).items()}
    answer = {"file": str(file), "kept": str(kept) if kept else None, "dropped": spans}
    context.answer(answer, lambda: output.say(*message))


@verbs.runs("rebuild")
def rebuild(ctx: typer.Context) -> None:
    """Throw the caches away and replay the record."""
    from projections.readmodel.location import discard

    context = context_of(ctx)
    with output.progress("Rebuilding") as progress:
        length = context.campaign.rebuild(progress)
    discard(context.open(), context.campaign)
    message = f"Replayed {counted(length, 'entry', 'entries')}, and made the caches anew."
    context.answer({"entries": length}, lambda: output.say(message))
