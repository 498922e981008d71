"""C3 to C5: active defenses and chance rolls."""

import pytest

from journal.rules.gamecraft.values import Dice


def defense(table, spend=""):
    """Bram's net dice against a fresh attack, or `chance`."""
    flags = " ".join(f"--spend {tokens}" for tokens in spend.split())
    table.play(f"attack Ana melee --at Bram\ndefend Bram athletics {flags}")
    exchange = table.status().exchange
    table.play("roll 0 0")
    return "chance" if exchange.chance else exchange.defense_dice


@pytest.mark.parametrize(
    ("spent", "dice"),
    [
        (["finesse=1"], [0]),
        (["finesse=3"], [2]),
        (["finesse=1 power=2"], [2]),
        (["finesse=0"], ["chance"]),
        (["finesse=1", "", "", ""], [0, -1, -2, -3]),
        (["finesse=1", "finesse=1", "power=1"], [0, 0, -1]),
        (["", "", "finesse=1", ""], ["chance", "chance", 0, -1]),
    ],
)
def test_a_rounds_defenses(table, spent, dice):
    assert [defense(table, spend) for spend in spent] == dice


def test_the_count_of_defenses_starts_again_each_round(table):
    assert [defense(table, "finesse=1"), defense(table)] == [0, -1]
    table.play("end-round")
    assert [defense(table), defense(table, "finesse=1")] == ["chance", 0]


def test_a_chance_roll_has_no_penalty_dice(table, hit):
    hit("Bram", 2)
    table.play("wound Bram athletics=2")
    hit("Bram", 1, None)
    table.play("inflict penalty athletics=1\nattack Ana melee --at Bram\ndefend Bram athletics")
    exchange = table.status().exchange
    assert (exchange.defense, exchange.defense_dice) == (Dice("athletics", 2, chance=True), 0)


def test_a_first_defense_that_spends_must_spend_finesse(table):
    table.play("attack Ana melee --at Bram")
    assert "power=1 --spend finesse=1" in table.refuses("defend Bram melee --spend power=1", "C4")
    table.play("character set Bram --pool finesse=0")
    assert "none left" in table.refuses("defend Bram melee --spend power=1", "C4")
    assert "has 0 Finesse" in table.refuses("defend Bram melee --spend finesse=1", "C1")
