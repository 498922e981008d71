"""Fleeing and surrendering (G42)."""

import pytest

import projections
from journal import Forbidden
from journal.rules.shared.offers import offer
from tests.service.forms import Page

BRAWL = """
    init Brawl
    rule decks physical
    character add Ada melee=3 dodge=2 toughness=2 --effort 4
    character add Bo melee=2 toughness=2 --effort 2
    character add Malvo --npc melee=2 toughness=2 --effort 2
    minions add Rats --count 3 --destiny 1 --result 3 --health 2
    team Pair Ada Bo --teamwork 1
    deal Ada 9s 8s 4c 2w
    deal Bo 7s 3s
    deal Malvo 10s 6s
"""


def test_their_actions_and_those_at_them_go_and_their_cards_are_discarded(given):
    table = given(f"""{BRAWL}
        lend Bo Ada 3s
        sustain Ada Ward 2w
        assign Ada melee 9s --at Malvo
        assist Bo Ada 7s
        defend Ada dodge 4c
        assign Malvo melee 10s --at Ada
        act Rats --at Bo
        concede Ada --terms "over the wall" --as Ada
    """)
    now = table.status()
    ada, bo = now.characters["Ada"], now.characters["Bo"]
    assert [action.actor for action in now.queue] == ["Rats"]
    assert (ada.present, ada.dealt_in, ada.cards, ada.sustaining) == (False, False, [], [])
    assert sorted(ada.discards) == ["2w", "4c", "8s", "9s"]
    assert (bo.hand, bo.discards) == (["7s"], ["3s"])
    assert sorted(now.characters["Malvo"].hand) == ["10s", "6s"]
    seen = projections.log(table.campaign.seen_by("table"))[-1].lines
    assert [line.text for line in seen] == [
        "Ada releases Ward.",
        "Ada conceded and left the scene: over the wall.",
    ]
    table.play("resolve --apply\nend-round")


def test_the_reeling_are_downed_and_hold_nobody_up(given):
    table = given(f"{BRAWL}\ndamage Ada 20\nexpect characters.Ada.condition reeling\nconcede Ada")
    ada = table.status().characters["Ada"]
    assert (ada.condition, ada.health) == ("downed", -4)
    table.play("end-round")


def test_the_incapacitated_make_no_death_draw(given):
    table = given(f"{BRAWL}\ndamage Bo 26\nconcede Bo\nend-round")
    bo = table.status().characters["Bo"]
    assert (bo.condition, bo.rounds_incapacitated) == ("incapacitated", 0)


def may_concede(table, name, viewer):
    return offer(table.status(viewer).moves, "concede", name) is not None


def test_a_player_cannot_escape_a_death_draw(given):
    table = given(f"{BRAWL}\ndamage Bo 26")
    assert (may_concede(table, "Bo", "Bo"), may_concede(table, "Bo", "gm")) == (False, True)
    assert "ask the GM" in table.refuses("concede Bo --as Bo", "G42", Forbidden)
    table.play("end-round --draw Bo=9c\nexpect characters.Bo.rounds_incapacitated 1")
    table.refuses("concede Bo --as Bo", "G42", Forbidden)
    Page(table.campaign, "do=sheet&name=Bo").do("Carry off", "Give up the fight")
    assert not table.status().characters["Bo"].present


def test_a_player_who_is_only_downed_can_still_concede(given):
    table = given(
        f"{BRAWL}\ndefend Bo melee 7s\ndamage Bo 26\nexpect characters.Bo.condition downed"
    )
    table.play("concede Bo --as Bo\nexpect characters.Bo.present false")


@pytest.mark.parametrize("viewer", ["gm", "Bo"])
def test_the_dead_do_not_concede(given, viewer):
    table = given(f"{BRAWL}\ndamage Bo 99")
    assert not may_concede(table, "Bo", viewer)
    assert "Bo is dead" in table.refuses(f"concede Bo --as {viewer}", "G42")


def test_a_hand_that_was_never_entered_is_not_waited_for(given):
    table = given(BRAWL.replace("deal Malvo 10s 6s", "concede Malvo\nend-round"))
    assert table.status().characters["Malvo"].owed is None


def test_not_while_an_action_is_announced_nor_for_another_nor_twice(given):
    table = given(f"{BRAWL}\nact Rats --at Bo\nassign Ada melee 9s --at Rats\nresolve")
    table.refuses("concede Rats", "G17")
    table.play("apply")
    table.refuses("concede Bo --as Ada", error=Forbidden)
    table.refuses("concede Rats --as Ada", error=Forbidden)
    table.play("concede Rats\nexpect queue []")
    table.refuses("concede Rats", "G42")


def test_one_who_comes_back_draws_afresh_and_an_undo_restores_all(given):
    table = given(f"{BRAWL}\nassign Ada melee 9s --at Malvo")
    before = table.status()
    table.play("concede Ada\nundo")
    assert (table.status().characters, table.status().queue) == (before.characters, before.queue)
    table.play("concede Ada\njoin Ada --late --reason 'thought again'\ndeal Ada 1s 2s 3s 4s")
    assert table.status().characters["Ada"].hand == ["1s", "2s", "3s", "4s"]
