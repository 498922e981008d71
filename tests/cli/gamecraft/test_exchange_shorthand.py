"""Gamecraft at the prompt."""

import pytest

from cli.gamecraft import shorthand
from cli.interpreter import Interpreter
from cli.words import split_line
from journal import Unusable
from tests.harness import installed

STEPS = ("attack Ana melee --at Bram", "defend Bram melee", "roll 3 0", "inflict hard")


def advance(table, steps):
    """Play on until so many of the steps are done."""
    verbs = [step.split()[0] for step in STEPS] + ["wound"]
    for line in STEPS[verbs.index(table.status().due) : steps]:
        table.play(line)


def meaning(table, line):
    (words,), _ = shorthand.expand(split_line(line), table.status(), None, False)
    return " ".join(words)


def test_the_awaited_step_says_what_a_line_means(table):
    for done, line, command in [
        (0, "ana mel @br pow=1 +sab", "attack Ana mel --at br --spend pow=1 --with sab"),
        (0, "ana mel --at br --because a=b", "attack Ana mel --at br --because a=b"),
        (1, "ath fin=1", "defend Bram ath --spend fin=1"),
        (1, "b ath", "defend Bram ath"),
        (1, "ath --because @home", "defend Bram ath --because @home"),
        (1, "ana ath", "defend ana ath"),
        (1, "ana mel @br", "attack Ana mel --at br"),
        (2, "5 2", "roll 5 2"),
        (2, "5 2 HARD", "roll 5 2 --inflict hard"),
        (2, "5 2 --inflict soft", "roll 5 2 --inflict soft"),
        (2, "s", "roll --inflict soft"),
        (3, "h", "inflict hard"),
        (3, "ana Soft", "inflict soft"),
        (3, "ath=1 mel=1", "inflict penalty ath=1 mel=1"),
        (3, "penalty ath=2", "inflict penalty ath=2"),
        (4, "ath=3 /pow=1", "wound Bram ath=3 --overflow pow=1"),
        (4, "bram mel=3", "wound Bram mel=3"),
    ]:
        advance(table, done)
        assert meaning(table, line) == command


def test_a_defender_whose_name_begins_like_a_skill(table):
    table.play("attack Ana melee --at Athos")
    assert meaning(table, "ath fin=1") == "defend Athos ath --spend fin=1"
    assert meaning(table, "ath ath") == "defend Athos ath"
    table.play("defend Athos melee\nroll 1 0 --inflict hard")
    assert meaning(table, "ath mel=1") == "wound Athos mel=1"


def test_a_line_that_does_not_fit_is_shown_one_that_would(table):
    for done, line, example in [
        (0, "ana", "Ana melee @TARGET"),
        (0, "ana mel", "Ana melee @TARGET"),
        (0, "ana @br", "Ana melee @TARGET"),
        (2, "mel=3", "5 2"),
        (3, "ouch", "athletics=2"),
    ]:
        advance(table, done)
        with pytest.raises(Unusable, match=example):
            meaning(table, line)


def test_tab_offers_what_can_come_next(table):
    for done, before, typed, offered in [
        (0, "ana ", "me", ["melee"]),
        (0, "ana mel ", "@b", ["@Bram"]),
        (0, "ana mel @br ", "+", ["+sabre"]),
        (0, "ana mel @br ", "p", ["power="]),
        (1, "bram ", "me", ["melee"]),
        (1, "mel ", "f", ["finesse="]),
        (2, "5 2 ", "", ["hard", "soft"]),
        (4, "mel=4 ", "/p", ["/power="]),
    ]:
        advance(table, done)
        assert Interpreter(table.context).completions(before, typed) == offered


@pytest.mark.parametrize(
    ("dice", "viewer", "rolls"), [("house", "gm", 1), ("table", "gm", 0), ("house", "Ana", 0)]
)
def test_enter_rolls_only_for_the_gm_of_a_table_with_the_house_roller(table, dice, viewer, rolls):
    last = table.play("\n".join((f"rule dice {dice}", *STEPS[:2])))[-1]
    shorthand.on_enter(table.campaign.seen_by(viewer))
    assert len(table.campaign) == last + rolls


def test_the_glance_shows_penalty_dice_even_on_a_skill_without_ranks(table):
    table.play("\n".join((*STEPS[:3], "inflict penalty melee=1 academia=1")))
    assert shorthand.glance(table.status())[1].text == (
        "Bram: Finesse 3/3, Power 1/1 | Academia 0 (-1), Athletics 2, Melee 3 (-1)"
    )


def test_an_exchange_is_played_through_a_pipe(table, tmp_path):
    lines = "ana mel @br +sabre; ath fin=1; 4 1 hard\nmel=1\nmel=3 ath=2\n"
    done = installed("play", cwd=tmp_path, input=lines)
    assert "put 4 more on the skills" in done.out + done.err
    skills = table.status().characters["Bram"].skills
    assert (done.code, skills["melee"].hard, skills["athletics"].hard) == (0, 3, 2)
