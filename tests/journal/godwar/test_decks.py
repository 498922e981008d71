from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK
from journal.rules.shared.events import RoundOpened, SceneStarted


def hand(table, name="Ada"):
    return table.status().characters[name].hand


def test_each_character_draws_from_a_deck_of_their_own(dealt):
    table = dealt(Ada="9s", Bo="9s")
    assert (hand(table), hand(table, "Bo")) == (["9s"], ["9s"])


def test_the_discards_make_a_new_pile_only_when_the_old_one_runs_out(given):
    table, seen = given("init T\ncharacter add Ada --effort 30"), []
    for _ in range(2):
        table.play("deal")
        seen += hand(table)
        table.play("end-round")
    assert len(set(seen)) == 60
    assert e.DeckShuffled(table.id("Ada"), "empty") in table.when("deal")
    assert sorted(seen + hand(table)[:18]) == sorted(DECK)
    assert len(set(hand(table))) == 30
    assert table.status().characters["Ada"].discards == []


def test_cards_in_play_stay_out_of_a_reshuffle(given):
    table = given("init T\ncharacter add Ada --effort 30\ndeal")
    kept = hand(table)[0]
    table.play(f"sustain Ada Ward {kept}")
    for _ in range(6):
        table.play("end-round\ndeal")
        assert len(hand(table)) == 29
        assert kept not in hand(table)


def test_undo_deals_the_same_hand_and_the_gms_shuffle_a_fresh_one(given):
    table = given("init T --seed 1\ncharacter add Ada --effort 9\ndeal")
    first = hand(table)
    table.play("undo\ndeal")
    assert hand(table) == first
    table.play("undo\nshuffle Ada\ndeal")
    assert hand(table) != first


def test_entering_a_hand_opens_the_round_first(given):
    table = given("init T\ncharacter add Ada --effort 2 --physical")
    ada = table.id("Ada")
    assert table.when('deal Ada "Seven of Coins" fool') == [
        SceneStarted(1),
        RoundOpened(1),
        e.HandOwed(ada, 2),
        e.HandDealt(ada, 2),
        e.CardsDealt(ada, ("7p", "fool"), physical=True),
    ]
    table.refuses("deal Ada 1s 2s", rule="G9")
    table.refuses("deal", rule="G9")


def test_a_physical_card_that_is_in_play_or_typed_twice_is_refused(dealt):
    table = dealt(Ada="9s 8s 7s")
    table.play("sustain Ada Ward 9s\nend-round")
    table.refuses("deal Ada 9s 1c", rule="G4")
    table.refuses("deal Ada 1c 1c", rule="G4")
    table.refuses("deal Ada 1c 2c 3c", rule="G9")


def test_a_physical_card_from_the_discards_means_a_reshuffle(dealt):
    table = dealt(Ada="9s 8s")
    table.play("end-round\ndeal")
    ada = table.id("Ada")
    assert table.when("deal Ada 9s 1c") == [
        e.DeckShuffled(ada, "player"),
        e.HandDealt(ada, 2),
        e.CardsDealt(ada, ("9s", "1c"), physical=True),
    ]


def test_a_digital_hand_cannot_be_typed(given):
    given("init T\ncharacter add Ada --effort 1").refuses("deal Ada 9s", rule="G4")


def test_nothing_resolves_until_every_living_hand_is_entered(given):
    table = given("""
        init T
        rule decks physical
        character add Ada craft=1 --effort 1
        character add Bo --effort 1
        character add Cy --effort 0
        deal Ada 9s
        assign Ada craft 9s --vs 5
        character set Bo --effort 4
        expect characters.Bo.owed 1
        expect waiting_for '["Bo"]'
    """)
    table.refuses("resolve", rule="G9")
    table.refuses("defend Bo dodge 1s", rule="G9")
    table.play("damage Bo 11\nresolve\nexpect announced.margin 4")


def test_only_the_scenes_cast_draws_acts_or_is_aimed_at(dealt):
    table = dealt("character add Cy --digital\nscene Duel Ada", Ada="9s")
    assert hand(table, "Cy") == []
    table.refuses("assign Ada melee 9s --at Cy", rule="G9")
    table.refuses("defend Cy dodge 9s", rule="G9")


def test_a_quick_check_deals_to_some_of_the_cast(given):
    table = given("init T\ncharacter add Ada\ncharacter add Bo\ndeal --only Ada")
    assert (len(hand(table)), hand(table, "Bo")) == (5, [])
    table.refuses("defend Bo dodge 9s", rule="G9")


def test_the_end_of_a_round_discards_all_but_sustaining_cards(dealt):
    table = dealt(Ada="1s 2s 3s 4s")
    table.play("assign Ada craft 1s --vs 0\ndefend Ada dodge 2s\nsustain Ada Ward 3s")
    table.refuses("end-round", rule="G19")
    table.play("resolve")
    table.refuses("end-round", rule="G17")
    table.play("apply\nend-round\nexpect phase idle")
    assert table.status().characters["Ada"].discards == ["1s", "2s", "4s"]
    table.refuses("end-round", rule="G9")
