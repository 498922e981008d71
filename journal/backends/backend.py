"""What the journal asks of a database, and the SQL that both databases share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, StoredEvent

from journal.errors import StorageError

TOPIC = "entry"

# Steps from one stream to the next through the primary key, instead of reading every row.
STREAMS = """
WITH RECURSIVE streams(id) AS (
    SELECT min(originator_id) FROM stored_events
    UNION ALL
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id)
    FROM streams WHERE id IS NOT NULL
) SELECT id FROM streams WHERE id IS NOT NULL"""

# The recorder's own select makes an object of each row, which is a tenth of a replay's time.
_ROWS = """SELECT originator_version, state FROM stored_events
WHERE originator_id = ? AND originator_version BETWEEN ? AND ? ORDER BY originator_version"""


class LostRace(Exception):
    """Another writer appended first."""


class Snapshot(NamedTuple):
    seq: int
    hash: str
    version: int
    digest: str
    state: bytes


class Backend(ABC):
    """A stream of rows a campaign; beside them a cache of snapshots, and the seats' tokens."""

    label: str  # where the store is, fit to be shown: never with a password
    path: Path | None = None
    damage: str | None = None  # set when the rows were salvaged from a damaged file
    _recorder: ApplicationRecorder | None = None  # None until the store exists
    _BLOB: str  # this database's name for a column of bytes

    @abstractmethod
    def _explain_errors(self) -> AbstractContextManager[None]:
        """Turn the database's errors into ours."""

    @abstractmethod
    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    @abstractmethod
    def _create_with(self, events: list[StoredEvent]) -> None:
        """Create the store, with its first rows."""

    @abstractmethod
    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        """Begin a stream, or raise `IntegrityError` unless the store has just `others` streams."""

    @abstractmethod
    def inspect(self) -> bool:
        """Raise if the database is unsound; say whether its append-only triggers are in place."""

    @abstractmethod
    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        """Yield once at the start, and whenever rows may have been added."""

    @abstractmethod
    def backup(self, target: Path) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def streams(self) -> list[str]:
        return [row[0] for row in self._query(STREAMS)] if self._recorder else []

    def rows(self, stream: str, first: int, last: int) -> list[tuple[int, bytes]]:
        if self._recorder is None:
            return []
        return self._query(_ROWS, stream, first, last)

    def length(self, stream: str) -> int:
        if self._recorder is None:
            return 0
        sql = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        return self._query(sql, stream)[0][0] or 0

    def grown(self, since: int | None) -> tuple[int, list[str]]:
        """A position in the whole store, and the streams that grew after the last one given."""
        assert self._recorder is not None
        with self._explain_errors():
            position = self._recorder.max_notification_id() or 0
            if since is None or position <= since:
                return position, []
            news = self._recorder.select_notifications(since + 1, limit=1000)
        return news[-1].id, list({str(row.originator_id) for row in news})

    def append(
        self, stream: str, first: int, rows: Sequence[bytes], others: int | None = None
    ) -> None:
        """Add all of the rows or none.

        `others` is how many streams there were when a new campaign's name was found to be free.
        If there are more by now, it may be taken.
        """
        events = [StoredEvent(stream, seq, TOPIC, row) for seq, row in enumerate(rows, first)]
        with self._explain_errors():
            try:
                if self._recorder is None:
                    self._create_with(events)
                elif first == 1 and others is not None:
                    self._insert_beside(events, others)
                else:
                    self._insert(events)
            except IntegrityError:
                raise LostRace from None

    def _insert(self, events: list[StoredEvent]) -> None:
        assert self._recorder is not None
        self._recorder.insert_events(events)

    def snapshot(self, stream: str, seq: int) -> Snapshot | None:
        sql = "SELECT seq, hash, version, digest, state FROM snapshots WHERE campaign=? AND seq=?"
        found = []
        if self._recorder is not None:
            with suppress(StorageError):  # a cache that cannot be read is an empty one
                found = self._query(sql, stream, seq)
        return Snapshot(*found[0]) if found else None

    def snapshot_seqs(self, stream: str) -> list[int]:
        sql = "SELECT seq FROM snapshots WHERE campaign = ? ORDER BY seq"
        with suppress(StorageError):
            return [row[0] for row in self._query(sql, stream)]
        return []

    def keep_snapshots(self, stream: str, snapshots: Sequence[Snapshot]) -> None:
        self._write(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, seq) DO UPDATE "
            "SET hash = excluded.hash, version = excluded.version, digest = excluded.digest, "
            "state = excluded.state",
            [(stream, *snapshot) for snapshot in snapshots],
        )

    def drop_snapshots(self, stream: str) -> None:
        try:
            self._write("DELETE FROM snapshots WHERE campaign = ?", [(stream,)])
        except StorageError:  # someone may have cleared the cache by dropping its table
            self._write(side_table_sql(self._BLOB)[0], [()])
            self._write("DELETE FROM snapshots WHERE campaign = ?", [(stream,)])

    def keep_token(self, token_hash: str, stream: str, seat: int) -> None:
        self._write("INSERT INTO seat_tokens VALUES (?, ?, ?)", [(token_hash, stream, seat)])

    def token(self, token_hash: str) -> tuple[str, int] | None:
        found = self._query("SELECT campaign, seat FROM seat_tokens WHERE hash = ?", token_hash)
        return (found[0][0], found[0][1]) if found else None


def side_table_sql(blob: str) -> list[str]:
    return [
        "CREATE TABLE IF NOT EXISTS snapshots (campaign TEXT NOT NULL, seq BIGINT NOT NULL, "
        f"hash TEXT NOT NULL, version BIGINT NOT NULL, digest TEXT NOT NULL, state {blob} NOT NULL, "
        "PRIMARY KEY (campaign, seq))",
        "CREATE TABLE IF NOT EXISTS seat_tokens "
        "(hash TEXT PRIMARY KEY, campaign TEXT NOT NULL, seat BIGINT NOT NULL)",
    ]
