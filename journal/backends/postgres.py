"""A store in PostgreSQL, for several servers at once."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import psycopg
from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict

from journal.backends import sqlite_file
from journal.backends.backend import Backend, side_table_sql
from journal.backends.sqlite import SQLiteBackend
from journal.errors import Damaged, StorageError

_SCHEMA = "journal"  # of its own, so that another program's tables are never taken for ours
_CONNECT_SECONDS = 3
_LOCK_SECONDS = 20
_CONNECTIONS = 8
_BATCH = 2000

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


def _read_url(url: str) -> dict[str, Any]:
    # A bare @ or / in a password would leave the rest of it to be taken for a host or a
    # database, and so to be looked up and shown.
    login, _, path = url.partition("://")[2].partition("/")
    if login.count("@") < 2 and "@" not in path.partition("?")[0]:
        with suppress(psycopg.Error, UnicodeError):  # the parser's message may quote the password
            return conninfo_to_dict(url)
    raise StorageError(
        "The PostgreSQL URL cannot be read.",
        hint="write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with any odd characters in "
        "the password percent-encoded",
    )


class _Recorder(PostgresApplicationRecorder):
    def _insert_events(
        self, curs: Any, stored_events: Sequence[StoredEvent], **kwargs: Any
    ) -> None:
        """The library's hook, called at each try: it tries again by itself on a lost connection."""
        next(kwargs["tries"])


class PostgresBackend(Backend):
    """A store in a PostgreSQL schema."""

    _BLOB = "BYTEA"

    def __init__(self, url: str, *, create: bool) -> None:
        given = _read_url(url)
        self._password = str(given.get("password", ""))
        self.label = f"postgresql://{given.get('host', '')}/{given.get('dbname', '')}"
        options = f"{given.get('options', '')} -c search_path={_SCHEMA}"
        self._login = {"connect_timeout": _CONNECT_SECONDS, **given, "options": options}
        self._datastore = PostgresDatastore(
            *("", "", "", "", ""),
            connect_timeout=_CONNECT_SECONDS,
            max_overflow=_CONNECTIONS - 1,
            pre_ping=True,
            lock_timeout=_LOCK_SECONDS,
            schema=_SCHEMA,
            originator_id_type="text",
        )
        self._datastore.pool.kwargs = {**self._login, "row_factory": psycopg.rows.dict_row}
        # Give up on a lost server soon, so that the next request tries it afresh.
        self._datastore.pool.reconnect_timeout = _CONNECT_SECONDS
        # A direct connection first: the pool would report a bad login only as a time-out.
        with self._explain_errors(), self._connect() as connection:
            exists = self._exists(connection)
            if exists:
                self._recorder = _Recorder(self._datastore)
        if not exists and not create:
            raise StorageError(
                f"There is no journal at {self.label}.",
                hint='start one with `journal init "Campaign name"`, or `journal import FILE`',
            )

    def _connect(self) -> psycopg.Connection[Any]:
        return psycopg.connect(**self._login, autocommit=True)

    @staticmethod
    def _exists(connection: psycopg.Connection[Any]) -> bool:
        found = connection.execute(f"SELECT to_regclass('{_SCHEMA}.seat_tokens')").fetchone()
        return bool(found and found[0])

    def _create_with(self, events: list[StoredEvent]) -> None:
        with self._alone() as connection:
            raced = self._exists(connection)
            if not raced:
                connection.execute(f"CREATE SCHEMA IF NOT EXISTS {_SCHEMA}")
                for statement in _Recorder(self._datastore).sql_create_statements:
                    connection.execute(statement)
                for sql in (*side_table_sql(self._BLOB), _GUARD):
                    connection.execute(sql)
                for name, when in _TRIGGERS.items():
                    connection.execute(
                        f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION keep_append_only()"
                    )
        self._recorder = _Recorder(self._datastore)
        if raced:
            raise IntegrityError  # another process created it meanwhile: look again
        self._insert_beside(events, 0)

    def _insert_beside(self, events: list[StoredEvent], others: int) -> None:
        with self._alone():
            if len(self.streams()) != others:
                raise IntegrityError
            self._insert(events)

    def _insert(self, events: list[StoredEvent]) -> None:
        assert self._recorder is not None
        tries, last = count(), events[-1]
        try:
            self._recorder.insert_events(events, tries=tries)
        except IntegrityError:
            # After a second try, the writer who came first may have been us. Equal rows alone do
            # not show it: two people who give one command in the same second write the same bytes.
            seq = last.originator_version
            if next(tries) < 2 or self.rows(str(last.originator_id), seq, seq) != [
                (seq, last.state)
            ]:
                raise

    @contextmanager
    def _alone(self) -> Iterator[psycopg.Connection[Any]]:
        """A transaction during which no other process can begin the store or a campaign."""
        with self._connect() as connection, connection.transaction():
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [sqlite_file.APPLICATION_ID])
            yield connection

    def _query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self._explain_errors(), self._datastore.cursor() as cursor:
            cursor.execute(sql.replace("?", "%s"), values)
            return [tuple(row.values()) for row in cursor.fetchall()]

    def _write(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._explain_errors(), self._datastore.transaction(commit=True) as cursor:
            cursor.executemany(sql.replace("?", "%s"), rows)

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
            yield
            while not stopped():
                if list(connection.notifies(timeout=0.25, stop_after=1)):
                    yield

    def backup(self, target: Path) -> None:
        with (
            sqlite_file.new_file(target) as draft,
            closing(SQLiteBackend(str(draft), create=True)) as copy,
        ):
            if not (streams := self.streams()):
                raise StorageError(f"There is no campaign in {self.label}.", hint="check the URL")
            for stream in streams:
                length = self.length(stream)
                for first in range(1, length + 1, _BATCH):
                    last = min(length, first + _BATCH - 1)
                    rows = dict(self.rows(stream, first, last))
                    if gone := min(set(range(first, last + 1)) - set(rows), default=0):
                        raise Damaged(f"Entry {gone} is missing.", entry=gone)
                    try:
                        copy.append(stream, first, list(rows.values()))
                    except StorageError as error:
                        raise sqlite_file.not_copied(target, error) from error

    def close(self) -> None:
        self._datastore.close()

    @contextmanager
    def _explain_errors(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            cause = str(error).strip().splitlines()[0] if str(error).strip() else "no answer"
            if "couldn't get a connection" in cause:
                cause = "the server does not answer"
            if self._password:
                cause = cause.replace(self._password, "…")
            raise StorageError(
                f"{self.label} cannot be used: {cause.rpartition('failed: ')[2].rstrip('.')}.",
                hint="check that the server is up, and the URL's host, database, user and password",
            ) from None
