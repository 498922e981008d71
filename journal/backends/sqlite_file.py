"""The SQLite file itself: checking it before it is opened, and explaining what went wrong."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from journal import database_file, files
from journal.errors import Damaged, StorageError, Unusable

APPLICATION_ID = int.from_bytes(b"TTRJ")
# The files that SQLite would take for a database's own: an unfinished commit, and an old log.
SIDE_FILES = ("-journal", "-wal")
MOVED = "was moved, renamed or deleted, or its folder was,"
REPLACED = "was replaced by another file"
_ONE_TRY = 0.01  # seconds to wait for a lock


def real(location: str) -> Path:
    """SQLite keeps its side files beside the file itself, not beside a link to it."""
    return Path(os.path.realpath(os.path.expanduser(location)))


def refuse_share(path: PurePath, label: str) -> None:
    drive = path.drive.upper()
    if drive.startswith("\\\\") and not drive.endswith(":"):
        raise StorageError(
            f"{label} is on a network share, where a journal cannot be kept safely.",
            hint="copy it to this computer's own disk; to play from several, use `journal serve`",
        )


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{database_file.uri(path)}?{mode}",
        timeout=_ONE_TRY,
        uri=True,
        check_same_thread=False,
        isolation_level=None,
    )
    connection.execute("PRAGMA fullfsync = ON")  # or macOS leaves a commit in the drive's cache
    return connection


def is_busy(error: sqlite3.OperationalError) -> bool:
    return "locked" in str(error)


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
        _refuse_stray_side_files(path)
        return False
    owner = database_file.application_id(path)
    if owner != APPLICATION_ID:
        is_text = owner is None and path.is_file()
        looks_exported = is_text and b'{"hash"' in database_file.header(path)[:16]
        raise StorageError(
            f"{label} is not a journal, or its beginning is lost. It was left as it is.",
            hint="it looks like an export: read it with `journal import FILE`"
            if looks_exported
            else "check the path given with -j or JOURNAL_DB",
        )
    return True


def refuse_cut_short(path: Path, label: str) -> None:
    """For a file that is known to be damaged: say so more exactly, if its end is missing."""
    start, size = database_file.header(path), path.stat().st_size
    if size < (whole := int.from_bytes(start[28:32]) * database_file.page_size(start)):
        raise Damaged(f"{label} is cut short: {size:,} of its {whole:,} bytes are there.")


def _refuse_stray_side_files(path: Path) -> None:
    """The journal that they belong to needs them, and SQLite would delete them."""
    for stray in (Path(f"{path}{ending}") for ending in SIDE_FILES):
        with suppress(FileNotFoundError):
            if stray.stat().st_size and not (path.exists() and path.stat().st_size):
                raise StorageError(
                    f"{stray} is left from a journal that was moved or deleted, and that journal "
                    "may not be whole without it.",
                    hint="put it beside that journal, named after it in the same way; or delete it",
                )


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    taken = Unusable(f"{path} exists already, and was left as it is.", hint="choose a new name")
    if path.exists():
        raise taken
    if not path.parent.is_dir():
        raise Unusable(f"There is no folder {path.parent}.", hint="create it first")
    _refuse_stray_side_files(path)
    try:
        with files.beside(path) as draft:
            yield draft
            if not files.place(draft, path):
                raise taken
    except OSError as error:
        raise not_copied(path, error) from error


def not_copied(target: Path, error: StorageError | OSError) -> StorageError:
    reason = error if isinstance(error, OSError) else error.__cause__ or error
    cause = getattr(reason, "strerror", None) or reason
    return StorageError(
        f"The copy could not be written to {target}: {cause}.",
        hint="choose a folder that has room, and that you may write to",
    )


def gone(label: str, how: str) -> StorageError:
    return StorageError(
        f"{label} {how} while it was in use, so no more is recorded.",
        hint="stop this program, and start it again on the journal that you want",
    )


def explain(error: Exception, path: Path, label: str) -> StorageError:
    """Say in plain words why SQLite or the system failed."""
    cause = getattr(error, "strerror", None) or str(error)
    words, code = cause.lower(), getattr(error, "sqlite_errorname", None)
    if code == "SQLITE_READONLY_DBMOVED":
        return gone(label, REPLACED if path.exists() else MOVED)
    if "closed database" in words:
        return StorageError(f"{label} has been closed.", hint="open it again")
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
    for side_file in (f"{label}{end}" for end in SIDE_FILES if os.path.exists(f"{path}{end}")):
        if code in ("SQLITE_READONLY_ROLLBACK", "SQLITE_CANTOPEN"):
            return StorageError(
                f"{label} cannot be read until {side_file} is folded into it, and you may not "
                "write there.",
                hint="copy both files to a folder of your own, and open the copy",
            )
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
