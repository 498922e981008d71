"""Verifying an exported campaign."""

import os

from journal.audit.verification import Progress, Verification, Verifier, chained
from journal.backends.backend import Snapshot
from journal.errors import Damaged
from journal.export_file import rows_of
from journal.rules.shared.events import Added, Renamed, Revealed
from journal.text import fold, pick


def verified(
    path: str | os.PathLike[str], receipt: str | None, progress: Progress | None
) -> tuple[Verifier, list[bytes], list[Snapshot]]:
    """A checked export, with snapshots. Its rows are read once, so that the file may be a pipe."""
    rows = list(rows_of(path))
    verifier = Verifier(lambda: rows, progress, abridged=True)
    try:
        verifier.check_entries(receipt, len(rows))
        # Without the sealed parts there is nothing to replay.
        return verifier, rows, [] if verifier.withheld else verifier.snapshots()
    except Damaged as error:
        if error.hint == Damaged.SALVAGE:
            error.hint = (
                "copy or export it again, and let nothing reformat it; failing that, the lines "
                "before that entry's are an export by themselves"
            )
        raise


def verify_file(
    path: str | os.PathLike[str],
    *,
    receipt: str | None = None,
    player: str | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Check an export. With `player`, a character's name, nothing of theirs may be withheld."""
    verifier, rows, _ = verified(path, receipt, progress)
    if player is not None and fold(player) == "gm":
        verifier.check_whole()
    elif player is not None and fold(player) != "table":
        verifier.check_withheld([pick(player, _names(verifier, rows), "character", roster=())])
    return verifier.result()


def _names(verifier: Verifier, rows: list[bytes]) -> list[tuple[str, str]]:
    """Names and ids as the live line has them: on another line, a name may be someone else's."""
    live, seq = set(), verifier.headers[-1].head
    while seq:
        live.add(seq)
        seq = verifier.headers[seq - 1].parent
    names = {
        event.who: event.name
        for record in chained(rows, abridged=True)
        if record.header.seq in live
        for event in verifier.codec.events(record)
        if isinstance(event, Added | Renamed | Revealed)
    }
    return [(name, who) for who, name in names.items()]
