"""The default store: one SQLite file."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder

from journal import database_file, files
from journal.backends import sqlite_file
from journal.backends.backend import (
    Backend,
    Position,
    side_table_sql,
)
from journal.backends.sqlite_connection import Connection
from journal.errors import Damaged, StorageError

_POLL = 0.02
_ROWS_AT_A_TIME, _SNAPSHOTS_AT_A_TIME = 2000, 200
_UNLOCKED_TRIES = 3
_CHECK = "PRAGMA integrity_check(1)"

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
    _written: tuple[str, int] | None = None  # the stream and number of our last entry

    def __init__(self, location: str, *, create: bool) -> None:
        self.label = location
        self.path = sqlite_file.real(location)
        self._datastore: Connection | None = None
        with self._explain_errors():
            if sqlite_file.holds_journal(self.path, location, may_be_absent=create):
                self._open()

    def _open(self) -> None:
        try:
            connection = Connection(self.path, self.label)
            [(page_size,)] = connection.query("PRAGMA page_size")
        except sqlite3.DatabaseError as error:
            if "malformed" in str(error):
                sqlite_file.refuse_cut_short(self.path, self.label)
            raise
        if self.path.stat().st_size % page_size:  # SQLite would fill the last page with zeros
            sqlite_file.refuse_cut_short(self.path, self.label)
        self._datastore, self._recorder = connection, SQLiteApplicationRecorder(connection)

    def _opened(self) -> Connection:
        if self._datastore is None:
            raise StorageError(
                f"There is no campaign in {self.label}.",
                hint='start one with `journal init "Campaign name"`',
            )
        return self._datastore

    def _create_with(self, events: list[StoredEvent]) -> None:
        # Built beside its place and moved in whole, so a failure leaves no file behind.
        with files.beside(self.path) as draft:
            draft.touch()
            with closing(Connection(draft, self.label)) as connection:
                recorder = SQLiteApplicationRecorder(connection)
                with connection.transaction(commit=True) as cursor:
                    cursor.execute(f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}")
                    for sql in (*recorder.create_table_statements, *side_table_sql(self._BLOB)):
                        cursor.execute(sql)
                    for name, when in _TRIGGERS.items():
                        cursor.execute(f"CREATE TRIGGER {name} {when} {_REFUSE}")
                recorder.insert_events(events)
            placed = files.place(draft, self.path)
        sqlite_file.holds_journal(self.path, self.label, may_be_absent=False)
        self._open()
        if not placed:
            raise IntegrityError  # another process created it meanwhile: look again

    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        with self._opened().transaction(commit=True):
            if len(self.streams()) != others:
                raise IntegrityError
            self._insert(events)

    def _insert_after(self, events: list[StoredEvent], previous: Position) -> None:
        with self._opened().transaction(commit=True):
            if not self.holds(str(events[0].originator_id), previous):
                raise IntegrityError
            self._insert(events)
        self._written = str(events[-1].originator_id), events[-1].originator_version

    def end(self, stream: str) -> Position:
        end = super().end(stream)
        if (stream, end.number) != self._written:
            self._require_own_rows()
        return end

    def _require_own_rows(self) -> None:
        """A file that is copied over this one keeps its inode, so SQLite does not notice it."""
        written = self._written  # once, since another thread may record meanwhile
        if written and self.length(written[0]) < written[1]:
            raise sqlite_file.gone(self.label, sqlite_file.REPLACED)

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
        with self._explain_errors():
            return self._datastore.query(sql, values)

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if not rows:
            return
        with self._explain_errors(), self._opened().transaction(commit=True) as cursor:
            cursor.executemany(sql, rows)

    def inspect(self) -> bool:
        self._opened()
        if (verdict := self._verdict()) != "ok":
            raise Damaged(f"{self.label} is damaged: {' '.join(verdict.split())}.")
        self._query("SELECT topic FROM stored_events LIMIT 0")  # no other reading would miss it
        found = self._query("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        return set(_TRIGGERS) <= {name for (name,) in found}

    def _verdict(self) -> str:
        """SQLite's check reads the whole file, which can take a slow disk many seconds.

        So it runs with no lock. A commit meanwhile can make that fail. Only if it keeps failing
        does it run under the lock, and then from the system's cache.
        """
        for _ in range(0 if Path(f"{self.path}-wal").exists() else _UNLOCKED_TRIES):
            with suppress(sqlite3.Error, UnicodeError), database_file.unlocked(self.path) as file:
                if file.execute(_CHECK).fetchone()[0] == "ok":
                    return "ok"
        return str(self._query(_CHECK)[0][0])

    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        self._require_own_rows()
        while not stopped():
            yield
            time.sleep(_POLL)

    def grown(self, since: Position | None) -> tuple[Position, dict[str, int | None]]:
        position, lengths = super().grown(since)
        if None in lengths.values():
            self._require_own_rows()
        return position, lengths

    def backup(self, target: Path) -> None:
        self.inspect()  # or the copy could quietly lack what a damaged page hides
        copy_store(self, target)

    def take_on(self, other: Path, kept: Path) -> None:
        with self._explain_errors():
            kept.touch(0o600, exist_ok=False)
            self._written = None
            self._opened().take_on(other, kept)

    def close(self) -> None:
        if self._datastore is not None:
            self._datastore.close()

    @contextmanager
    def _explain_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, PersistenceError, OSError, UnicodeError) as error:
            raise sqlite_file.explain(error, self.path, self.label) from error


def copy_store(source: Backend, target: Path) -> None:
    """Copy a store to a new file. It is read in batches, so that its writers never wait for long.

    Seats' tokens stay behind: a restored copy must not revive a link that was revoked since.
    """

    @contextmanager
    def writing() -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            raise sqlite_file.not_copied(target, error) from error

    with (
        sqlite_file.new_file(target) as draft,
        closing(SQLiteBackend(str(draft), create=True)) as copy,
    ):
        if not (streams := source.streams()):
            raise StorageError(f"There is no campaign in {source.label}.", hint="check its name")
        for stream in streams:
            # In this order, so that no snapshot is of an entry that the copy lacks.
            seqs, length = source.snapshot_seqs(stream), source.length(stream)
            for first in range(1, length + 1, _ROWS_AT_A_TIME):
                last = min(length, first + _ROWS_AT_A_TIME - 1)
                rows = dict(source.rows(stream, first, last))
                if gone := min(set(range(first, last + 1)) - set(rows), default=0):
                    raise Damaged(f"Entry {gone} is missing.", entry=gone)
                with writing():
                    copy.append(stream, first, list(rows.values()))
            for at in range(0, len(seqs), _SNAPSHOTS_AT_A_TIME):
                some = seqs[at : at + _SNAPSHOTS_AT_A_TIME]
                snapshots = [kept for seq in some if (kept := source.snapshot(stream, seq))]
                with writing():
                    copy.keep_snapshots(stream, snapshots)
