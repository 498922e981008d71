"""A small campaign with something of everything, and ways to doctor it."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

import psycopg

from journal import Store
from journal.rules import commands as c

STORY = """
    init "Café Noir" --seed 3                                         # 1
    character add Ida --effort 2 melee=2 toughness=2 willpower=1      # 2
    character add Bo --effort 2 melee=2 toughness=2 willpower=1       # 3
    deal                                                              # 4
    note "the clé is under the mat" --to Ida                          # 5
    note "the butler did it" --secret                                 # 6
    note "a slip"                                                     # 7
    undo                                                              # 8
    end-round                                                         # 9
    dispute "Bo looked" --round 1 --as Ida                            # 10
    disclose --round 1                                                # 11
    deal                                                              # 12
"""


def notes(location, count, size=10):
    """A closed journal of `count` entries; returns its export."""

    def fill(campaign):
        for seq in range(2, count + 1):
            campaign.do(c.Note(f"note {seq} ".ljust(size, "x")))

    with Store(location, create=True) as store:
        return list(store.create("Notes", then=fill).export())


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def digest(part):
    return part if isinstance(part, str) else sha256(compact(part)).hexdigest()


def parts_of(rows):
    return [json.loads(row)["parts"] for row in rows]


def chain_of(entries):
    """Rows whose hashes are right for these entries' parts, as a forger would make them."""
    rows, previous = [], "0" * 64
    for parts in entries:
        previous = sha256((previous + "".join(map(digest, parts))).encode()).hexdigest()
        rows.append(compact({"hash": previous, "parts": parts}) + b"\n")
    return rows


def withheld(rows, *places):
    entries = parts_of(rows)
    for seq, index in places:
        entries[seq - 1][index] = digest(entries[seq - 1][index])
    return chain_of(entries)


def saved(rows, name="export.jsonl"):
    Path(name).write_bytes(b"".join(rows))
    return name


def is_postgres(location):
    return str(location).startswith("postgresql://")


@contextmanager
def database(location):
    """`sql(statement, *values)` straight on the store, behind the journal's back."""
    if is_postgres(location):
        options = "-c search_path=journal"
        with psycopg.connect(location, autocommit=True, options=options) as connection:
            yield lambda sql, *values: connection.execute(sql.replace("?", "%s"), values)
    else:
        with closing(sqlite3.connect(location, isolation_level=None)) as connection:
            yield lambda sql, *values: connection.execute(sql, values)


@contextmanager
def unguarded(location):
    """The same, with the append-only triggers gone."""
    with database(location) as sql:
        if is_postgres(location):
            sql("ALTER TABLE stored_events DISABLE TRIGGER USER")
        else:
            for (name,) in sql("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
                sql(f"DROP TRIGGER {name}")
        yield sql


def overwrite(location, rows):
    """Put these rows, by entry number, in place of the stored ones."""
    with unguarded(location) as sql:
        for seq, row in rows.items():
            sql("UPDATE stored_events SET state = ? WHERE originator_version = ?", row.strip(), seq)


def killed_writer(path, count, size=10):
    """Add notes, and die by kill -9 while they are only in the log."""
    program = f"""import os, journal, journal.pauses
journal.pauses.watched = False
campaign = journal.Store({str(path)!r}).campaign()
for _ in range({count}):
    campaign.do({{"type": "note", "text": "x" * {size}}})
os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -9
