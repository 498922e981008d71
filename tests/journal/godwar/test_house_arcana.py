"""The table's own meanings for the majors (G43)."""

import pytest

from journal import Forbidden, Unusable
from journal.rules.godwar.cards import UNPUBLISHED
from tests.harness import ROOT

HOUSE = """
    init House
    rule decks physical
    character add Ada melee=2 magic=2 toughness=4 willpower=4 --effort 4
    character add Bo toughness=8 --effort 1 --armor 3
    arcana set "The Tower" "Walls fall" --value 12 --on mel --facet "ignore armour"
    arcana set star "Hope" --heal 6 --mental --draw 2
    arcana set moon "Mist rises"
    damage Ada 10 --mental
"""
DEALT = f"{HOUSE}\ndeal Ada tower star moon 2c\ndeal Bo 1c"


@pytest.mark.parametrize(
    ("power", "health"),
    [("", 36), ("power Ada tower", 26), ("power Ada tower --value 20", 21)],
    ids=["a plain 5", "its value and facet", "replaced, facet and all"],
)
def test_on_an_action(given, power, health):
    table = given(f"{DEALT}\nassign Ada melee tower --at Bo\n{power}\nresolve --apply")
    assert table.status().characters["Bo"].health == health


def test_only_in_its_abilities_unless_it_is_replaced_and_the_log_says_so(given, shell):
    table = given(f"{DEALT}\nassign Ada magic tower moon --vs 3", "campaign.journal")
    assert "only in Melee" in table.refuses("power Ada tower", "G43")
    assert "in place of its house meaning" in shell("power Ada tower --effect Thunder").out
    assert "the Moon (Mist rises); it is now worth 0" in shell("power Ada moon").out
    assert table.status().arcana["tower"].text == "Walls fall"


def test_from_the_hand_it_heals_and_draws_from_a_real_deck(given):
    table = given(DEALT)
    assert "draws 2 from the real deck" in table.refuses("power Ada star", "G43")
    table.refuses("power Ada star --draw 3s", "G43")
    table.refuses("power Ada moon --draw 3s", "G43")
    table.play("power Ada star --draw 3s --draw 4s --as Ada")
    ada = table.status().characters["Ada"]
    assert (ada.hand, ada.discards, ada.stability) == (
        ["tower", "moon", "2c", "3s", "4s"],
        ["star"],
        20,
    )
    assert table.status("Bo").characters["Ada"].hand is None


def test_a_digital_deck_draws_by_itself_and_its_player_cannot_take_that_back(given):
    table = given(f"{DEALT}\ncharacter set Ada --digital\npower Ada star --as Ada")
    assert len(table.status().characters["Ada"].hand) == 5
    table.refuses("undo --as Ada")


def test_replaced_from_the_hand_it_neither_heals_nor_draws(given):
    ada = given(f"{DEALT}\npower Ada star --effect 'A light'").status().characters["Ada"]
    assert (len(ada.hand), ada.stability) == (3, 14)


def test_only_the_gm_sets_one_between_rounds_for_one_of_the_nineteen(given):
    table = given(HOUSE)
    for card in ("fool", "magician", "priestess", "qc", "'sun moon'"):
        table.refuses(f"arcana set {card} Something", "G43")
    table.refuses("arcana set sun ' '")
    table.refuses("arcana set sun Warm --mental", error=Unusable)
    table.refuses("arcana set sun Warm --as Ada", error=Forbidden)
    table.refuses("arcana unset sun", "G43")
    table.play("arcana unset moon\ndeal Ada tower star moon 2c")
    table.refuses("arcana set sun Warm", "G43")
    table.refuses("arcana unset star", "G43")
    table.refuses("power Ada moon", "G39")


def test_everyone_reads_them_and_sees_those_that_they_hold(given, shell):
    given(DEALT, "campaign.journal")
    listed = " ".join(shell("arcana list --as Bo").out.split())
    assert "The Tower: Walls fall. Activated in Melee, it counts 12 and ignores armor." in listed
    assert "The Star: Hope. From the hand, it heals 6 stability and draws 2 cards." in listed
    assert shell("arcana list --json").json["tower"]["on"] == ["melee"]
    assert "Walls fall" in shell("hands --as Ada").out
    assert "Walls fall" not in shell("status --as Bo").out


def test_the_example_gives_all_nineteen_a_meaning(given):
    script = (ROOT / "examples/house-arcana.play").read_text("utf-8")
    assert tuple(given(f"init Ours\n{script}").status().arcana) == UNPUBLISHED
