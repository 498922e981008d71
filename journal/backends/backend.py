"""What the journal asks of a database, and the SQL that both databases share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from eventsourcing.persistence import ApplicationRecorder, IntegrityError, StoredEvent

from journal.audience import GM
from journal.errors import Damaged, StorageError

TOPIC = "entry"

# Steps from one stream to the next through the primary key, instead of reading every row.
STREAMS = """
WITH RECURSIVE streams(id) AS (
    SELECT min(originator_id) FROM stored_events
    UNION ALL
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id)
    FROM streams WHERE id IS NOT NULL
) SELECT id FROM streams WHERE id IS NOT NULL"""

# The recorder's own select makes an object of each row, which adds a tenth to a replay's time.
_ROWS = """SELECT originator_version, state FROM stored_events
WHERE originator_id = ? AND originator_version BETWEEN ? AND ? ORDER BY originator_version"""

# A row's mark is its first bytes, which hold its hash. A store can be put back to an older copy
# and grow again, so an entry's number does not say which entry it is. Its mark does.
MARK_BYTES = 80
_MARK = f"substr(state, 1, {MARK_BYTES})"
MARK_AT = f"SELECT {_MARK} FROM stored_events WHERE originator_id = ? AND originator_version = ?"
END = f"""SELECT originator_version, {_MARK} FROM stored_events
WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1"""


_SETTINGS = """CREATE TABLE IF NOT EXISTS settings
(campaign TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (campaign, name))"""


class LostRace(Exception):
    """Another writer appended first, or the stream is no longer the one that was read."""


class Position(NamedTuple):
    """A row of a stream, or of the whole store."""

    number: int = 0
    mark: bytes = b""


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
    is_export = False
    reader = GM  # whose parts it holds: only a player's export lacks any
    _recorder: ApplicationRecorder | None = None  # None until the store exists
    _BLOB: str  # this database's name for a column of bytes
    _HAS_SETTINGS = "SELECT 1 FROM sqlite_master WHERE name = 'settings'"
    _ORDER = "rowid"  # the column that numbers the rows of the whole store

    @abstractmethod
    def _explain_errors(self) -> AbstractContextManager[None]:
        """Turn the database's errors into ours."""

    @abstractmethod
    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    @abstractmethod
    def _open(self) -> None:
        """Open the store, which is known to exist."""

    @abstractmethod
    def _create_with(self, events: list[StoredEvent]) -> None:
        """Create the store, with its first rows."""

    @abstractmethod
    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        """Begin a stream, or raise `IntegrityError` unless the store has just `others` streams."""

    @abstractmethod
    def _insert_after(self, events: list[StoredEvent], previous: Position) -> None:
        """Insert, or raise `IntegrityError` unless the row at `previous` is still there."""

    @abstractmethod
    def _was_created(self) -> bool:
        """Whether a store that did not exist when it was opened does now."""

    @abstractmethod
    def inspect(self) -> bool:
        """Raise if the database is unsound; say whether its append-only triggers are in place."""

    @abstractmethod
    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        """Yield once at the start, and whenever rows may have been added or replaced."""

    @abstractmethod
    def backup(self, target: Path) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    def _exists(self) -> bool:
        """Whether there is a store yet. Another process may have created it since we looked."""
        if self._recorder is None and self.damage is None:
            with self._explain_errors():
                if self._was_created():
                    self._open()
        return self._recorder is not None

    def streams(self) -> list[str]:
        return [row[0] for row in self._query(STREAMS)] if self._exists() else []

    def rows(self, stream: str, first: int, last: int) -> list[tuple[int, bytes]]:
        if self._recorder is None:
            return []
        return self._query(_ROWS, stream, first, last)

    def length(self, stream: str) -> int:
        if not self._exists():
            return 0
        sql = "SELECT max(originator_version) FROM stored_events WHERE originator_id = ?"
        return self._query(sql, stream)[0][0] or 0

    def end(self, stream: str) -> Position:
        """A stream's length, and the mark of its last row."""
        if self._recorder is not None:
            with suppress(Damaged):  # the rows before a damaged last one can still be read
                found = self._query(END, stream)
                return Position(*found[0]) if found else Position()
        return Position(self.length(stream))

    def holds(self, stream: str, row: Position) -> bool:
        """Whether a row that was read earlier is still in its stream, and so all before it."""
        return self._query(MARK_AT, stream, row.number) == [(row.mark,)]

    def grown(self, since: Position | None) -> tuple[Position, dict[str, int | None]]:
        """A position in the whole store, and the new lengths of the streams that grew after `since`.

        If the store was put back to another copy meanwhile, all of its streams come, with no length.
        """
        if not self._exists():
            return Position(), {}
        order = self._ORDER
        rows = f"SELECT {order}, {_MARK}, originator_id, originator_version FROM stored_events"
        if since is not None:
            sql = f"{rows} WHERE {order} >= ? ORDER BY {order} LIMIT 1000"
            found = self._query(sql, since.number)
            if not since.number or (found and found[0][:2] == since):
                news = [row for row in found if row[0] > since.number]
                return Position(*news[-1][:2]) if news else since, {r[2]: r[3] for r in news}
        last = self._query(f"{rows} ORDER BY {order} DESC LIMIT 1")
        position = Position(*last[0][:2]) if last else Position()
        return position, {} if since is None else dict.fromkeys(self.streams())

    def append(
        self,
        stream: str,
        first: int,
        rows: Sequence[bytes],
        others: int | None = None,
        after: bytes | None = None,
    ) -> None:
        """Add all of the rows or none.

        `others` is how many streams there were when a new campaign's name was found to be free.
        If there are more by now, it may be taken. `after` is the row that these must follow, or
        its mark.
        """
        events = [StoredEvent(stream, seq, TOPIC, row) for seq, row in enumerate(rows, first)]
        with self._explain_errors():
            try:
                if self._recorder is None:
                    self._create_with(events)
                elif first == 1 and others is not None:
                    self._insert_beside(events, others)
                elif after:
                    self._insert_after(events, Position(first - 1, after[:MARK_BYTES]))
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

    def settings(self, stream: str) -> dict[str, str]:
        """What belongs to this store and not to the record. The stream "" is the store's own."""
        if not self._exists() or not self._has_settings():
            return {}
        return dict(self._query("SELECT name, value FROM settings WHERE campaign = ?", stream))

    def keep_setting(self, stream: str, name: str, value: str, if_was: str | None = None) -> None:
        """With `if_was`, a setting that has another value by now stays as it is."""
        if not self._exists():
            with self._explain_errors(), suppress(IntegrityError):  # or another process was first
                self._create_with([])
        if not self._has_settings():
            self._write(_SETTINGS, [()])
        self._write(
            "INSERT INTO settings AS old VALUES (?, ?, ?) ON CONFLICT (campaign, name) DO UPDATE "
            "SET value = excluded.value WHERE old.value = coalesce(?, old.value)",
            [(stream, name, value, if_was)],
        )

    def _has_settings(self) -> bool:
        """The table is made with the first setting."""
        return bool(self._query(self._HAS_SETTINGS))

    def keep_token(self, token_hash: str, stream: str, seat: int) -> None:
        self._write("INSERT INTO seat_tokens VALUES (?, ?, ?)", [(token_hash, stream, seat)])

    def tokens(self, stream: str) -> list[tuple[str, int]]:
        """Each one's hash and seat."""
        return self._query("SELECT hash, seat FROM seat_tokens WHERE campaign = ?", stream)

    def drop_stray_tokens(self, stream: str) -> None:
        """Delete the tokens of seats whose entries went when the record was put back."""
        self._write(
            "DELETE FROM seat_tokens WHERE campaign = ? AND seat > "
            "(SELECT max(originator_version) FROM stored_events WHERE originator_id = ?)",
            [(stream, stream)],
        )

    def token(self, token_hash: str) -> tuple[str, int] | None:
        if not self._exists():
            return None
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
