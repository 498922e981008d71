"""A store in PostgreSQL, for several servers at once."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from journal.backends import sqlite_file
from journal.backends.backend import END, Backend, Position, side_table_sql
from journal.backends.sqlite import copy_store
from journal.errors import StorageError

_SCHEMA = "journal"  # of its own, so that another program's tables are never taken for ours
_CONNECT_SECONDS = 3
_LOCK_SECONDS = 20
_CONNECTIONS = 8
_TRIES = 3  # at an append whose connection was lost
_LOOK_SECONDS = 1  # a restore sends no notification

_INSERT = """INSERT INTO stored_events (originator_id, originator_version, topic, state)
VALUES (?, ?, ?, ?)"""
# A restore loads the rows first, and adds the key last.
_HAS_KEY = "SELECT 1 FROM pg_index WHERE indrelid = 'stored_events'::regclass AND indisprimary"
_RESTORING = "if it is being restored, wait for that to end; if not, restore it from a backup"

_GUARD = f"""CREATE FUNCTION {_SCHEMA}.keep_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        IF NEW.originator_version = 1 + coalesce((SELECT max(originator_version)
            FROM {_SCHEMA}.stored_events WHERE originator_id = NEW.originator_id), 0) THEN
            RETURN NEW;
        END IF;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the journal is append-only';
