"""A store's one connection to its SQLite file, which its threads use in turn."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from journal.backends import sqlite_file, write_ahead
from journal.backends.sqlite_file import MOVED, REPLACED, is_busy

PATIENCE = 20  # seconds to wait for another program's lock
_BETWEEN_TRIES = 0.001


class Connection(SQLiteDatastore):
    """Takes the place of the library's pool, which would turn the write-ahead log on."""

    def __init__(self, path: Path, label: str) -> None:
        self.originator_id_type = "text"
        self._path, self._label = path, label
        self._turn = threading.RLock()
        self._inode = path.stat().st_ino
        self._database = write_ahead.connect_without(path, label)
        # A commit is the deletion of the `-journal` file, and FULL would not wait for that.
        self.query("PRAGMA synchronous = EXTRA")

    @property
    def has_log(self) -> bool:
        return self.query("PRAGMA journal_mode") == [("wal",)]

    def query(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        with self._after(sql, values) as rows:
            return rows

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        """Inside another transaction it joins that one, so the recorder can share ours."""
        with self._turn:
            if self._database.in_transaction:
                yield SQLiteCursor(self._database.cursor())
                return
            with suppress(sqlite3.OperationalError):
                self._require_same_file()
                write_ahead.turn_off(self._database, self._path)
        # Every lock is taken at the start, so that nothing later has to wait or be tried again.
        with self._after("BEGIN EXCLUSIVE"), self._database:
            # A file that was copied over this one can have the same count of changes, and SQLite
            # would then write cached pages of the old one into it.
            self._database.execute("PRAGMA shrink_memory")
            try:
                yield SQLiteCursor(self._database.cursor())
            except sqlite3.IntegrityError as error:
                raise IntegrityError(error) from error

    @contextmanager
    def _after(self, sql: str, values: Sequence[object] = ()) -> Iterator[list[tuple[Any, ...]]]:
        """Run a statement as soon as no other program is in the way, and keep the turn.

        SQLite's own wait slows to ten tries a second, too few to get in beside a busy writer.
        """
        deadline = time.monotonic() + PATIENCE
        while True:
            with self._turn:
                self._require_same_file()
                try:
                    rows = self._database.execute(sql, values).fetchall()
                except sqlite3.OperationalError as error:
                    if not is_busy(error) or time.monotonic() > deadline:
                        raise
                else:
                    yield rows
                    return
            time.sleep(_BETWEEN_TRIES)

    def _require_same_file(self) -> None:
        """SQLite refuses to write to a moved file, but goes on reading it.

        A reader would then take the `-journal` of a new file of this name for its own, and
        spoil both files.
        """
        try:
            inode = os.stat(self._path).st_ino
        except (FileNotFoundError, NotADirectoryError):
            raise sqlite_file.gone(self._label, MOVED) from None
        if inode != self._inode:
            raise sqlite_file.gone(self._label, REPLACED)

    def take_on(self, other: Path, kept: Path) -> None:
        """Copy this file to `kept`, and then hold what `other` holds. Each is one transaction."""
        with (
            self._turn,
            closing(sqlite3.connect(other)) as new,
            closing(sqlite3.connect(kept)) as old,
        ):
            self._require_same_file()
            self._database.backup(old)
            new.backup(self._database)

    def close(self) -> None:
        with self._turn:
            self._database.close()

    def __del__(self) -> None:
        with suppress(AttributeError):  # it was never opened
            self.close()
