"""The default store: one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

from journal.errors import Damaged, StorageError
from journal.store import files
from journal.store.engine import Engine, side_tables

_PATIENCE = 20  # seconds to wait for another writer's lock
_POLL = 0.02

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


class SQLiteEngine(Engine):
    path: Path

    def __init__(self, location: str, *, create: bool) -> None:
        self.label = location
        self.path = Path(os.path.expanduser(location)).absolute()
        self._datastore: SQLiteDatastore | None = None
        with self._explained():
            if files.holds_journal(self.path, location, may_be_absent=create):
                self._open()

    def _open(self) -> None:
        self._datastore = _datastore(self.path, files.open_mode(self.path))
        self._recorder = SQLiteApplicationRecorder(self._datastore)
        # Connections that race to switch the file to WAL are refused without waiting.
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                with self._datastore.get_connection(commit=False):
                    return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(_POLL)

    def _found_with(self, events: list[StoredEvent]) -> None:
        # Built beside its place and moved in whole, so a failure leaves no file behind.
        with files.beside(self.path) as draft:
            with closing(_datastore(draft, "mode=rwc")) as datastore:
                recorder = SQLiteApplicationRecorder(datastore)
                with datastore.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
                    for sql in (*recorder.create_table_statements, *side_tables("BLOB")):
                        cursor.execute(sql)
                    for name, when in _TRIGGERS.items():
                        cursor.execute(f"CREATE TRIGGER {name} {when} {_REFUSE}")
                recorder.insert_events(events)
                # Closing would do this too, but would keep quiet about a full disk.
                with datastore.get_connection(commit=True) as connection:
                    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
            placed = files.place(draft, self.path)
        files.holds_journal(self.path, self.label, may_be_absent=False)
        self._open()
        if not placed:
            raise IntegrityError  # another process created it meanwhile: look again

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        assert self._datastore is not None
        with self._explained(), self._datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor()
            cursor.execute(sql, values)
            return [tuple(row) for row in cursor.fetchall()]

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        assert self._datastore is not None
        with self._explained(), self._datastore.transaction(commit=True) as cursor:
            cursor.executemany(sql, rows)

    def inspect(self) -> bool:
        if (verdict := self._query("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise Damaged(f"{self.label} is damaged: {' '.join(verdict.split())}.")
        found = self._query("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        return set(_TRIGGERS) <= {name for (name,) in found}

    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        while not stopped():
            yield
            time.sleep(_POLL)

    def backup(self, target: Path) -> None:
        with files.new_file(target) as draft:
            try:
                self._query("VACUUM INTO ?", str(draft))
            except Damaged:
                raise
            except StorageError as error:
                raise StorageError(
                    f"The copy could not be written to {target}: {error.__cause__}.",
                    hint="choose a folder that has room, and that you may write to",
                ) from error
            # A restored copy must not revive a link that has been revoked since.
            with self._explained(), closing(sqlite3.connect(draft)) as copy, copy:
                copy.execute("DELETE FROM seat_tokens")

    def close(self) -> None:
        if self._datastore is not None:
            self._datastore.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError, UnicodeError) as error:
            raise files.explain(error, self.path, self.label) from error


def _datastore(path: Path, mode: str) -> SQLiteDatastore:
    # As a URI, so that a ?, # or % in the path is only a letter.
    return SQLiteDatastore(
        f"{path.as_uri()}?{mode}",
        lock_timeout=_PATIENCE,
        pool_timeout=_PATIENCE,
        originator_id_type="text",
    )
