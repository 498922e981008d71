"""The house roller."""

import hmac
from hashlib import sha256

import pytest

from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.decide.roller import house_roll
from journal.rules.gamecraft.values import Dice

READY = "attack Ana melee --at Bram --spend power=2\ndefend Bram melee --spend finesse=1"


class Loaded:
    def __init__(self, *faces):
        self.faces = iter(faces)

    def below(self, bound):
        return next(self.faces) - 1


def faces(events):
    return [event.faces for event in events if isinstance(event, e.HouseRolled)]


@pytest.mark.parametrize(
    ("dice", "rolled", "kept", "marks"),
    [
        (Dice("melee", 3), 3, (6, 4, 3), 2),
        (Dice("melee", 2, bonus=3), 5, (6, 5), 2),
        (Dice("melee", 3, wounds=1, repeat=1), 5, (1, 3, 4), 1),
        (Dice("melee", 1, bonus=2, inflicted=1), 2, (4,), 1),
        (Dice("melee", 3, chance=True), 1, (4,), 0),
        (Dice("melee", 0, bonus=2), 1, (4,), 0),
    ],
)
def test_the_ranks_are_kept_from_the_best_or_worst_and_mark_on_four(dice, rolled, kept, marks):
    pool = (4, 3, 6, 1, 5)
    roll = house_roll("c2", dice, Loaded(*pool))
    assert (roll.faces, roll.kept, roll.marks) == (pool[:rolled], kept, marks)


def test_a_lone_die_marks_on_a_six():
    rolls = [house_roll("c2", Dice("melee", 0), Loaded(face)) for face in range(1, 7)]
    assert [roll.marks for roll in rolls] == [0, 0, 0, 0, 0, 1]


def test_a_table_must_opt_in(table):
    table.play(READY)
    assert "rule dice house" in table.refuses("roll", "C7")


def test_marks_can_still_be_typed(table):
    table.play(f"rule dice house\n{READY}")
    assert (faces(table.when("roll 2 1")), table.status().exchange.degree) == ([], 1)


def test_the_dice_are_those_that_the_format_describes(table):
    def stream(label, count):
        secret = sha256(b"seed 1").hexdigest().encode()
        block = hmac.digest(secret, f"{label}/0".encode(), "sha256")
        return tuple(byte % 6 + 1 for byte in block if byte < 252)[:count]

    table.play(f"rule dice house\nattack Ana melee --at Cole\ndefend Cole melee\nroll 0 0\n{READY}")
    attack, defense, counted, *_ = table.when("roll")
    assert attack.faces == stream("exchange 2 attack", 6)
    assert defense.faces == stream("exchange 2 defense", 3)
    assert (counted.attack, counted.defense) == (attack.marks, defense.marks)


@pytest.mark.parametrize("again", ["undo", "undo\nnote Again", f"undo\nundo\nundo\n{READY}"])
def test_undoing_and_rolling_again_gives_the_same_dice(table, again):
    table.play(f"rule dice house\n{READY}")
    first = table.when("roll")
    table.play(again)
    assert table.when("roll") == first
