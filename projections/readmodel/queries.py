"""Asking the read model: SQL that only reads, and a copy to take away."""

import sqlite3
from pathlib import Path
from typing import cast

from journal import Campaign, Forbidden, StorageError, Store, Unusable, workers
from journal.files import replacing
from projections.readmodel.answering import Answer, answer, runaway
from projections.readmodel.update import read_model

QUERY_SECONDS = 10


def sql(store: Store, campaign: Campaign, query: str, seconds: float = QUERY_SECONDS) -> Answer:
    """Run one query that only reads. It is stopped if it runs too long or grows too large."""
    _require_gm(campaign)
    with read_model(store, campaign) as db:
        [(_, _, path), *_] = db.execute("PRAGMA database_list")
        tables = path or db.conn.serialize()
    # Only a process can be stopped in the middle of one of SQLite's functions.
    with workers.pool(1, background=False) as pool:
        pool.submit(str, answer).result()  # its start is not the query's time
        try:
            return cast(Answer, pool.submit(answer, tables, query).result(seconds))
        except TimeoutError:
            raise runaway(f"ran for {seconds:g} seconds") from None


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
