"""C13, C14: being disabled, and healing."""

import pytest

from journal import Unusable
from journal.rules.gamecraft import events as e

ALL_IN = "attack Cole melee --at Ana --spend finesse=2"


def condition(table, name="Cole"):
    return table.status().characters[name].condition


@pytest.mark.parametrize(("spend", "last"), [("finesse=1", False), ("finesse=2", True)])
def test_the_last_token_draws_a_warning(table, spend, last):
    events = table.when(f"attack Cole melee --at Ana --spend {spend}")
    assert [event.last for event in events if isinstance(event, e.TokensSpent)] == [last]


def test_empty_pools_disable_only_once_the_exchange_ends(table):
    table.play(f"{ALL_IN}\ndefend Ana melee\nroll 1 0 --inflict hard")
    assert condition(table) == "active"
    table.play("wound Ana melee=1")
    assert condition(table) == "disabled"
    table.refuses("attack Cole melee --at Ana", "C13")
    table.refuses("attack Ana melee --at Cole", "C13")


def test_a_refresh_brings_a_character_back_but_a_new_sheet_alone_does_not(table):
    table.play(f"{ALL_IN}\ndefend Ana melee\nroll 0 0\ncharacter set Cole --pool finesse=3")
    assert condition(table) == "disabled"
    table.play("refresh Cole")
    assert condition(table) == "active"


def test_by_totals_only_overflow_disables_and_only_healing_brings_back(table, hit):
    table.play(f"rule disabled total\n{ALL_IN}\ndefend Ana melee\nroll 0 0")
    assert condition(table) == "active"
    hit("Cole", 4)
    table.play("wound Cole melee=4\nrefresh")
    assert condition(table) == "disabled"
    table.play("heal Cole --pool finesse=1")
    assert condition(table) == "active"


@pytest.fixture
def hurt(table, hit):
    """Bram has 3 hard and 2 soft on Melee, has lost 2 Finesse, and has spent 1 Power."""
    table.play("attack Bram melee --at Ana --spend power=1\ndefend Ana melee\nroll 0 0")
    hit("Bram", 3)
    table.play("wound Bram melee=3")
    hit("Bram", 2, "soft")
    table.play("wound Bram melee=2 --overflow finesse=2")
    return table


@pytest.mark.parametrize(
    ("what", "hard", "soft", "finesse"),
    [
        ("melee=1", 3, 1, 1),
        ("melee=3", 2, 0, 1),
        ("melee=9", 0, 0, 1),
        ("melee=1 --hard", 2, 2, 1),
        ("melee=9 --soft", 3, 0, 1),
        ("--pool finesse=1", 3, 2, 2),
        ("--pool finesse=9 --pool power=9", 3, 2, 3),
        ("", 0, 0, 3),
        ("--hard", 0, 2, 1),
    ],
)
def test_healing_takes_soft_first_and_stops_at_full(hurt, skill, pools, what, hard, soft, finesse):
    hurt.play(f"heal Bram {what}")
    assert (skill("Bram", "melee").hard, skill("Bram", "melee").soft) == (hard, soft)
    assert pools("Bram") == {"finesse": (finesse, finesse), "power": (1, 2)}


def test_healing_is_not_both_hard_only_and_soft_only(table):
    assert "not both" in table.refuses("heal Bram --hard --soft", error=Unusable)
