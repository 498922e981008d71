import pytest

from journal import Forbidden, Unusable
from journal.rules.godwar import events as e
from journal.rules.godwar.values import Aim, Guard, Plan, Verdict


def test_each_assign_makes_a_new_action(dealt):
    table = dealt(Ada="9s 7c", Bo="")
    ada, bo = table.id("Ada"), table.id("Bo")
    table.play("assign Ada melee 9s --at Bo")
    assert table.when("assign Ada melee 7c --at Bo") == [
        e.ActionDeclared(Aim(8, ada, "melee", bo, harms="health", resist="dodge")),
        e.CardsAssigned(ada, ("7c",), "action", "melee", 8),
    ]


def test_only_cards_in_the_hand_go_on_an_action(dealt):
    table = dealt(Ada="9s 7c")
    table.play("defend Ada dodge 9s")
    for cards in ("9s", "1p", "7c 7c"):
        assert "use the Seven of Cups: 7c" in table.refuses(f"assign Ada craft {cards}", rule="G10")


@pytest.mark.parametrize("flags", ["--at Ada --task X", "--with Axe", "--resist dodge", "--hasten"])
def test_flags_that_do_not_go_together_are_unusable(dealt, flags):
    dealt(Ada="9s").refuses(f"assign Ada melee 9s {flags}", error=Unusable)


def test_withdrawing_an_actions_last_card_drops_it(dealt):
    table = dealt(Ada="9s")
    ada = table.id("Ada")
    table.play("assign Ada craft 9s")
    assert table.when("withdraw Ada 9s") == [
        e.CardsWithdrawn(ada, ("9s",)),
        e.ActionCancelled(ada, 6, "craft", "empty"),
    ]


def test_the_first_resolve_turns_plans_face_up_and_closes_planning(dealt):
    table = dealt(Ada="9s 1s", Bo="4c 2c")
    ada, bo = table.id("Ada"), table.id("Bo")
    table.play("assign Ada melee 9s --at Bo\ndefend Bo dodge 4c")
    aim = Aim(8, ada, "melee", bo, harms="health", resist="dodge")
    assert table.when("resolve") == [
        e.PlansRevealed((Plan(aim, ("9s",)),), (Guard(bo, "dodge", ("4c",), 4),), {ada: 1, bo: 1}),
        e.ActionResolved(aim, Verdict(9, 4, "defense", 5, "basic", ("9s",), (9,))),
    ]
    for line in ("assign Ada craft 1s", "assist Bo Ada 2c", "withdraw Bo 4c"):
        table.refuses(line, rule="G10")


def test_actions_assists_and_defenses_share_one_cap(dealt):
    table = dealt(Ada="1s 2s 3s 4s", Bo="9c")
    table.play("""
        assign Bo melee 9c --vs 1
        assign Ada melee 1s --vs 1
        assist Ada Bo 2s
        defend Ada melee 3s
    """)
    assert "at most 3 cards on Melee" in table.refuses("assign Ada melee 4s", rule="G11")
    table.refuses("assign Ada stealth 4s", rule="G11")
    table.play("resolve --apply\nresolve --apply")
    table.refuses("defend Ada melee 4s", rule="G11")


def test_cards_that_have_left_an_ability_free_its_cap(dealt):
    dealt(Ada="1s 2s 3s 4s 5s 6s").play("""
        assign Ada melee 1s 2s 3s
        withdraw Ada 1s
        defend Ada dodge 2s
        damage Ada 18
        offset Ada 3s
        assign Ada melee 4s 5s 6s
        expect queue.0.result 15
    """)


def test_specialties_add_up_each_once_and_last_the_round(dealt):
    setup = "character set Ada --specialty dodge:rolls --specialty dodge:ducks=2"
    table = dealt(setup, Ada="1s 2s 3s 4s 5s 6s")
    assert "--specialty rolls" in table.refuses("defend Ada dodge 1s 2s 3s", rule="G11")
    table.play("defend Ada dodge 1s --specialty rolls\ndefend Ada dodge 2s 3s")
    table.refuses("defend Ada dodge 4s --specialty rolls", rule="G11")
    table.refuses("assign Ada melee 4s --specialty ducks", rule="G11")
    table.play("defend Ada dodge 4s 5s --specialty ducks")
    table.refuses("defend Ada dodge 6s", rule="G11")
    table.play("end-round\ndeal Ada 1c 2c 3c 4c 5c 6c")
    table.refuses("defend Ada dodge 1c 2c 3c", rule="G11")


def test_the_cap_is_checked_only_when_cards_are_added(dealt):
    dealt(Ada="1s 2s 3s").play("""
        assign Ada melee 1s 2s 3s --vs 1
        character set Ada melee=1
        defend Ada melee 1s
        resolve
        expect announced.result 5
    """)


def test_a_defense_meets_every_action_that_it_resists_until_the_round_ends(dealt):
    dealt(Ada="9s 8s", Bo="4c 3c").play("""
        assign Ada melee 9s --at Bo
        assign Ada melee 8s --at Bo
        defend Bo dodge 4c 3c
        resolve --apply
        resolve
        expect announced.target 7
        apply
        end-round
        expect characters.Bo.defense {}
    """)


def test_defense_cards_move_while_planning_and_stay_once_face_up(dealt):
    table = dealt(Ada="9s", Bo="4c 3c")
    bo = table.id("Bo")
    table.play("assign Ada melee 9s --at Bo\nassign Bo craft 3c\ndefend Bo willpower 4c")
    assert table.when("defend Bo dodge 4c") == [e.CardsAssigned(bo, ("4c",), "defense", "dodge")]
    table.play("resolve --apply")
    table.refuses("defend Bo willpower 4c", rule="G12")
    assert table.when("defend Bo dodge 3c") == [
        e.CardsReassigned(bo, ("3c",), "dodge", 7, pulled=("3c",)),
        e.ActionCancelled(bo, 9, "craft", "empty"),
    ]


def test_a_player_plays_only_their_own_cards_and_sets_no_defense_aside(dealt):
    table = dealt(Ada="9s", Bo="4c")
    for line in ("defend Bo dodge 4c", "assign Ada melee 9s --at Bo --vs 0", "damage Bo 1"):
        table.refuses(f"{line} --as Ada", error=Forbidden)
