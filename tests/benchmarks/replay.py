"""A full replay: the state at the head from entry 1, with no snapshot to start from."""

import sqlite3
from contextlib import closing
from functools import partial
from typing import Union

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from journal import Store
from journal.audience import Audience, Viewer
from journal.log.codec import codec_for
from tests.benchmarks.campaigns import apart
from tests.benchmarks.measuring import Figure, side_by_side

ENTRIES = 100_000


class Ordinary(Aggregate):
    """It only counts its events, so the baseline does less than a real aggregate would."""

    def __init__(self):
        self.count = 0

    @event("Happened")
    def happen(self, fact):
        self.count += 1


class Part(msgspec.Struct, gc=False):
    """Any of an entry's parts: the header's fields, or a run of events."""

    format: int = 0
    seq: int = 0
    at: str = ""
    by: Viewer | None = None
    head: int = 0
    parent: int = 0
    depth: int = 0
    audiences: tuple[Audience, ...] = ()
    events: tuple[Union[codec_for("godwar").event_types], ...] = ()  # noqa: UP007


class Row(msgspec.Struct, gc=False):
    hash: str
    parts: list[Part]


def measure(campaigns):
    ours, ordinary, bare = apart(_measure, campaigns.copy(ENTRIES), campaigns.new_path(".db"))
    yield Figure("full replay, against `Aggregate` and `Application`", ours, ordinary, 0.2)
    yield Figure("full replay, against sqlite3 and msgspec alone", ours, bare, 2.5)


def _measure(path, other):
    application = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(other)}
    )
    aggregate = Ordinary()
    with Store(path) as store:
        campaign = store.campaign()
        len(campaign)
        stream = campaign._stream
        for record in reversed(list(stream.line(stream.last.head))):
            for fact in stream.codec.events(record):
                aggregate.happen(msgspec.to_builtins(fact))
    application.save(aggregate)
    aggregate_id, decode = aggregate.id, msgspec.json.Decoder(Row).decode
    del aggregate

    def forget():
        with Store(path) as store:
            store._backend.drop_snapshots(store.campaign().id)

    def ours():
        with Store(path) as store:
            store.campaign().status()

    def bare():
        with closing(sqlite3.connect(path)) as db:
            for (row,) in db.execute("SELECT state FROM stored_events ORDER BY originator_version"):
                decode(row)

    ordinary = partial(application.repository.get, aggregate_id)
    return side_by_side(forget, ours, ordinary, bare, times=7)[1:]