END $$"""
_TRIGGERS = {
    "entries_only_follow": "BEFORE INSERT OR UPDATE OR DELETE ON stored_events FOR EACH ROW",
    "entries_never_go": "BEFORE TRUNCATE ON stored_events FOR EACH STATEMENT",
}

logging.getLogger("psycopg.pool").setLevel(logging.CRITICAL)  # failures are reported by us


@lru_cache(256)
def _ours(sql: str) -> str:
    """Shared SQL with our schema named. A pooler may refuse, or lose, a `search_path`."""
    named = re.sub(r"\b(stored_events|snapshots|seat_tokens|settings)\b", rf"{_SCHEMA}.\1", sql)
    return named.replace("?", "%s")


def _read_url(url: str) -> dict[str, Any]:
    # A bare @ or / in a password would leave the rest of it to be taken for a host or a
    # database, and so to be looked up and shown. So would a password= that follows no ?.
    address = url.partition("://")[2]
    login, _, path = address.partition("/")
    place = address.partition("?")[0].rpartition("@")[2]
    if login.count("@") < 2 and "@" not in path.partition("?")[0] and "password=" not in place:
        with suppress(psycopg.Error, UnicodeError):  # the parser's message may quote the password
            return conninfo_to_dict(url)
    raise StorageError(
        "The PostgreSQL URL cannot be read.",
        hint="write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any odd characters in "
        "the password percent-encoded",
    )


def _configure(connection: psycopg.Connection[Any]) -> None:
    connection.autocommit = True
    connection.execute(
        f"SET lock_timeout = '{_LOCK_SECONDS}s'; "
        # With this off, the server says that it has committed before anything is on disk.
        "SELECT set_config('synchronous_commit', 'on', false) "
        "WHERE current_setting('synchronous_commit') = 'off'"
    )


class _Datastore(PostgresDatastore):
    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        return _configure


class PostgresBackend(Backend):
    """A store in a PostgreSQL schema."""

    _BLOB = "BYTEA"
    _HAS_SETTINGS = "SELECT 1 WHERE to_regclass('settings') IS NOT NULL"
    _ORDER = "notification_id"

    def __init__(self, url: str, *, create: bool) -> None:
        given = _read_url(url)
        self._password = str(given.get("password", ""))
        self.label = f"postgresql://{given.get('host', '')}/{given.get('dbname', '')}"
        self._login = {"connect_timeout": _CONNECT_SECONDS, **given, "client_encoding": "UTF8"}
        self._datastore = _Datastore(
            *("", "", "", "", ""),
            connect_timeout=_CONNECT_SECONDS,
            max_overflow=_CONNECTIONS - 1,
            pre_ping=True,
            lock_timeout=_LOCK_SECONDS,
            schema=_SCHEMA,
            originator_id_type="text",
        )
        self._datastore.pool.kwargs = {**self._login, "row_factory": dict_row}
        # Give up on a lost server soon, so that the next request tries it afresh.
        self._datastore.pool.reconnect_timeout = _CONNECT_SECONDS
        if not self._exists() and not create:
            raise StorageError(
                f"There is no journal at {self.label}.",
                hint='start one with `journal init "Campaign name"`, or `journal import FILE`',
            )

    @contextmanager
    def _connect(self) -> Iterator[psycopg.Connection[Any]]:
        with psycopg.connect(**self._login) as connection:
            _configure(connection)
            yield connection

    def _was_created(self) -> bool:
        # On a direct connection: the pool would report a bad login only as a time-out.
        with self._connect() as connection:
            return self._has_tables(connection)

    @staticmethod
    def _has_tables(connection: psycopg.Connection[Any]) -> bool:
        found = connection.execute(_ours("SELECT to_regclass('seat_tokens')")).fetchone()
        return bool(found and found[0])

    def _open(self) -> None:
        self._recorder = PostgresApplicationRecorder(self._datastore)

    def _create_with(self, events: list[StoredEvent]) -> None:
        with self._alone() as connection:
            raced = self._has_tables(connection)
            if not raced:
                connection.execute(f"CREATE SCHEMA IF NOT EXISTS {_SCHEMA}")
                connection.execute(f"SET LOCAL search_path = {_SCHEMA}")
                for statement in PostgresApplicationRecorder(self._datastore).sql_create_statements:
                    connection.execute(statement)
                for sql in (*side_table_sql(self._BLOB), _GUARD):
                    connection.execute(sql)
                for name, when in _TRIGGERS.items():
                    connection.execute(
                        f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION keep_append_only()"
                    )
        self._open()
        if raced:
            raise IntegrityError  # another process created it meanwhile: look again
        if events:
            self._insert_beside(events, 0)

    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        with self._alone():
            if len(self.streams()) != others:
                raise IntegrityError
            self._insert(events)

    def _insert(self, events: list[StoredEvent]) -> None:
        self._insert_after(events, Position(events[0].originator_version - 1))

    def _insert_after(self, events: list[StoredEvent], previous: Position) -> None:
        # Not the recorder's insert: it cannot check the row before, it waits for a lock ten times
        # over, and it remembers the id of a type, which a restore changes.
        stream, last = str(events[0].originator_id), events[-1]
        ours = (last.originator_version, last.state)
        for tries in range(1, _TRIES + 1):
            with self._datastore.get_connection() as connection:
                try:
                    if self._try_insert(connection, events, previous):
                        return
                    break
                except psycopg.OperationalError as error:
                    lost = connection.broken or error.sqlstate is None
                    if not lost or tries == _TRIES:
                        raise
        # After a second try, the writer who came first may have been us. Equal rows alone do not
        # show it: two people who give one command in the same second write the same bytes.
        if tries == 1 or self.rows(stream, ours[0], ours[0]) != [ours]:
            raise IntegrityError

    def _try_insert(
        self, connection: psycopg.Connection[Any], events: list[StoredEvent], previous: Position
    ) -> bool:
        """Insert if the stream still ends at `previous`. The lock keeps it so until the commit."""
        with connection.transaction(), connection.cursor(row_factory=tuple_row) as cursor:
            cursor.execute(_ours("LOCK TABLE stored_events IN EXCLUSIVE MODE"))
            self._require_key(connection)
            found = cursor.execute(_ours(END), [events[0].originator_id]).fetchone()
            end = Position(*found or ())
            if end.number != previous.number or previous.mark not in (b"", end.mark):
                return False
            rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in events]
            cursor.executemany(_ours(_INSERT), rows)
            cursor.execute("NOTIFY stored_events")
        return True

    def _require_key(self, connection: psycopg.Connection[Any]) -> None:
        if not connection.execute(_ours(_HAS_KEY)).fetchone():
            raise StorageError(
                f"{self.label} cannot be used: its table of entries has no primary key.",
                hint=_RESTORING,
            )

    @contextmanager
    def _alone(self) -> Iterator[psycopg.Connection[Any]]:
        """A transaction during which no other process can begin the store or a campaign."""
        with self._connect() as connection, connection.transaction():
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [sqlite_file.APPLICATION_ID])
            yield connection

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self._explain_errors(), self._datastore.cursor() as cursor:
            cursor.execute(_ours(sql), values)
            return [tuple(row.values()) for row in cursor.fetchall()]

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._explain_errors(), self._datastore.transaction(commit=True) as cursor:
            cursor.executemany(_ours(sql), rows)

    def inspect(self) -> bool:
        found = self._query(
            "SELECT tgname FROM pg_trigger "
            "WHERE tgrelid = 'stored_events'::regclass AND tgenabled <> 'D'"
        )
        return set(_TRIGGERS) <= {name for (name,) in found}

    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        # On a connection of its own, which would otherwise be missed by the pool for good.
        with self._explain_errors(), self._connect() as connection:
            connection.execute("LISTEN stored_events")
            due = 0.0
            while not stopped():
                if time.monotonic() >= due:
                    if self._recorder is not None:
                        self._require_key(connection)
                    due = time.monotonic() + _LOOK_SECONDS
                    yield
                elif list(connection.notifies(timeout=0.25, stop_after=1)):
                    yield

    def backup(self, target: Path) -> None:
        copy_store(self, target)

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _explain_errors(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> StorageError:
        cause = str(error).strip().splitlines()[0] if str(error).strip() else "no answer"
        hint = "check that the server is up, and the URL's host, database, user and password"
        # The library wraps the driver's error in one of its own.
        match getattr(error, "sqlstate", None) or getattr(error.__cause__, "sqlstate", None):
            case "55P03":
                cause = f"another program has held a lock on it for {_LOCK_SECONDS} seconds"
                hint = "try again when that has finished; pg_stat_activity shows who it is"
            case "42P01" | "3F000":
                cause, hint = "the journal's tables are missing", _RESTORING
            case "25006":
                cause, hint = "it is read-only", "give the URL of a database that can be written"
            case "42501":
                hint = f"give the URL's user the rights to the schema `{_SCHEMA}` and its tables"
            case _ if "couldn't get a connection" in cause:
                cause = "the server does not answer"
            case _ if self._password:
                cause = cause.replace(self._password, "…")
        cause = cause.rpartition("failed: ")[2].rstrip(".")
        return StorageError(f"{self.label} cannot be used: {cause}.", hint=hint)
