import sqlite3

import psycopg
import pytest

from journal import Store
from tests.journal.tampering import database, is_postgres, notes

COLUMNS = "stored_events (originator_id, originator_version, topic, state)"
COPY = "SELECT originator_id, {}, topic, state FROM stored_events WHERE originator_version = 1"
BOTH = [
    "UPDATE stored_events SET topic = 'x'",
    "DELETE FROM stored_events WHERE originator_version = 3",
    "DELETE FROM stored_events",
    *(f"INSERT INTO {COLUMNS} {COPY.format(seq)}" for seq in (0, 2, 5)),
    f"INSERT INTO {COLUMNS} VALUES ('other', 2, 'entry', 'x')",
    f"INSERT INTO {COLUMNS} {COPY.format(2)} "
    "ON CONFLICT (originator_id, originator_version) DO UPDATE SET state = excluded.state",
]
SQLITE = [
    f"INSERT OR REPLACE INTO {COLUMNS} {COPY.format(3)}",
    "INSERT OR REPLACE INTO stored_events (rowid, originator_id, originator_version) "
    "VALUES (2, 'other', 1)",
]


def test_the_database_itself_refuses_all_but_the_next_entry(location):
    rows = notes(location, 3)
    with database(location) as sql:
        for statement in BOTH + (["TRUNCATE stored_events"] if is_postgres(location) else SQLITE):
            with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
                sql(statement)
    with Store(location) as store:
        assert list(store.campaign().export()) == rows
        assert store.campaign().verify().notices == ()
