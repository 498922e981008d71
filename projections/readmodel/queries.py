"""Asking the read model: SQL that only reads, and a copy to take away."""

import sqlite3
import time
from pathlib import Path
from typing import Any, NamedTuple

from journal import Campaign, Forbidden, StorageError, Store, Unusable
from journal.files import replacing
from projections.readmodel.update import read_model
from projections.wording.lines import ended

QUERY_SECONDS = 10
_MOST_BYTES = 100 * 2**20
_READING = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)
_PRAGMAS = ("table_info", "table_list", "table_xinfo", "foreign_key_list", "data_version")


class Answer(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]


def sql(store: Store, campaign: Campaign, query: str, seconds: float = QUERY_SECONDS) -> Answer:
    """Run one query that only reads. It is stopped if it runs too long or grows too large."""
    _require_gm(campaign)
    with read_model(store, campaign) as db:
        connection, refused = db.conn, []
        # Open the full-text indexes now: that takes rights which the query will not have.
        for index in ("narration_fts", "search_words", "search_stems", "mention_words"):
            connection.execute(f"SELECT 1 FROM {index} WHERE {index} MATCH 'x'").fetchall()

        def authorize(action: int, first: str | None, *rest: str | None) -> int:
            describes = action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _PRAGMAS
            if action in _READING or describes:
                return sqlite3.SQLITE_OK
            if action == sqlite3.SQLITE_UPDATE and first == "sqlite_master":
                return sqlite3.SQLITE_IGNORE  # asked on first use of a function such as json_each
            refused.append(action)
            return sqlite3.SQLITE_DENY

        deadline = time.monotonic() + seconds
        connection.execute("PRAGMA query_only = ON")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10 * 2**20)
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        connection.set_authorizer(authorize)
        try:
            return _answer(connection.execute(query))
        except (sqlite3.Error, ValueError, MemoryError) as error:
            if refused or "readonly" in str(error):
                raise Unusable("`sql` only reads.", hint="give one SELECT") from None
            if time.monotonic() > deadline:
                raise _runaway(f"ran for {seconds:g} seconds") from None
            names = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
            raise Unusable(
                ended(f"The query failed: {error}"), hint=f"`{names}` lists the tables"
            ) from None


def _answer(cursor: sqlite3.Cursor) -> Answer:
    if cursor.description is None:
        raise Unusable("There is no query.", hint="give one SELECT")
    columns: list[str] = []
    for name, *_ in cursor.description:
        while name in columns:  # so that no column hides another in JSON
            name += "_"
        columns.append(name)
    rows, size = [], 0
    for row in cursor:
        rows.append([cell.hex() if isinstance(cell, bytes) else cell for cell in row])
        size += 60 + sum(30 + len(cell) if isinstance(cell, str) else 30 for cell in rows[-1])
        if size > _MOST_BYTES:
            raise _runaway("grew past 100 MB")
    return Answer(columns, rows)


def _runaway(why: str) -> Unusable:
    return Unusable(f"The query {why}, and was stopped.", hint="narrow it, or add a LIMIT")


def write_tables(store: Store, campaign: Campaign, path: Path) -> None:
    """Write the read model as a plain SQLite file. Only an earlier such file is replaced."""
    _require_gm(campaign)
    if path.exists() and not (path.is_file() and _is_read_model(path)):
        raise Unusable(f"{path} exists already, and was left as it is.", hint="choose a new name")
    try:
        with (
            replacing(path.absolute(), follow_link=False) as draft,
            read_model(store, campaign) as db,
        ):
            db.execute("VACUUM INTO ?", [str(draft)])
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{path} could not be written.", hint="choose a folder that exists and has room"
        ) from error


def _is_read_model(path: Path) -> bool:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
    try:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error:
        return False
    finally:
        connection.close()
    return not path.stat().st_size or {"position", "narration_fts"} <= names


def _require_gm(campaign: Campaign) -> None:
    if not campaign.viewer.gm:
        raise Forbidden(
            "The tables hold every secret, so they are the GM's.", hint="`search` is for all"
        )
