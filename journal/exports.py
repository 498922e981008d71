"""Reading an exported campaign, however it was saved on its way here."""

import codecs
import io
import os
from collections.abc import Iterator

from journal.audit import Audit, Progress, Verification, chained
from journal.errors import Unusable
from journal.rules.events import Added, Renamed, Revealed
from journal.rules.names import pick

_LONGEST_LINE = 64 * 2**20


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
                if first and not (line.startswith("{") and '"parts"' in line[:200]):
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
    return {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(start[:2], "utf-8")


def audited(
    path: str | os.PathLike[str], receipt: str | None, progress: Progress | None
) -> tuple[Audit, list[bytes]]:
    """A checked export. Its rows are read once, so that the file may be a pipe."""
    rows = list(rows_of(path))
    audit = Audit(lambda: rows, progress, abridged=True)
    audit.check_entries(receipt, len(rows))
    if not audit.withheld:  # without the sealed parts there is nothing to replay
        for _ in audit.replay():
            pass
    return audit, rows


def verify_file(
    path: str | os.PathLike[str],
    *,
    receipt: str | None = None,
    player: str | None = None,
    progress: Progress | None = None,
) -> Verification:
    """Check an export. With `player`, a character's name, nothing of theirs may be withheld."""
    audit, rows = audited(path, receipt, progress)
    if player is not None and player.strip().lower() not in ("gm", "table"):
        names: dict[str, str] = {}
        for record in chained(rows, abridged=True):
            for event in audit.codec.events(record):
                if isinstance(event, Added | Renamed | Revealed):
                    names[event.name] = event.who
        audit.check_withheld([pick(player, names.items(), "character")])
    return audit.result()
