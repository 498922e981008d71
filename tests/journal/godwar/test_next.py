"""`next` does what is due, and waits for seated players who could still respond."""

import pytest

from journal.rules.godwar import events as e


def seated(table, *names):
    for name in names:
        table.campaign.do({"type": "seat.add", "name": f"{name}'s player", "plays": [name]})
    return table


def test_next_resolves_applies_ends_the_round_and_deals(dealt):
    dealt(Ada="9s").play("""
        assign Ada craft 9s --vs 5
        next
        expect announced.margin 4
        next
        expect announced null
        next
        expect phase idle
        next
        expect round 2
    """)


def test_next_waits_for_seated_planners_and_the_plain_verbs_do_not(dealt):
    table = seated(dealt(Ada="9s", Bo="1c", Cy="1w", Di=""), "Ada", "Bo", "Di")
    table.play("assign Ada craft 9s --vs 5")
    assert "Waiting for Ada and Bo to" in table.refuses("next")
    table.play("ready Ada --as Ada")
    assert "Waiting for Bo to" in table.refuses("next")
    table.play("resolve\nexpect phase resolving")


def test_a_changed_announcement_has_to_be_let_stand_again(dealt):
    table = seated(dealt(Ada="9s 1s", Bo="1c 2c", Cy="1w"), "Ada", "Bo", "Cy")
    table.play("assign Ada melee 9s --at Bo\nresolve\nready Ada\ndefend Bo dodge 1c")
    assert "Waiting for Ada and Bo to" in table.refuses("next")
    table.play("ready Ada\nready Bo\nnext\nexpect announced null")


def test_next_does_not_wait_for_those_with_no_room_for_their_cards(dealt):
    table = seated(dealt(Ada="9s 8s 7s 1s", Bo="10c 9c 1c"), "Ada", "Bo")
    table.play("assign Ada melee 9s 8s 7s --at Bo\ndefend Bo dodge 10c 9c\nresolve")
    assert isinstance(table.when("next")[0], e.ActionApplied)


def test_next_waits_for_a_target_whose_cards_lie_on_the_resisting_ability(dealt):
    table = seated(dealt(Ada="9s 8s", Bo="1c 2c"), "Bo")
    table.play("""
        assign Ada interaction 9s 8s --at Bo --resist interaction
        assign Bo interaction 1c 2c --vs 5
        resolve
    """)
    assert "Waiting for Bo" in table.refuses("next")


def test_next_waits_for_an_actor_who_could_still_activate_a_card(dealt):
    table = seated(dealt(Ada="ks 9s", Bo=""), "Ada")
    table.play("assign Ada melee ks 9s --at Bo\nresolve")
    assert "Waiting for Ada" in table.refuses("next")
    table.play("power Ada ks --facet ignore-armor\nnext\nexpect announced null")


@pytest.mark.parametrize(("soaks", "waiting"), [("off", []), ("on", ["Bo"])])
def test_a_defense_that_is_set_aside_is_awaited_only_if_it_soaks(dealt, soaks, waiting):
    table = seated(dealt(f"rule defense-soaks {soaks}", Ada="9s", Bo="1c"), "Bo")
    table.play("assign Ada melee 9s --at Bo --vs 3\nresolve")
    assert table.status().waiting_for == waiting
