"""A name is found by the start of any of its words, where no name starts that way."""

import pytest

from cli.interpreter import Interpreter

CAST = """init T --seed 1
    character add "Sister Oda" melee=2 toughness=2 --physical
    character add "Old Mary" melee=2 toughness=2 --physical
    character add "Guard 2" --npc toughness=2 --physical
"""


def test_a_later_word_finds_a_name(given):
    table = given(f'{CAST}damage oda 3\nexpect "characters.Sister Oda.health" 11')
    assert table.campaign.seen_by("oda").viewer.characters == (table.id("Sister Oda"),)
    assert "no character" in table.refuses("damage 2 3")


@pytest.mark.parametrize(
    "other", ["character add Odalric\nretire Odalric", "task add Odal --vs 1 --goal 1"]
)
def test_it_does_not_while_any_name_starts_that_way(given, other):
    given(CAST + other).refuses("damage oda 3")


def test_the_start_of_a_name_wins_and_two_later_words_are_a_question(given):
    table = given(f'{CAST}damage o 3\nexpect "characters.Old Mary.health" 11')
    table.play('character add "Brother Odo"')
    assert "Sister Oda or Brother Odo" in table.refuses("damage od 1")


def test_a_hidden_name_does_not_show_by_standing_in_the_way(given):
    given(f"{CAST}character add Odalric --npc --hidden\nnote Hello --to oda --as mary")


def test_an_amendment_keeps_whom_a_later_word_meant(given):
    table = given(CAST)
    [seq] = table.play("character add Bram")
    table.play(f"damage oda 3\namend {seq} 'character add Odalric'")
    assert table.status().characters["Sister Oda"].health == 11


def test_the_prompt_takes_and_completes_it(given):
    table = given(f"{CAST}task add 'The gate' --vs 1 --goal 9\ndeal mary 9s 7c 6w 4p 2s")
    prompt = Interpreter(table.context)
    prompt.handle_line("oda 9s 7c 6w 4p 2s; ma mel 9s @oda; oda mel 7c @gate")
    assert [action.actor for action in table.status().queue] == ["Old Mary", "Sister Oda"]
    assert prompt.completions("damage ", "oda") == ["Sister Oda"]
