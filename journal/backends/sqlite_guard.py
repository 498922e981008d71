"""Watching over a file while it is open, since people move it and copy other files over it.

SQLite notices neither. It would go on committing to a log that no file will ever get, or write
that log into the file that has taken its place.
"""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from journal.backends import sqlite_file, stamps, wal
from journal.errors import StorageError
from journal.pauses import AfterPause

_BRIEFLY, _AT_LENGTH = 100, 5000  # milliseconds that a checkpoint waits for others
_ROW = "SELECT rowid, substr(state, 1, 80) FROM stored_events"  # which begins with its hash
_MOVED = "was moved, renamed or deleted, or its folder was,"
_REPLACED = "was replaced by another file"
_LOST_LOG = "lost its -wal file"

_guards: "WeakSet[Guard]" = WeakSet()


def is_open_here(path: Path) -> bool:
    return any(guard.path == path and not guard.closed for guard in list(_guards))


class Guard:
    """Refuses all work once the file is not the one that was opened, and keeps the file whole.

    Every use of a connection goes inside `with guard`.
    """

    def __init__(self, path: Path, label: str, mode: str, close_pool: Callable[[], None]) -> None:
        self.path, self._label, self._close_pool = path, label, close_pool
        self.closed = False
        self._name, self._log_name = str(path), f"{path}-wal"
        self._lock = threading.RLock()
        self._users = 0
        self._fault: str | None = None
        self._unsaved = False
        self._pause = AfterPause(self._checkpoint_if_sound)
        self._seen = _look(self._name)
        self._stamp = sqlite_file.stamp_of(path) or 0
        self._log = None
        with ExitStack() as opened:
            self._own = opened.enter_context(closing(sqlite_file.connect(path, mode)))
            self._last_row = self._find_last_row()
            # The last connection to close writes the log into the file, unless it is read-only.
            reading = sqlite_file.connect(path, mode.replace("mode=rw", "mode=ro"))
            self._reader = opened.enter_context(closing(reading))
            if "mode=rw" in mode:
                self._log = opened.enter_context(open(self._log_name, "rb", buffering=0))
                self._log_inode = os.fstat(self._log.fileno()).st_ino
            opened.pop_all()
        _guards.add(self)

    def __enter__(self) -> None:
        with self._lock:
            self.check()
            self._users += 1

    def __exit__(self, *raised: object) -> None:
        with self._lock:
            self._users -= 1
            if self._fault and not self._users:
                self._close()

    def check(self, *, log_too: bool = False) -> None:
        """Raise unless the file is still ours. While nothing changes, it costs a `stat` a file."""
        with self._lock:
            if not self._fault and not self.closed:
                self._fault = self._find_fault(log_too)
                if self._fault and not self._users:  # or else the last of them closes it
                    self._close()
            if self._fault:
                raise StorageError(
                    f"{self._label} {self._fault} while it was in use, so no more is recorded.",
                    hint="stop this program, and start it again on the journal that you want; "
                    "`journal restore BACKUP` is the safe way to go back to a backup",
                )
            if self.closed:
                raise StorageError(f"{self._label} has been closed.", hint="open it again")

    def follow(self) -> None:
        """Rows that change while the file does not came through the log, and so from SQLite.

        Whoever looks this often can tell a record that was rewritten from a file that was replaced.
        """
        with self._lock:
            if not self._fault and not self.closed and _look(self._name) == self._seen:
                last_row = self._find_last_row()
                self._last_row = last_row if _look(self._name) == self._seen else self._last_row

    def committed(self) -> None:
        self._unsaved = True
        self.check(log_too=True)
        self._pause.wrote()

    def close(self) -> None:
        with self._lock:
            self._checkpoint_if_sound()  # closing does it only if no other program has the file
            self._close()

    def _close(self) -> None:
        self._pause.cancel()
        if self._fault and self._log and not self._log.closed:
            with suppress(OSError, sqlite3.Error):
                self._leave_log()
        self._close_pool()
        if self._log:
            self._log.close()
        for connection in (self._own, self._reader) if self._fault else (self._reader, self._own):
            connection.close()
        self.closed = True

    def _checkpoint_if_sound(self) -> bool:
        """False means that others were in the way, and that it is worth trying again."""
        with self._lock, suppress(StorageError, OSError, sqlite3.Error):
            self.check(log_too=True)
            if self._unsaved:
                self._unsaved = False
                if not self._checkpoint(_BRIEFLY):
                    self._unsaved = True
                self.check()  # to know the file as it is now
                return not self._unsaved
        return True

    def _checkpoint(self, patience: int) -> bool:
        self._own.execute(f"PRAGMA busy_timeout = {patience}")
        return not self._own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def _find_fault(self, log_too: bool) -> str | None:
        now = _look(self._name)
        if now is None or self._seen is None:
            return _MOVED
        if now != self._seen:
            if now[0] != self._seen[0] or not self._has_only_grown(now[1] < self._seen[1]):
                return _REPLACED
            self._seen = now
        return _LOST_LOG if log_too and self._log and not self._has_its_log() else None

    def _has_its_log(self) -> bool:
        found = _look(self._log_name)
        return found is not None and found[0] == self._log_inode

    def _has_only_grown(self, shrunk: bool) -> bool:
        """Tell a checkpoint, by this program or another, from a file copied over this one."""
        stamp = sqlite_file.stamp_of(self.path)
        if stamp is None or stamps.is_behind(stamp, self._stamp) or (shrunk and not stamp):
            return False
        if sqlite_file.has_foreign_log(self.path):
            return False
        if stamp != self._stamp:
            try:
                # Either SQLite still shows the old file from its cache, or it shows other rows.
                if stamps.is_behind(stamps.read(self._own), stamp):
                    return False
                for row in self._last_row:
                    if self._own.execute(f"{_ROW} WHERE rowid = ?", row[:1]).fetchall() != [row]:
                        return False
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    return False
                raise
            self._stamp, self._last_row = stamp, self._find_last_row()
        return True

    def _find_last_row(self) -> list[Any]:
        with suppress(sqlite3.DatabaseError, UnicodeError):  # damage is for its reader to report
            return self._own.execute(f"{_ROW} ORDER BY rowid DESC LIMIT 1").fetchall()
        return []

    def _leave_log(self) -> None:
        """Get the log into its own file, wherever that is now, and away from any other."""
        if self._log is None or self._seen is None:
            return
        now = _look(self._name)
        overwritten = self._fault == _REPLACED and now and now[0] == self._seen[0]
        if not overwritten:
            # A program that opened the new file may have written to this log already.
            if not wal.belongs(self._log, self._stamp):
                return
            self._checkpoint(_AT_LENGTH)
        if not self._has_its_log():
            return
        if not os.fstat(self._log.fileno()).st_size:
            os.unlink(self._log_name)
        elif overwritten and not self._log_fits_new_file():
            os.rename(self._log_name, f"{sqlite_file.spare_name(self.path, 'replaced')}-wal")
        else:
            return
        os.unlink(f"{self.path}-shm")

    def _log_fits_new_file(self) -> bool:
        stamp = sqlite_file.stamp_of(self.path)
        return self._log is not None and stamp is not None and wal.belongs(self._log, stamp)


def _look(name: str) -> tuple[int, int, int, int] | None:
    try:
        found = os.stat(name)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
