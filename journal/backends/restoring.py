"""Putting a backup in a journal's place, and keeping what was there."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from journal import database_file, files
from journal.backends import sqlite_file
from journal.backends.sqlite_connection import Connection
from journal.errors import Damaged, StorageError, Unusable

_ENDINGS = ("", *sqlite_file.SIDE_FILES)


def target(location: str, backup: str) -> Path:
    """The file that is to be replaced."""
    if "://" in location or "://" in backup:
        raise Unusable(
            "Only a journal file can be restored, and only from a file.",
            hint="for PostgreSQL, `journal export` each campaign of the backup, and `journal "
            "import` it into a new database",
        )
    path = sqlite_file.real(location)
    sqlite_file.refuse_share(path, location)
    if path == sqlite_file.real(backup):
        raise Unusable(f"{backup} is the journal itself.", hint="name the backup to go back to")
    if path.exists() and not path.is_file():
        raise Unusable(f"{location} is not a file.", hint="name the journal's file with -j")
    if not path.parent.is_dir():
        raise Unusable(f"There is no folder {path.parent}.", hint="create it first")
    return path


def name_to_keep(path: Path) -> str:
    names = (f"{path}.before-restore-{number}" for number in count(1))
    return next(name for name in names if not any(os.path.lexists(name + e) for e in _ENDINGS))


def swap(draft: Path, path: Path, label: str) -> Path | None:
    """Returns the name under which the old file is kept, if there was one.

    A program that has the old file open records no more, so the kept file has all of its moves.
    """
    kept = name_to_keep(path)
    with _between_commits(path, label):
        endings = [ending for ending in _ENDINGS if os.path.exists(f"{path}{ending}")]
        for ending in endings:
            os.rename(f"{path}{ending}", f"{kept}{ending}")
            files.keep_others_out(Path(f"{kept}{ending}"))
        Path(f"{path}-shm").unlink(missing_ok=True)
        if not files.place(draft, path):
            raise StorageError(
                f"Another program made a new {label} just now. The old one is kept as {kept}.",
                hint="stop that program, and restore again",
            )
    return Path(f"{kept}{endings[0]}") if endings else None


@contextmanager
def _between_commits(path: Path, label: str) -> Iterator[None]:
    in_use = StorageError(
        f"{label} is in use, and was left as it is.",
        hint="stop `journal serve`, `journal play` and whatever else has it open, then try again",
    )
    with ExitStack() as held:
        try:
            if sys.platform == "win32":
                os.rename(path, path)  # refused while any program has the file open
            elif database_file.application_id(path) == sqlite_file.APPLICATION_ID:
                connection = held.enter_context(closing(Connection(path, label)))
                if connection.has_log and os.access(path, os.W_OK):
                    raise in_use  # by an earlier release, or the log would be off now
                held.enter_context(connection.transaction(commit=True))
        except PermissionError:
            raise in_use from None
        except (FileNotFoundError, Damaged, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.OperationalError) and sqlite_file.is_busy(error):
                raise in_use from None
            # Nobody can be recording in a file that is missing, damaged or read-only.
        yield
