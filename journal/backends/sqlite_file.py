"""The SQLite file itself: checking it before it is opened, and explaining what went wrong."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from journal import files
from journal.errors import Damaged, StorageError, Unusable

APPLICATION_ID = int.from_bytes(b"TTRJ")
_MAGIC = b"SQLite format 3\0"


def real(location: str) -> Path:
    """SQLite keeps its side files beside the file itself, not beside a link to it."""
    return Path(os.path.realpath(os.path.expanduser(location)))


def holds_journal(path: Path, label: str, *, may_be_absent: bool) -> bool:
    """Look at the first bytes only: SQLite would alter another program's database on opening."""
    if path.is_dir():
        raise StorageError(
            f"{label} is a folder, not a journal.",
            hint=f"name a file, such as {Path(label, 'campaign.journal')}",
        )
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        if not may_be_absent:
            raise StorageError(
                f"{label} is an empty file."
                if path.exists()
                else f"There is no journal at {label}.",
                hint='start one with `journal init "Campaign name"`, try `journal demo`, or point '
                "to yours with -j PATH or JOURNAL_DB",
            )
        if not path.parent.is_dir():
            raise StorageError(f"There is no folder {path.parent}.", hint="create it first")
        _refuse_stray_log(path)
        return False
    start = _start_of(path) if path.is_file() else b""
    if not start.startswith(_MAGIC) or int.from_bytes(start[68:72]) != APPLICATION_ID:
        looks_exported = b'{"hash"' in start[:16]
        raise StorageError(
            f"{label} is not a journal, or its beginning is lost. It was left as it is.",
            hint="it looks like an export: read it with `journal import FILE`"
            if looks_exported
            else "check the path given with -j or JOURNAL_DB",
        )
    whole = int.from_bytes(start[28:32]) * page_size(start)
    # While a write-ahead log exists, the main file may rightly be behind its own header. The
    # size is taken last, as another process may be emptying the log into the file right now.
    if not Path(f"{path}-wal").exists() and (size := path.stat().st_size) < whole:
        raise Damaged(f"{label} is cut short: {size:,} of its {whole:,} bytes are there.")
    return True


def _refuse_stray_log(path: Path) -> None:
    """SQLite would take it for the new file's own log, and spoil both."""
    log = Path(f"{path}-wal")
    with suppress(FileNotFoundError):
        if log.stat().st_size and not (path.exists() and path.stat().st_size):
            raise StorageError(
                f"{log} is left from a journal that was moved or deleted, and may hold its "
                "latest entries.",
                hint="put it beside that journal, named after it in the same way; or delete it",
            )


def _start_of(path: Path) -> bytes:
    # Closing any descriptor of a file drops every POSIX lock that this process holds on it, so a
    # file that is in use (it has a log) is read through SQLite, which knows better.
    if Path(f"{path}-shm").exists() and (start := _start_in_use(path)):
        return start
    with path.open("rb") as file:
        return file.read(100)


def _start_in_use(path: Path) -> bytes | None:
    import sqlite3
    from contextlib import closing

    try:
        uri = f"{path.as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            database.execute("PRAGMA writable_schema = ON")  # bear with a checkpoint under way
            (owner,) = database.execute("PRAGMA application_id").fetchone()
    except sqlite3.Error:
        return None
    return _MAGIC.ljust(68, b"\0") + int(owner).to_bytes(4, signed=True)


def page_size(start: bytes) -> int:
    size = int.from_bytes(start[16:18])
    return 65536 if size == 1 else size


def open_mode(path: Path) -> str:
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        return "mode=rw"
    # Plain read-only mode would leave read-only side files behind, which block later writers.
    # It is needed only when they are there already, and may hold the latest entries.
    return "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    taken = Unusable(f"{path} exists already, and was left as it is.", hint="choose a new name")
    if path.exists():
        raise taken
    if not path.parent.is_dir():
        raise Unusable(f"There is no folder {path.parent}.", hint="create it first")
    _refuse_stray_log(path)
    with files.beside(path) as draft:
        yield draft
        if not files.place(draft, path):
            raise taken


def not_copied(target: Path, error: StorageError) -> StorageError:
    return StorageError(
        f"The copy could not be written to {target}: {error.__cause__}.",
        hint="choose a folder that has room, and that you may write to",
    )


def explain(error: Exception, path: Path, label: str) -> StorageError:
    """Say in plain words why SQLite or the system failed."""
    cause = getattr(error, "strerror", None) or str(error)
    words = cause.lower()
    if "full" in words or "no space" in words or "disk i/o" in words:
        return StorageError(
            f"{label} could not be written: the disk is full or failing ({cause}). "
            "What was recorded before is safe.",
            hint="free some space, then give the command again",
        )
    if "locked" in words or "timed out" in words:
        return StorageError(
            f"{label} is locked by another program.", hint="close that program, or try again"
        )
    if path.exists() and not os.access(path, os.R_OK):
        return StorageError(f"You may not read {label}.", hint="check the file's permissions")
    if "readonly" in words or "unable to open" in words or isinstance(error, OSError):
        if path.exists() and not os.access(path, os.W_OK):
            cause = "the file is read-only"
        elif not os.access(path.parent, os.W_OK):
            cause = "its folder is read-only"
        return StorageError(
            f"{label} cannot be written: {cause}. Nothing was recorded.",
            hint="change the permissions, or work on a copy from `journal backup FILE`",
        )
    return Damaged(f"{label} is damaged: {cause}.")
