import pytest

from journal.rules.godwar import events as e
from journal.rules.godwar.values import Power


def test_an_activated_face_card_is_worth_nothing_but_is_still_a_card(dealt):
    table = dealt("character set Bo --armor 9", Ada="ks 2s 1s 3s", Bo="10c 9c")
    ada = table.id("Ada")
    table.play("assign Ada melee ks 2s 1s --at Bo\nassign Bo craft 10c 9c")
    assert table.when('power Ada ks --facet "Ignore armour"') == [
        e.PowerUsed(ada, Power("ks", facet="ignore-armor"), 9)
    ]
    table.refuses("assign Ada melee 3s", rule="G11")
    for line in ("withdraw Ada ks", "defend Ada dodge ks", "power Ada ks --facet move"):
        table.refuses(line, rule="G35")
    table.play("resolve --apply\nexpect characters.Bo.health 11")


def test_an_activated_card_is_discarded_with_its_cancelled_action(dealt):
    table = dealt(Ada="ks 2s", Bo="")
    table.play("assign Ada melee ks 2s --at Bo\npower Ada ks --facet move\ndamage Bo 99")
    ada = table.status().characters["Ada"]
    assert (ada.hand, ada.discards) == (["2s"], ["ks"])


def test_a_facet_needs_a_face_card_on_an_own_action_not_yet_applied(dealt):
    table = dealt(Ada="ks qs ns ps 2s", Bo="1c")
    table.play("""
        assign Bo craft 1c
        assist Ada Bo qs
        defend Ada dodge ns
        assign Ada melee ps 2s --vs 1
    """)
    for card in ("ks", "qs", "ns", "2s"):
        table.refuses(f"power Ada {card} --facet move", rule="G35")
    table.play("resolve --apply")
    table.refuses("power Ada ps --facet move", rule="G35")


def test_the_fool_lifts_the_cap_and_is_worth_fifteen_past_the_rating(dealt):
    table = dealt(Ada="fool 1s 2s 3s")
    table.play("""
        assign Ada magic fool 1s
        expect queue.0.result 6
        defend Ada magic 2s 3s
        expect queue.0.result 16
    """)
    for line in ("withdraw Ada fool", "defend Ada dodge fool"):
        table.refuses(line, rule="G36")
    table.play("defend Ada magic fool\nexpect characters.Ada.defense.magic 20")
    table.play("withdraw Ada fool 2s\nexpect characters.Ada.defense.magic 3")


def test_the_fool_may_leave_for_an_offset_at_its_plain_value(dealt):
    dealt(Ada="fool 1s 2s 3s").play("""
        assign Ada magic fool 1s 2s 3s
        damage Ada 18
        offset Ada fool
        expect characters.Ada.offset.health 5
        expect queue.0.result 6
    """)


@pytest.mark.parametrize(("ability", "worth"), [("magic", 15), ("knowledge", 15), ("craft", 5)])
def test_the_magician_is_worth_fifteen_on_a_knowledge_or_magic_action(dealt, ability, worth):
    dealt("character set Ada knowledge=1", Ada="magician").play(f"""
        assign Ada {ability} magician
        expect queue.0.result {worth}
        defend Ada {ability} magician
        expect characters.Ada.defense.{ability} 5
    """)


def test_the_magician_redraws_the_hand_and_heals_even_the_reeling(dealt):
    table = dealt(Ada="magician 1s 2s")
    ada = table.id("Ada")
    table.play("defend Ada dodge 2s\ndamage Ada 15 --mental")
    table.refuses("power Ada magician", rule="G37")
    table.refuses("power Ada magician --draw 9c", rule="G37")
    assert table.when("power Ada magician --draw 9c --draw 8c") == [
        e.PowerUsed(ada, Power("magician")),
        e.CardsDiscarded(ada, ("1s",)),
        e.CardsDealt(ada, ("9c", "8c"), physical=True),
        e.Healed(ada, "stability", 10),
        e.TrackChanged(ada, "stability", -1, 9),
        e.ConditionChanged(ada, "standing", "reeling"),
    ]


def test_the_journal_redraws_for_a_digital_deck(dealt):
    table = dealt(Ada="magician 1s 2s")
    table.play("character set Ada --digital\npower Ada magician")
    ada = table.status().characters["Ada"]
    assert (len(ada.hand), ada.discards) == (3, ["1s", "2s", "magician"])


def test_the_priestess_shows_each_living_player_character_their_next_cards(dealt):
    setup = """
        character set Ada --destiny 3
        character add Bo --digital --effort 2
        character add Foe --digital --npc
        character add Late --digital
        damage Late 99
    """
    table = dealt(setup, Ada="priestess")
    ada, bo = table.id("Ada"), table.id("Bo")
    events = table.when("power Ada priestess")
    peek = table.status().characters["Bo"].peek
    assert events == [
        e.PowerUsed(ada, Power("priestess")),
        e.PeekGranted((ada, bo), 3),
        e.CardsPeeked(bo, tuple(peek)),
    ]
    table.play("end-round\ndeal")
    after = table.status().characters["Bo"]
    assert (after.hand, after.peek, len(peek)) == (peek[:2], peek[2:], 3)


@pytest.mark.parametrize(
    ("power", "worth"), [("priestess", 15), ("tower --effect ruin", 0), ("tower --value 12", 12)]
)
def test_an_activated_major_is_worth_what_its_power_says(dealt, power, worth):
    card = power.split()[0]
    dealt(Ada=card).play(f"""
        assign Ada interaction {card} --vs 1
        resolve
        expect announced.result 5
        power Ada {power}
        expect announced.result {worth}
    """)


def test_another_major_records_only_what_the_table_agreed(dealt):
    table = dealt(Ada="tower")
    table.refuses("power Ada tower", rule="G39")
    table.refuses("power Ada tower --value 9", rule="G39")
    assert table.when("power Ada tower --effect ruin") == [
        e.PowerUsed(table.id("Ada"), Power("tower", effect="ruin"))
    ]
    assert table.status().characters["Ada"].discards == ["tower"]
