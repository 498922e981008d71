import pytest

CAST = """
    init T --system gamecraft --seed 1
    character add Ana melee=4 influence=3 --pool finesse=3 --pool power=3
    character add Bram melee=3 athletics=2 --pool finesse=3 --pool power=2
    character add Cole melee=2 --pool finesse=2
"""


@pytest.fixture
def table(given):
    return given(CAST)


@pytest.fixture
def hit(table):
    """`hit("Bram", 3)` has Ana beat a chance roll by that degree, up to the wound."""

    def play(name, degree, kind="hard"):
        table.play(f"attack Ana melee --at {name}\ndefend {name} melee")
        table.play(f"roll {degree} 0" + (f" --inflict {kind}" if kind else ""))

    return play


@pytest.fixture
def pools(table):
    """`pools("Bram")` gives each pool's current and total amounts."""
    return lambda name: {
        pool: (tokens.current, tokens.total)
        for pool, tokens in table.status().characters[name].pools.items()
    }


@pytest.fixture
def skill(table):
    return lambda name, which: table.status().characters[name].skills[which]
