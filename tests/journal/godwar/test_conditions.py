import itertools
import random

import pytest

from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK, plain_value
from journal.rules.godwar.offset_search import Need, cheapest, is_enough


def condition(table):
    return table.status().characters["Ada"].condition


def test_an_offset_lifts_the_effective_value_until_the_round_ends(dealt):
    table = dealt(Ada="2s 3s 9s")
    ada = table.id("Ada")
    table.play("damage Ada 21\nexpect characters.Ada.condition reeling")
    assert table.when("offset Ada") == [
        e.CardsOffset(ada, ("3s", "2s"), "health", 5),
        e.ConditionChanged(ada, "standing", "reeling"),
    ]
    table.play("""
        expect characters.Ada.health -3
        end-round
        expect characters.Ada.offset.health 0
        expect characters.Ada.condition standing
        deal Ada 1c 2c 3c
        expect characters.Ada.condition reeling
        offset Ada 1c 2c 3c
        expect characters.Ada.offset.health 6
    """)


@pytest.mark.parametrize(
    ("blow", "becomes"), [(17, "standing"), (18, "reeling"), (22, "reeling"), (23, "incapacitated")]
)
def test_the_whole_hand_has_to_lift_the_track_above_zero(dealt, blow, becomes):
    table = dealt(Ada="2s 3s")
    table.play(f"assign Ada craft 2s\ndamage Ada {blow}")
    assert condition(table) == becomes


@pytest.mark.parametrize(
    "commitment",
    [
        "defend Ada dodge star",
        "assign Ada craft star --vs 1\nresolve --apply",
        "assign Bo craft 1c --vs 1\nassist Ada Bo star\nresolve --apply",
        "power Ada star --effect hope",
        "assign Ada craft star\npower Ada star --value 1",
        "lend Ada Bo star",
        "sustain Ada Ward star",
        "sustain Ada Ward star\nrelease Ada Ward",
    ],
)
def test_a_card_committed_elsewhere_makes_the_fall_a_downing(dealt, commitment):
    table = dealt("team Us Ada Bo --teamwork 1", Ada="1s star", Bo="1c")
    table.play(f"{commitment}\ndamage Ada 30")
    assert condition(table) == "downed"


def test_cards_on_offset_are_not_committed_elsewhere(dealt):
    table = dealt(Ada="2s")
    table.play("damage Ada 18\noffset Ada\ndamage Ada 2")
    assert condition(table) == "incapacitated"


def test_one_without_a_hand_is_downed_and_judged_afresh_by_the_next(dealt):
    table = dealt(Ada="1s")
    table.play("end-round\ndeal\ndamage Ada 20")
    assert condition(table) == "downed"
    table.play("deal Ada 2s")
    assert condition(table) == "incapacitated"
    table.play("end-round --draw Ada=9s\ndeal Ada 3s")
    assert condition(table) == "reeling"


def test_the_fallen_stay_down_until_healed_above_zero(dealt):
    table = dealt(Ada="5s")
    table.play("damage Ada 30\nheal Ada 12")
    assert condition(table) == "incapacitated"
    table.play("heal Ada 1")
    assert condition(table) == "standing"


def test_healing_never_worsens_a_condition(dealt):
    table = dealt(Ada="9s")
    table.play("damage Ada 22\noffset Ada\nend-round\nheal Ada 1")
    assert condition(table) == "standing"


def test_the_cards_must_split_between_both_tracks(dealt):
    table = dealt(Ada="10s")
    table.play("damage Ada 18\ndamage Ada 14 --mental")
    assert condition(table) == "incapacitated"


def test_an_offset_must_leave_enough_for_the_other_track(dealt):
    table = dealt(Ada="3s 4s 9s")
    table.play("damage Ada 22")
    table.refuses("offset Ada 3s --track stability", rule="G23")
    table.play("damage Ada 21 --mental")
    table.refuses("offset Ada", rule="G21")
    assert "4s 3s" in table.refuses("offset Ada 9s --track health", rule="G23")
    table.play("offset Ada 3s --track health\noffset Ada 4s --track health\noffset Ada")
    assert table.status().characters["Ada"].offset == {"health": 7, "stability": 9}
    table.refuses("offset Ada", rule="G23")


def test_the_reeling_only_offset_and_hold_up_the_table(dealt):
    table = dealt("team Us Ada Bo --teamwork 2", Ada="9s 8s star", Bo="1c 2c")
    table.play("assign Bo craft 1c --vs 1\nassign Ada craft 8s\ndamage Ada 18\nlend Bo Ada 2c")
    for line in (
        *("assign Ada craft 9s", "defend Ada dodge 9s", "withdraw Ada 8s", "assist Ada Bo 9s"),
        *("lend Ada Bo 9s", "sustain Ada Ward 9s", "power Ada star --effect x"),
        *("resolve", "end-round"),
    ):
        table.refuses(line, rule="G23")


def test_a_fall_ends_actions_assists_defenses_and_effects(dealt):
    table = dealt(Ada="1s 2s 3s 4s", Bo="9c")
    ada = table.id("Ada")
    table.play("""
        assign Ada craft 1s
        assign Bo craft 9c
        assist Ada Bo 2s
        defend Ada dodge 3s
        sustain Ada Ward 4s
    """)
    assert table.when("damage Ada 30") == [
        e.DamageApplied(ada, "health", 30),
        e.TrackChanged(ada, "health", 18, -12),
        e.ConditionChanged(ada, "downed", "standing"),
        e.CardsReturned(ada, ("2s",)),
        e.DefenseLapsed(ada),
        e.EffectEnded(ada, "Ward", fell=True),
        e.ActionCancelled(ada, 8, "craft", "fallen"),
        e.CardsReturned(ada, ("1s",)),
    ]
    for line in ("assign Ada craft 1s", "defend Ada dodge 1s", "offset Ada", "lend Ada Bo 1s"):
        table.refuses(line, rule="G24")
    table.play("heal Ada 30\nexpect characters.Ada.defense {}")


def test_only_the_incapacitated_can_be_dispatched(dealt):
    table = dealt(Ada="1s", Bo="1c")
    table.play("defend Bo dodge 1c\ndamage Ada 30\ndamage Bo 30")
    table.refuses("dispatch Bo", rule="G24")
    assert table.when("dispatch Ada") == [
        e.ConditionChanged(table.id("Ada"), "dead", "incapacitated", cause="dispatch")
    ]


def test_the_cheapest_offset_is_the_one_that_brute_force_finds():
    chance = random.Random(1)
    for _ in range(600):
        cards = chance.sample(DECK, chance.randint(0, 8))
        hand = [card for card in cards if chance.random() < 0.5]
        this = Need(chance.randint(1, 20), chance.choice([1, 2, 3, 8]))
        other = Need(chance.choice([0, chance.randint(1, 20)]), chance.choice([1, 2, 8]))
        costs = {
            frozenset(taken): (total, size, len(set(taken) - set(hand)))
            for size in range(this.cards + 1)
            for taken in itertools.combinations(cards, size)
            if (total := sum(map(plain_value, taken))) >= this.value
            and sum(sorted(map(plain_value, set(cards) - set(taken)))[-other.cards :])
            >= other.value
        }
        found = cheapest(cards, this, other, hand)
        assert is_enough(cards, this, other) == (found is not None)
        assert (found and costs[frozenset(found)]) == min(costs.values(), default=None)


def test_a_bare_offset_prefers_the_hand_to_a_plan(dealt):
    table = dealt(Ada="4s 4c")
    table.play("assign Ada craft 4s\ndamage Ada 18\noffset Ada")
    assert [action.cards for action in table.status().queue] == [["4s"]]
