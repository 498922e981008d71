"""How many presses an ordinary round takes, and the forms of light play."""

import pytest

from projections.godwar.card_faces import face
from tests.service.forms import Page

HEROES = {"Ada": "Pat", "Bo": "Kim", "Cy": "Lee", "Di": "Max"}
PARTY = "\n".join(
    [
        "init Count --seed 3\nrule pace auto",
        *(f"character add {name} melee=3 dodge=3 toughness=9" for name in HEROES),
        *(f"seat add {person} --plays {name}" for name, person in HEROES.items()),
        "character add Malvo --npc melee=3 dodge=2 toughness=30 --destiny 6",
        "minions add Cultists --count 4 --destiny 1 --result 5 --health 9 --defense 3",
        "deal\n",
    ]
)


class Counting(Page):
    taps = 0

    def do(self, *steps):
        self.taps += len(steps)
        return super().draw() and super().do(*steps)

    def hand(self):
        """Highest first."""
        (one,) = (c for c in self.campaign.status().characters.values() if c.cards)
        held = sorted((c for c in one.cards if c.place == "hand"), key=lambda c: -c.value)
        return [face(card.card).name for card in held]


def play_a_round(table, first):
    """Gives the pages with their counts, and who was waited for after planning."""
    gm, waits = Counting(table.campaign), []
    pages = {name: Counting(table.campaign.seen_by(name)) for name in HEROES}
    gm.do("Plan for the foes…", "Use this plan")
    for page in pages.values():
        page.do(*page.hand()[1:3], *["Melee", "Malvo"] * first, "Attack Malvo, then Ready")
    while (now := table.status()).awaited:
        (asked,) = now.awaited
        waits.append((asked.to, now.announced.success))
        page = pages[asked.name]
        if asked.to == "boost":
            page.do("Let it stand")
            continue
        page.do(page.hand()[0])
        page.do(
            "Defend, and take the rest"
            if page.button("Defend, and take the rest")
            else "Defend with Dodge"
        )
    gm.do(f"End it and deal round {now.round + 1}")
    return gm, pages, waits


def test_an_ordinary_round_takes_three_presses_of_the_gm_and_six_taps_of_a_player(given):
    table = given(PARTY)
    play_a_round(table, first=True)
    gm, pages, waits = play_a_round(table, first=False)
    assert gm.taps == 3 and table.status().round == 3
    assert 5 <= max(page.taps for page in pages.values()) <= 6
    assert ("defend", True) in waits and set(waits) <= {("defend", True), ("boost", False)}


def test_with_everyone_on_auto_nobody_is_waited_for(given):
    table = given(PARTY + "\n".join(f"orders {name} --defend auto --boost auto" for name in HEROES))
    assert play_a_round(table, first=True)[2] == []


def test_the_gm_plays_on_without_someone_who_then_comes_back(given):
    table = given(PARTY + "act Cultists --at Ada\nready --foes\nready Bo\nready Cy\nready Di")
    gm = Page(table.campaign)
    assert gm.wanted == "Waiting for Ada to plan."
    gm.do("Play on without Ada")
    ada = table.status().characters["Ada"]
    assert ada.health == ada.max_health and ada.defense["dodge"] >= 8
    Page(table.campaign.seen_by("Ada")).do("I am back")
    assert not table.status().characters["Ada"].orders.away


def test_the_strip_says_who_is_awaited_and_why_and_carries_on_after_an_undo(given):
    table = given(PARTY + "act Cultists --at Ada\n" + "\n".join(f"ready {n}" for n in HEROES))
    assert Page(table.campaign.seen_by("Bo")).wanted == "Waiting for the GM to plan for the foes."
    gm = Page(table.campaign).do("The foes are ready")
    assert gm.wanted == "Waiting for Ada to defend against Cultists: 8 against 0."
    table.play("ready Ada\nundo\norders Ada --defend auto")
    assert gm.draw().do("Carry on") and table.status().characters["Ada"].defense


def test_a_player_sets_orders_in_plain_words(given):
    table = given(PARTY)
    ada = Page(table.campaign.seen_by("Ada"))
    ada.do("Standing orders…", "Defend for me, with the cheapest cards that stop the blow.", "Save")
    assert table.status().characters["Ada"].orders.defend == "auto"
    assert len(table.campaign.entry(len(table.campaign)).events) == 1


def test_a_players_dispute_carries_the_forgotten_move_and_the_gm_sees_its_effect_first(given):
    table = given(PARTY + "act Cultists --at Ada --count 1\nresolve\napply")
    blow = len(table.campaign)
    ada = Counting(table.campaign.seen_by("Ada"), f"do=entry&entry={blow}")
    ada.do("A move was forgotten…", ada.hand()[0], "Ask the GM to put it in")
    gm = Page(table.campaign).do("Rule on it…: dispute 1")
    assert "Put in before" in gm.preview and "health" in gm.preview
    gm.do("Give the ruling and put it in")
    one = table.status().characters["Ada"]
    assert one.health == one.max_health


def test_a_check_that_draws_a_hand_is_never_previewed(given):
    table = given(PARTY + "end-round")
    gm = Page(table.campaign).do("Check: Ada", {"Against": 8})
    assert gm.preview == ""
    assert "12 against 8" in gm.fill({"Their total": 12}).preview


@pytest.mark.parametrize("viewer", ["gm", "Ada"])
def test_loot_is_handed_over(given, viewer):
    table = given(PARTY + "gain Ada florins 5")
    page = Page(table.campaign.seen_by(viewer), "do=give&name=Ada")
    page.do({"How many": 2, "To": "Bo"}, "Hand it over")
    assert [table.status().characters[n].possessions for n in ("Ada", "Bo")] == [
        {"florins": 3},
        {"florins": 2},
    ]


def test_gamecraft_has_circumstances_and_falls(given):
    cast = "\n".join(f"character add {n} melee=3 --pool finesse=3" for n in ("Ana", "Bram"))
    table = given(f"init G --system gamecraft\n{cast}\nattack Ana melee --at Bram")
    gm = Page(table.campaign).do("Circumstances…", {"Penalty dice": 2}, "Give the dice")
    assert "2 penalty dice from circumstances" in gm.front.text
    table.play("defend Bram melee\nroll 0 1")
    gm.draw().do("Damage: Ana", {"How much": 2}, "Deal damage")
    assert Page(table.campaign.seen_by("Ana")).wanted == "Spread 2 hard damage over your skills."
