"""Taking a journal off SQLite's write-ahead log, where releases 1 and 2 kept it."""

import glob
import os
import random
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from journal import database_file, files
from journal.backends import sqlite_file
from journal.errors import Damaged

_PATIENCE = 2  # seconds to wait for others who are opening the file at the same moment
_LAST_ROW = "SELECT rowid, state FROM stored_events ORDER BY rowid DESC LIMIT 1"


def connect_without(path: Path, label: str) -> sqlite3.Connection:
    """Open a journal. SQLite folds in any `-wal` file, and rolls back any unfinished commit.

    The log can be turned off only by the file's sole user. So it stays on for as long as an
    earlier release has the file open, and in a file that cannot be written.
    """
    _require_own_log(path, label)
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        # Plain read-only mode would make read-only side files, which block later writers.
        lacks_log = database_file.header(path)[18:19] == b"\2" and not _log_of(path).exists()
        return sqlite_file.connect(path, "mode=ro&immutable=1" if lacks_log else "mode=ro")
    deadline = time.monotonic() + _PATIENCE
    while True:
        with ExitStack() as unless_kept:
            database = unless_kept.enter_context(closing(sqlite_file.connect(path, "mode=rw")))
            if turn_off(database, path) or time.monotonic() > deadline:
                unless_kept.pop_all()
                return database
        time.sleep(random.uniform(0, 0.05))


def turn_off(database: sqlite3.Connection, path: Path) -> bool:
    """False if another program is in the way."""
    try:
        if database.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
            _keep_others_out(path)
            database.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if not sqlite_file.is_busy(error):
            raise
        return False
    return True


def _log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def _keep_others_out(path: Path) -> None:
    """Those releases let every user of the computer read the journal and its side files."""
    files.keep_others_out(path)
    for ending in ("-wal", "-shm", ".*.tables", ".before-restore-*", ".replaced-*"):
        for side_file in path.parent.glob(glob.escape(path.name) + ending):
            files.keep_others_out(side_file)


def _require_own_log(path: Path, label: str) -> None:
    """SQLite folds in whatever log has the right name, so first look at the result, read-only."""
    last = []
    with suppress(FileNotFoundError, sqlite3.OperationalError):  # no log, or it is being folded in
        if not _log_of(path).stat().st_size:
            return
        with suppress(sqlite3.DatabaseError), database_file.unlocked(path) as alone:
            last = alone.execute(_LAST_ROW).fetchall()
        with closing(sqlite_file.connect(path, "mode=ro")) as both:
            if not _is_sound(both, last):
                raise Damaged(
                    f"{label} and {label}-wal do not fit together: one is damaged, or the -wal "
                    "file is the log of another file. Both were left as they are.",
                    hint="`journal restore BACKUP` puts a backup in place safely; or move the "
                    "-wal file away, to go on without the entries that are in it",
                )


def _is_sound(database: sqlite3.Connection, rows: list[tuple[int, bytes]]) -> bool:
    holds = "SELECT 1 FROM stored_events WHERE rowid = ? AND state = ?"
    try:
        verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
        return verdict == "ok" and all(database.execute(holds, row).fetchall() for row in rows)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return False
