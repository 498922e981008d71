"""What one command costs."""

import sqlite3
import sys
from contextlib import closing
from itertools import count, cycle
from statistics import median
from time import perf_counter

from journal import Store
from tests.benchmarks.measuring import Figure, side_by_side, whole_process


def measure(campaigns):
    yield _in_process(campaigns)
    yield _automatic_round(campaigns)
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


def _automatic_round(campaigns):
    """Four heroes against a foe, all on `auto`. The hand gives the very steps that the journal gave."""
    heroes, rounds = ("Ada", "Bo", "Cy", "Di"), 30
    with Store(campaigns.new_path(), create=True) as store:
        auto, by_hand = (store.create(name, seed=1) for name in ("auto", "manual"))
        for campaign in (auto, by_hand):
            campaign.do({"type": "rule", "option": "pace", "value": campaign.name})
            for name in ("Ogre", *heroes):
                abilities = {"melee": 3, "dodge": 2, "toughness": 30}
                campaign.do(
                    {
                        "type": "character.add",
                        "name": name,
                        "abilities": abilities,
                        "npc": name == "Ogre",
                    }
                )
                campaign.do({"type": "orders", "name": name, "away": True})
        taken = {auto: [], by_hand: []}
        for _ in range(rounds):
            steps = [{"type": "ready.foes"}]
            for campaign, times in taken.items():
                campaign.do({"type": "deal"})
                for name, one in campaign.status().characters.items():
                    at = "Ada" if one.npc else "Ogre"
                    campaign.do(
                        {
                            "type": "assign",
                            "name": name,
                            "ability": "melee",
                            "cards": one.hand[:2],
                            "at": at,
                        }
                    )
                length, start = len(campaign), perf_counter()
                for step in steps:
                    campaign.do(step)
                times.append(perf_counter() - start)
                steps = [campaign.entry(n).command for n in range(length + 1, len(campaign) + 1)]
                campaign.do({"type": "end-round"})
                campaign.do({"type": "rest"})
    return Figure(
        "an automatic round, against its steps given by hand", *map(median, taken.values()), 1
    )
