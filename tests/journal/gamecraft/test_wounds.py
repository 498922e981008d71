"""C10 to C12: wounds, overflow and overruling."""

import pytest

from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Skill
from journal.rules.gamecraft.values import Harm


def overflowing(named):
    return " ".join(f"--overflow {tokens}" for tokens in named.split())


def test_the_defender_spreads_all_of_the_damage(table, hit):
    hit("Bram", 3)
    assert "put 1 more" in table.refuses("wound Bram melee=2", "C10")
    assert "put 1 less" in table.refuses("wound Bram melee=2 athletics=2", "C10")
    spread, harms = {"melee": 2, "athletics": 1}, {"melee": Harm(2), "athletics": Harm(1)}
    assert table.when("wound Bram mel=2 ath=1 --because 'a cut'") == [
        e.WoundSpread(table.id("Bram"), "hard", spread, harms, because="a cut"),
        e.ExchangeEnded(),
    ]


def test_hard_and_soft_are_tallied_apart_and_zero_out_a_skill_together(table, hit, skill):
    hit("Bram", 2)
    table.play("wound Bram athletics=2")
    assert skill("Bram", "athletics") == Skill(2, 2, 2, 0, 0, penalty_dice=2, zeroed=False)
    hit("Bram", 1, "soft")
    table.play("wound Bram athletics=1 --overflow power=1\nattack Bram athletics --at Ana")
    assert skill("Bram", "athletics") == Skill(2, 3, 2, 1, 0, penalty_dice=2, zeroed=True)
    assert table.status().exchange.attack_dice == -2


# Bram has Athletics 2, Finesse 3 and Power 2.
@pytest.mark.parametrize(
    ("damage", "named", "finesse", "power"),
    [
        (3, "power=1", 3, 1),
        (5, "finesse=2 power=1", 1, 1),
        (7, "", 0, 0),
        (9, "", 0, 0),
        (9, "finesse=5 power=2", 0, 0),
    ],
)
def test_each_point_past_the_ranks_comes_off_a_pool(
    table, hit, pools, damage, named, finesse, power
):
    hit("Bram", damage)
    table.play(f"wound Bram athletics={damage} {overflowing(named)}")
    assert pools("Bram") == {"finesse": (finesse, finesse), "power": (power, power)}


@pytest.mark.parametrize(
    ("damage", "named", "why"),
    [
        (2, "power=1", "Nothing overflows"),
        (3, "", "Finesse 3 and Power 2"),
        (3, "power=2", "This names 2"),
        (4, "power=1", "This names 1"),
        (5, "power=3", "no more than each pool's total"),
        (9, "finesse=7", "take 5 in all"),
    ],
)
def test_overflow_that_does_not_add_up_is_refused(table, hit, damage, named, why):
    hit("Bram", damage)
    assert why in table.refuses(f"wound Bram athletics={damage} {overflowing(named)}", "C11")


def test_only_new_points_overflow_and_a_lone_pool_need_not_be_named(table, hit, pools):
    hit("Bram", 4)
    table.play("wound Bram athletics=4 --overflow power=2")
    hit("Bram", 2)
    table.play("wound Bram athletics=1 academia=1")
    assert pools("Bram") == {"finesse": (1, 1), "power": (0, 0)}


def test_overflow_takes_no_current_amount_below_zero(table, pools):
    table.play("""
        attack Ana melee --at Bram
        defend Bram melee --spend finesse=3
        roll 4 0 --inflict hard
        wound Bram melee=4 --overflow finesse=1
    """)
    assert pools("Bram") == {"finesse": (0, 2), "power": (2, 2)}


@pytest.fixture
def wounded(table, hit):
    hit("Cole", 2, "soft")
    table.play("wound Cole academia=2")
    return table


def test_an_overruling_replaces_the_wound_and_can_be_overruled(wounded, skill, pools):
    assert wounded.status().characters["Cole"].condition == "disabled"
    wounded.play("overrule Cole melee=2 --reason arm")
    assert (skill("Cole", "academia").damage, skill("Cole", "melee").soft) == (0, 2)
    assert wounded.status().characters["Cole"].condition == "active"
    wounded.play("overrule Cole melee=1 athletics=1 --reason leg")
    assert (skill("Cole", "melee").soft, pools("Cole")) == (1, {"finesse": (1, 1)})
    events = [event for entry in wounded.campaign.entries() for event in entry.events]
    assert [event.spread for event in events if isinstance(event, e.WoundSpread)] == [
        {"academia": 2},
        {"melee": 2},
        {"melee": 1, "athletics": 1},
    ]


def test_an_overruling_needs_a_reason_the_same_damage_and_the_same_character(wounded):
    assert "--reason" in wounded.refuses("overrule Cole melee=2", "C12")
    assert "put 1 more" in wounded.refuses("overrule Cole melee=1 --reason r", "C10")
    assert "Bram has no wound" in wounded.refuses("overrule Bram melee=2 --reason r", "C12")


@pytest.mark.parametrize(
    "change",
    [
        "attack Ana melee --at Bram",
        "heal Cole academia=1",
        "character set Cole melee=3",
        "weapon Cole axe --bonus 1",
        "concede Cole",
    ],
)
def test_the_next_attack_or_a_change_to_the_character_makes_a_wound_final(wounded, change):
    wounded.play(change)
    assert "Only the latest" in wounded.refuses("overrule Cole melee=2 --reason r", "C12")


@pytest.mark.parametrize(
    "other",
    ["end-round", "note Ouch", "character set Bram melee=1", "refresh", "heal Cole melee=1"],
)
def test_what_changes_nothing_of_the_character_leaves_a_wound_open(wounded, skill, other):
    wounded.play(f"{other}\noverrule Cole melee=2 --reason r")
    assert skill("Cole", "melee").damage == 2
