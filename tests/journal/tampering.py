"""A small campaign with something of everything, and ways to doctor it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from journal import Store
from journal.rules.shared import commands as c
from tests.harness import installed
from tests.postgres import missing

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


def killed_in_a_commit(path):
    """Die by kill -9 with the file half changed, so that only its `-journal` can put it right."""
    program = f"""import os, sqlite3
database = sqlite3.connect({str(path)!r})
database.execute("PRAGMA cache_size = 1")
database.execute("BEGIN")
database.execute("DROP TRIGGER entries_never_change")
database.execute("UPDATE stored_events SET state = zeroblob(90000)")
os.kill(os.getpid(), 9)"""
    before = Path(path).read_bytes()
    assert subprocess.run([sys.executable, "-c", program]).returncode == -9
    assert Path(path).read_bytes() != before and Path(f"{path}-journal").stat().st_size


@contextmanager
def earlier_release(path, count=0, size=10):
    """A process that has the journal open with a write-ahead log, and has added notes to the log."""
    with TemporaryDirectory() as folder:
        ahead = shutil.copy(path, folder)
        with Store(ahead) as store:
            length = len(campaign := store.campaign())
            for _ in range(count):
                campaign.do({"type": "note", "text": "x" * size})
        program = f"""import sqlite3
database = sqlite3.connect({str(path)!r}, isolation_level=None)
database.execute("PRAGMA journal_mode = WAL")
for row in sqlite3.connect({ahead!r}).execute("SELECT * FROM stored_events WHERE rowid > {length}"):
    database.execute("INSERT INTO stored_events VALUES (?, ?, ?, ?)", row)
print(database.execute("SELECT count(*) FROM stored_events").fetchall(), flush=True)
input()
database.close()"""
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
            assert process.stdout.readline()
            try:
                yield process
            finally:
                process.communicate(b"\n")


def killed_with_a_log(path, count, size=10):
    """An earlier release dies by kill -9 while these notes are only in its `-wal` file."""
    with earlier_release(path, count, size) as process:
        process.kill()
    assert Path(f"{path}-wal").stat().st_size


def unprivileged(*words):
    """Root ignores permissions, unless it gives that power up."""
    before = ()
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            missing("setpriv")
        before = ("setpriv", "--bounding-set=-dac_override,-dac_read_search")
    return installed(*words, cwd=".", before=before)
