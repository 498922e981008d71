"""Putting a backup in a journal's place, and keeping what was there."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from journal import files
from journal.backends import sqlite_file
from journal.backends.sqlite_guard import is_open_here
from journal.errors import StorageError, Unusable

# The bytes that SQLite keeps locked while a file is open: how many, and from where.
_LOCKS = {"": (512, 0x40000000), "-shm": (1, 128)}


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


def swap(draft: Path, path: Path, label: str) -> Path | None:
    """Returns the name under which the old file and its log are kept, if there were any."""
    kept = sqlite_file.spare_name(path, "before-restore")
    with _unused(path, label):
        endings = [end for end in ("", "-wal", "-journal") if os.path.exists(f"{path}{end}")]
        if path.exists():
            with suppress(OSError):  # a private journal stays private
                shutil.copymode(path, draft)
                draft.chmod(draft.stat().st_mode | 0o600)
        for ending in endings:
            os.rename(f"{path}{ending}", f"{kept}{ending}")
        Path(f"{path}-shm").unlink(missing_ok=True)
        if not files.place(draft, path):
            raise StorageError(
                f"Another program made a new {label} just now. The old one is kept as {kept}.",
                hint="stop that program, and restore again",
            )
    return Path(f"{kept}{endings[0]}") if endings else None


@contextmanager
def _unused(path: Path, label: str) -> Iterator[None]:
    """Keep others out. SQLite is not asked to, since it would write the log into the file."""
    in_use = StorageError(
        f"{label} is in use, and was left as it is.",
        hint="stop `journal serve`, `journal play` and whatever else has it open, then try again",
    )
    if is_open_here(path):  # a process is not stopped by its own locks
        raise in_use
    with ExitStack() as held:
        if sys.platform == "win32":
            try:
                with suppress(FileNotFoundError):
                    os.rename(path, path)  # refused while any program has the file open
            except PermissionError:
                raise in_use from None
        else:
            import fcntl

            for ending, (length, start) in _LOCKS.items():
                with suppress(FileNotFoundError):
                    file = held.enter_context(open(f"{path}{ending}", "r+b"))
                    try:
                        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, length, start)
                    except (BlockingIOError, PermissionError):
                        raise in_use from None
        yield
