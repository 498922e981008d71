"""The SQLite file itself: checking it before it is opened, and explaining what went wrong."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath

from journal import files
from journal.backends import stamps, wal
from journal.errors import Damaged, StorageError, Unusable

APPLICATION_ID = int.from_bytes(b"TTRJ")
PATIENCE = 20  # seconds to wait for another writer's lock
_MAGIC = b"SQLite format 3\0"


def real(location: str) -> Path:
    """SQLite keeps its side files beside the file itself, not beside a link to it."""
    return Path(os.path.realpath(os.path.expanduser(location)))


def uri(path: PurePath) -> str:
    """So that a ?, # or % in the path is only a letter. SQLite takes a share's host as a folder."""
    text = path.as_uri()
    return text if text.startswith("file:///") else text.replace("file:", "file://", 1)


def refuse_share(path: PurePath, label: str) -> None:
    drive = path.drive.upper()
    if drive.startswith("\\\\") and not drive.endswith(":"):
        raise StorageError(
            f"{label} is on a network share, where a journal cannot be kept safely.",
            hint="copy it to this computer's own disk; to play from several, use `journal serve`",
        )


def spare_name(path: Path, why: str) -> Path:
    """A name beside the file that is free, for a file and for its log."""
    names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
    return next(n for n in names if not os.path.lexists(n) and not os.path.lexists(f"{n}-wal"))


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{uri(path)}?{mode}",
        timeout=PATIENCE,
        uri=True,
        check_same_thread=False,
        isolation_level=None,
    )
    try:
        connection.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the drive's cache
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            connection.execute("PRAGMA journal_mode = WAL")
            stamps.read(connection)  # only a reading opens the new log
    except BaseException:
        connection.close()
        raise
    return connection


def holds_journal(path: Path, label: str, *, may_be_absent: bool) -> bool:
    """Look at the first bytes only: SQLite would alter another program's database on opening."""
    refuse_share(path, label)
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
    if has_foreign_log(path):
        raise StorageError(
            f"{label}-wal is the log of another file: {label} was replaced, perhaps by a backup, "
            "and the old log stayed. Together they would be spoilt, so both were left as they are.",
            hint="`journal restore BACKUP` puts a backup in place safely; or move the -wal file "
            "away, to go on without the entries that are in it",
        )
    whole = int.from_bytes(start[28:32]) * page_size(start)
    # While a write-ahead log exists, the main file may rightly be behind its own header. The
    # size is taken last, as another process may be emptying the log into the file right now.
    if not Path(f"{path}-wal").exists() and (size := path.stat().st_size) < whole:
        raise Damaged(f"{label} is cut short: {size:,} of its {whole:,} bytes are there.")
    return True


def has_foreign_log(path: Path) -> bool:
    with suppress(FileNotFoundError), open(f"{path}-wal", "rb", buffering=0) as log:
        # Another process may empty the log and begin it again between our two readings.
        for _ in range(5):
            start = log.read(32)
            if not start or (stamp := stamp_of(path)) is None or wal.belongs(log, stamp):
                return False
            log.seek(0)
            if log.read(32) == start and stamp_of(path) == stamp:
                return True
            log.seek(0)
    return False


def stamp_of(path: Path) -> int | None:
    """The stamp of the file alone, whatever its log holds; None if it is no journal."""
    start = _start_in_use(path)
    if start is None or int.from_bytes(start[68:72]) != APPLICATION_ID:
        return None
    return stamps.in_header(start)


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
    try:
        with closing(sqlite3.connect(f"{uri(path)}?immutable=1&mode=ro", uri=True)) as database:
            database.execute("PRAGMA writable_schema = ON")  # bear with a checkpoint under way
            (owner,) = database.execute("PRAGMA application_id").fetchone()
            stamp = stamps.read(database)
    except sqlite3.Error:
        return None
    start = _MAGIC.ljust(60, b"\0") + stamp.to_bytes(4)
    return start.ljust(68, b"\0") + int(owner).to_bytes(4, signed=True)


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
    try:
        with files.beside(path) as draft:
            yield draft
            if not files.place(draft, path):
                raise taken
    except OSError as error:
        raise not_copied(path, error) from error


def not_copied(target: Path, error: StorageError | OSError) -> StorageError:
    cause = error.strerror if isinstance(error, OSError) else error.__cause__
    return StorageError(
        f"The copy could not be written to {target}: {cause}.",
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
