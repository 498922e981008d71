"""What one command costs."""

import sqlite3
import sys
from contextlib import closing
from itertools import count, cycle

from journal import Store
from tests.benchmarks.measuring import Figure, side_by_side, whole_process


def measure(campaigns):
    yield _in_process(campaigns)
    path, verbs = campaigns.copy(10_000), cycle(["deal", "undo"])
    ours, baseline = side_by_side(
        lambda: whole_process(next(verbs), "-j", path),
        lambda: whole_process(
            "-c", "import typer, msgspec, eventsourcing.sqlite", program=sys.executable
        ),
        times=40,
    )
    yield Figure("a recording command, whole process, against the imports alone", ours, baseline, 2)


def _in_process(campaigns):
    with (
        Store(campaigns.copy(10_000)) as store,
        closing(sqlite3.connect(campaigns.new_path(".db"))) as db,
    ):
        campaign, numbers = store.campaign(), count()
        campaign.do({"type": "character.add", "name": "Target", "abilities": {"toughness": 5}})
        blows = cycle({"type": kind, "name": "Target", "amount": 3} for kind in ("damage", "heal"))
        campaign.do(next(blows))
        row = list(campaign.export())[-1]
        db.executescript("""
            PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA;
            CREATE TABLE rows (stream TEXT, version INTEGER, topic TEXT, state BLOB, PRIMARY KEY (stream, version))
        """)

        def bare():
            with db:
                db.execute(
                    "INSERT INTO rows VALUES (?, ?, 'entry', ?)", (campaign.id, next(numbers), row)
                )

        ours, baseline = side_by_side(lambda: campaign.do(next(blows)), bare, times=2000)
    return Figure(
        "one durable command, in process, against a bare durable insert", ours, baseline, 2.5
    )
