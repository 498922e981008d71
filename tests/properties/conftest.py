from functools import cache

import pytest

from journal import SYSTEMS, Store
from journal.log.codec import codec_for
from journal.meta import events as meta
from journal.rules.shared.events import (
    CastCopied,
    FoesReadied,
    MoveEntered,
    OrdersFollowed,
    SecretUsed,
)
from journal.simulation.random_play import Player
from tests.forging import with_the_rarer_moves

# tests/forging.py plays these too. A secret of open dealing is random, whatever the seed.
NEVER_SIMULATED = {
    *(meta.SeatAdded, meta.SeatChanged, meta.SeatRevoked, meta.SheetDisclosed, meta.DealingSet),
    *(meta.SecretCommitted, meta.SecretSealed, meta.SecretCut, meta.SecretOpened),
    *(CastCopied, MoveEntered, SecretUsed),
}


def never_simulated(system):
    of_pace = {meta.OrdersSet, OrdersFollowed, FoesReadied}
    return NEVER_SIMULATED | (set() if codec_for(system).system.takes_orders else of_pace)


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "random.journal", create=True) as opened:
        yield opened


@pytest.fixture
def player(store):
    """`player(system, seed)` has a new campaign set up, and is ready to play it at random."""

    def seat(system, seed):
        found = Player(store.create(f"Random {system} {seed}", system, seed=seed), seed)
        found.campaign.batch(lambda _: found.open())
        return found

    return seat


@pytest.fixture(scope="session")
def long_play(tmp_path_factory):
    """`long_play(system)` gives the events of play that goes on until it has had every kind."""

    @cache
    def play(system):
        awaited, events = (
            set(codec_for(system).event_types) - never_simulated(system),
            [],
        )
        with Store(tmp_path_factory.mktemp(system) / "long.journal", create=True) as store:
            playing = Player(campaign := store.create("Long", system, seed=1), 1)
            playing.open()
            with_the_rarer_moves(campaign)
            stream, read = campaign._stream, 0
            # The bound is far beyond need: only a kind that can never happen should reach it.
            while read < 3_000 or (awaited and read < 40_000):
                campaign.batch(lambda _: [playing.step() for _ in range(500)])
                records = stream.scan(read + 1, len(campaign))
                new = [event for record in records for event in stream.codec.events(record)]
                awaited -= set(map(type, new))
                events += new
                read = len(campaign)
        return events

    return play
