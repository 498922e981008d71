"""The default store: one SQLite file."""

import gc
import os
import sqlite3
import time
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteTransaction,
)

from journal import files
from journal.backends import sqlite_file, stamps
from journal.backends.backend import MARK_AT, STREAMS, Backend, Position, side_table_sql
from journal.backends.sqlite_file import PATIENCE
from journal.backends.sqlite_guard import Guard
from journal.errors import Damaged, StorageError

_POLL = 0.02
_NO_ROOM_TO_SHARE = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
_TRIGGERS = {
    "entries_never_change": "BEFORE UPDATE ON stored_events",
    "entries_never_go": "BEFORE DELETE ON stored_events",
    # INSERT OR REPLACE fires neither of those, whether it aims at a version or at a rowid.
    "entries_come_in_order": """BEFORE INSERT ON stored_events
        WHEN NEW.originator_version IS NOT 1 + coalesce((SELECT max(originator_version)
            FROM stored_events WHERE originator_id = NEW.originator_id), 0)
        OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)""",
}


class SQLiteBackend(Backend):
    """A store in one SQLite file."""

    path: Path
    _BLOB = "BLOB"

    def __init__(self, location: str, *, create: bool) -> None:
        self.label = location
        self.path = sqlite_file.real(location)
        self._datastore: SQLiteDatastore | None = None
        with self._explain_errors():
            if sqlite_file.holds_journal(self.path, location, may_be_absent=create):
                self._open()

    def _open(self) -> None:
        mode = sqlite_file.open_mode(self.path)
        try:
            return self._connect(mode)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode not in _NO_ROOM_TO_SHARE or os.name != "posix":
                raise
        # A full disk has no room for the memory that processes share, even to read. With the file
        # to itself SQLite needs none, but the failed connection must go first, and only its
        # traceback held it.
        gc.collect()
        self._connect(f"{mode}&vfs=unix-excl")

    def _connect(self, mode: str) -> None:
        # Connections that race to switch the file to WAL are refused without waiting.
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._datastore = _GuardedDatastore(self.path, self.label, mode)
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(_POLL)
        self._recorder = SQLiteApplicationRecorder(self._datastore)

    def _opened(self) -> SQLiteDatastore:
        if self._datastore is None:
            raise StorageError(
                f"There is no campaign in {self.label}.",
                hint='start one with `journal init "Campaign name"`',
            )
        return self._datastore

    def _create_with(self, events: list[StoredEvent]) -> None:
        # Built beside its place and moved in whole, so a failure leaves no file behind.
        with files.beside(self.path) as draft:
            with closing(_Datastore(draft, "mode=rwc")) as datastore:
                recorder = SQLiteApplicationRecorder(datastore)
                with datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}")
                    stamps.write(cursor.sqlite_cursor, stamps.fresh())
                    for sql in (*recorder.create_table_statements, *side_table_sql(self._BLOB)):
                        cursor.execute(sql)
                    for name, when in _TRIGGERS.items():
                        cursor.execute(f"CREATE TRIGGER {name} {when} {_REFUSE}")
                recorder.insert_events(events)
                # Closing would do this too, but would keep quiet about a full disk.
                with datastore.get_connection(commit=True) as connection:
                    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            placed = files.place(draft, self.path)
        sqlite_file.holds_journal(self.path, self.label, may_be_absent=False)
        self._open()
        if not placed:
            raise IntegrityError  # another process created it meanwhile: look again

    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in events]
        with self._opened().transaction(commit=True) as cursor:
            # Writing first takes the lock, so that the count cannot change before the commit.
            cursor.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?)", rows)
            cursor.execute(STREAMS)
            if len(cursor.fetchall()) != others + 1:
                raise IntegrityError

    def _insert_after(self, events: list[StoredEvent], previous: Position) -> None:
        # The check is part of the first insertion: a query of its own would cost a tenth of a command.
        first, *rest = [(e.originator_id, e.originator_version, e.topic, e.state) for e in events]
        insert = "INSERT INTO stored_events SELECT ?, ?, ?, ?"
        with self._opened().transaction(commit=True) as cursor:
            cursor.execute(f"{insert} WHERE ({MARK_AT}) = ?", (*first, first[0], *previous))
            if cursor.sqlite_cursor.rowcount != 1:
                raise IntegrityError
            if rest:
                cursor.executemany(insert, rest)

    def _was_created(self) -> bool:
        path = self.path
        return path.exists() and sqlite_file.holds_journal(path, self.label, may_be_absent=True)

    def rows(self, stream: str, first: int, last: int) -> list[tuple[int, bytes]]:
        try:
            rows = super().rows(stream, first, last)
        except IndexError:
            raise Damaged(
                f"{self.label} is damaged: its table of entries has lost a column."
            ) from None
        if self._recorder and [seq for seq, _ in rows] != list(range(first, last + 1)):
            self.inspect()  # if only the index has lost them, they can be salvaged
        return rows

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        if self._datastore is None:
            return []
        with self._explain_errors(), self._datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor().sqlite_cursor
            cursor.row_factory = None
            return cursor.execute(sql, values).fetchall()

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if not rows:
            return
        with self._explain_errors(), self._opened().transaction(commit=True) as cursor:
            cursor.executemany(sql, rows)

    def inspect(self) -> bool:
        self._opened()
        if (verdict := self._query("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise Damaged(f"{self.label} is damaged: {' '.join(verdict.split())}.")
        self._query("SELECT topic FROM stored_events LIMIT 0")  # no other reading would miss it
        found = self._query("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        return set(_TRIGGERS) <= {name for (name,) in found}

    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        while not stopped():
            if isinstance(self._datastore, _GuardedDatastore):
                self._datastore.guard.follow()
            yield
            time.sleep(_POLL)

    def backup(self, target: Path) -> None:
        self.inspect()  # or the copy could quietly lack what a damaged page hides
        with sqlite_file.new_file(target) as draft:
            try:
                self._query("VACUUM INTO ?", sqlite_file.uri(draft.absolute()))
            except Damaged:
                raise
            except StorageError as error:
                raise sqlite_file.not_copied(target, error) from error
            # A restored copy must not revive a link that has been revoked since.
            with self._explain_errors(), closing(sqlite3.connect(draft.absolute())) as copy, copy:
                copy.execute("DELETE FROM seat_tokens")
                stamps.write(copy, stamps.for_copy(stamps.read(copy)))

    def close(self) -> None:
        if self._datastore is not None:
            self._datastore.close()

    @contextmanager
    def _explain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError, UnicodeError) as error:
            raise sqlite_file.explain(error, self.path, self.label) from error


class _Pool(SQLiteConnectionPool):
    """The library's connections cache one statement, so each append compiles the triggers anew."""

    def __init__(self, path: Path, mode: str) -> None:
        super().__init__(db_name="", pool_timeout=PATIENCE)
        self._path, self._mode = path, mode

    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite_file.connect(self._path, self._mode)
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, max_age=None)


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path, mode: str) -> None:
        self.pool = _Pool(path, mode)
        self.originator_id_type = "text"


class _GuardedDatastore(_Datastore):
    """Every reading and writing passes here, the recorder's own too."""

    def __init__(self, path: Path, label: str, mode: str) -> None:
        super().__init__(path, mode)
        self.guard = Guard(path, label, mode, self.pool.close)
        weakref.finalize(self, self.guard.close)  # for a program that ends without closing

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with self.guard:
            connection = self.pool.get_connection(is_writer=commit)
            try:
                yield connection
            finally:
                self.pool.put_connection(connection)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with self.get_connection(commit=commit) as connection:
            with SQLiteTransaction(connection, commit=commit) as cursor, cursor as plain:
                yield cursor
                if commit:
                    stamps.write(plain, stamps.after(stamps.read(plain)))
                    self.guard.check(log_too=True)  # the wait for the lock may have been long
            if commit:
                self.guard.committed()

    def close(self) -> None:
        self.guard.close()

    def __del__(self) -> None:
        """The finalizer closes it."""
