import pytest

from journal import SYSTEMS, Store
from projections.simulation.random_play import Player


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
