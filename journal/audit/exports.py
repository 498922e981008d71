"""Reading an exported campaign, however it was saved on its way here."""

import codecs
import io
import os
import re
from collections.abc import Iterator

from journal.audit.verification import Progress, Verification, Verifier, chained
from journal.backends.backend import Snapshot
from journal.errors import Damaged, Unusable
from journal.rules.events import Added, Renamed, Revealed
from journal.text import fold, pick

_LONGEST_LINE = 64 * 2**20
# Loose, so that a first row that is damaged or of a later format is reported as such.
_LIKE_A_ROW = re.compile(r'\{.{0,200}"(hash|parts|format)"')


def rows_of(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """The file's rows. Only a line feed ends one: the text inside may hold other separators."""
    try:
        with open(path, "rb") as file:
            start = file.peek(16)
            if start.startswith(b"SQLite format 3"):
                raise Unusable(
                    f"{path} is a database, not an export.", hint="name a journal with -j PATH"
                )
            text = io.TextIOWrapper(file, _encoding(start), "surrogateescape", newline="\n")
            first = True
            while line := text.readline(_LONGEST_LINE):
                if not (line := line.strip(" \t\r\n\ufeff\xa0\x1a")):
                    continue
                if first and not _LIKE_A_ROW.match(line):
                    break
                first = False
                yield line.encode("utf-8", "surrogateescape")
            if first:
                raise Unusable(
                    f"{path} is not an export of a journal.",
                    hint="`journal export -o FILE` writes one",
                )
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.", hint="check the path") from None
    except UnicodeError:
        raise Unusable(
            f"{path} is not whole text: it may be cut short.", hint="copy or export it again"
        ) from None


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {0: "utf-16-be", 1: "utf-16-le"}.get(start.find(0), "utf-8")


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
