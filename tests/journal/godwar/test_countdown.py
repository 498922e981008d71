import pytest

from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK, plain_value
from journal.rules.shared.events import RoundEnded


@pytest.fixture
def table(dealt):
    """Ada is incapacitated, and no hand of one card can lift her."""
    table = dealt(Ada="9s")
    table.play("damage Ada 30")
    return table


def test_the_first_draw_is_safe_and_a_card_below_the_count_is_fatal(table):
    ada = table.id("Ada")
    assert table.when("end-round --draw Ada=1s") == [
        RoundEnded(1),
        e.OddsReckoned(ada, 77, 77),
        e.DeathDrawn(ada, "1s", 1, survived=True),
    ]
    table.play("deal Ada 9c\nend-round --draw Ada=2s\ndeal Ada 9w")
    # Of the 73 cards left, three aces and three twos are below 3.
    assert table.when("end-round --draw Ada=2c") == [
        RoundEnded(3),
        e.OddsReckoned(ada, 67, 73),
        e.DeathDrawn(ada, "2c", 3, survived=False),
        e.ConditionChanged(ada, "dead", "incapacitated", 3, "draw"),
    ]


def test_the_eleventh_draw_is_fatal(table):
    table.play("end-round --draw Ada=10s\ndeal Ada 9s\n" * 10)
    table.play("expect characters.Ada.condition incapacitated\nend-round --draw Ada=10s")
    table.play("expect characters.Ada.condition dead")


def test_a_physical_death_draw_is_entered_once_and_is_one_card(table):
    assert "Ada drew: `end-round --draw NAME=CARD`" in table.refuses("end-round", rule="G25")
    table.refuses("end-round --draw Ada=1s --draw Ada=2s", rule="G25")
    table.refuses("end-round --draw Ada=1s,2s", rule="G25")


def test_standing_again_resets_the_count_and_reeling_does_not(table):
    table.play("""
        end-round --draw Ada=1s
        heal Ada 10
        deal Ada 8s
        expect characters.Ada.condition reeling
        expect characters.Ada.rounds_incapacitated 1
        offset Ada
        expect characters.Ada.rounds_incapacitated 0
    """)
    table.refuses("end-round --draw Ada=2s", rule="G25")


def test_one_who_was_not_dealt_in_does_not_draw(table):
    table.play("end-round --draw Ada=1s\ncharacter add Bo --digital\ndeal --only Bo")
    assert table.when("end-round") == [RoundEnded(2)]


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_count_the_cards_that_are_left_in_the_pile(given, seed):
    table = given(f"""
        init T --seed {seed}
        character add Ada toughness=9 --effort 3
        damage Ada 90
    """)
    left = set(DECK)
    while table.status().characters["Ada"].condition != "dead":
        table.play("deal")
        ada = table.status().characters["Ada"]
        left -= set(ada.hand)
        good = sum(plain_value(card) >= ada.rounds_incapacitated + 1 for card in left)
        assert (ada.countdown.good, ada.countdown.of) == (good, len(left))
        left -= {event.card for event in table.when("end-round") if isinstance(event, e.DeathDrawn)}


def test_a_card_that_was_peeked_at_leaves_no_odds(dealt):
    table = dealt("character add Bo toughness=9 --digital --effort 0", Ada="priestess")
    table.play("damage Bo 50\npower Ada priestess")
    bo = table.status().characters["Bo"]
    assert (bo.countdown.good, bo.countdown.of) == (1, 1)
    assert e.DeathDrawn(bo.id, bo.peek[0], 1, survived=True) in table.when("end-round")
