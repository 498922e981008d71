"""One query of the GM's, within its limits. It runs in a process of its own."""

import sqlite3
from contextlib import closing
from typing import Any, NamedTuple

from journal.errors import Unusable
from projections.wording.lines import ended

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


def answer(tables: str | bytes, query: str) -> Answer:
    """`tables` is the read model's path, or the whole of it."""
    refused = []

    def authorize(action: int, first: str | None, *rest: str | None) -> int:
        describes = action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _PRAGMAS
        if action in _READING or describes:
            return sqlite3.SQLITE_OK
        if action == sqlite3.SQLITE_UPDATE and first == "sqlite_master":
            return sqlite3.SQLITE_IGNORE  # asked on first use of a function such as json_each
        refused.append(action)
        return sqlite3.SQLITE_DENY

    path, whole = (tables, b"") if isinstance(tables, str) else (":memory:", tables)
    with closing(sqlite3.connect(path)) as connection:
        try:
            if whole:
                connection.deserialize(whole)
            # Open the full-text indexes now: that takes rights which the query will not have.
            for index in ("narration_fts", "search_words", "search_stems", "mention_words"):
                connection.execute(f"SELECT 1 FROM {index} WHERE {index} MATCH 'x'").fetchall()
            connection.execute("PRAGMA query_only = ON")
            connection.execute(f"PRAGMA hard_heap_limit = {_MOST_BYTES + len(whole)}")
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 10 * 2**20)
            connection.set_authorizer(authorize)
            return _rows(connection.execute(query))
        except MemoryError:
            raise runaway("grew past 100 MB") from None
        except (sqlite3.Error, ValueError) as error:
            if refused or "readonly" in str(error):
                raise Unusable("`sql` only reads.", hint="give one SELECT") from None
            names = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
            raise Unusable(
                ended(f"The query failed: {error}"), hint=f"`{names}` lists the tables"
            ) from None


def _rows(cursor: sqlite3.Cursor) -> Answer:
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
            raise MemoryError
    return Answer(columns, rows)


def runaway(why: str) -> Unusable:
    return Unusable(f"The query {why}, and was stopped.", hint="narrow it, or add a LIMIT")
