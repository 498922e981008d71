"""A recap tells play as it was put right, in order, and leaves out nothing that changed someone."""

import re

import pytest

import projections
from projections.recaps import formats
from tests.projections.test_recap import DUEL, story
from tests.projections.test_telling import BLOW, with_minions

SPAR = """
    init Spar --system gamecraft
    character add Ana melee=4 --pool finesse=3
    character add Bram melee=1 athletics=5 --pool finesse=1
    attack Ana melee --at Bram
    defend Bram melee
    roll 3 0 --inflict hard
"""
FOE_SPAR = SPAR.replace("add Bram", "add Bram --npc")
TASK = (
    DUEL + "task add Rite --vs 5 --goal 20\nassign Ada melee 9s 8c --task Rite\nresolve --apply\n"
)


def correct(table, *lines):
    """Give commands that correct the latest entry."""
    wrong = len(table.campaign)
    table.play("\n".join(f"{line} --corrects {wrong}" for line in lines))


def test_a_rest_names_those_who_rested(given):
    table = given(DUEL + "damage Ada 3\ndamage Orc 2\nend-round\nrest Orc")
    assert story(table.campaign).endswith(" Orc rests.")
    table.play("rest --time 2d")
    assert story(table.campaign).endswith(" Ada rests for two days, and is well again.")


@pytest.mark.parametrize(
    ("lines", "damage"), [(["heal Ada 4"], 5), (["damage Ada 2"], 11), (["heal Ada 4"] * 2, 1)]
)
def test_corrected_damage_is_told_and_counted_at_its_new_figure(given, lines, damage):
    table = given(DUEL + BLOW)
    correct(table, *lines)
    assert story(table.campaign) == f"Orc hits Ada for {damage} damage."
    assert projections.recap(table.campaign).characters["Ada"]["damage_taken"] == damage


def test_an_action_can_be_corrected_by_the_entry_that_announced_it(given):
    table = given(DUEL + "assign Orc melee 4s 3c --at Ada\nresolve")
    table.play(f"apply\nheal Ada 4 --corrects {len(table.campaign)}")
    assert story(table.campaign) == "Orc hits Ada for 5 damage."


@pytest.mark.parametrize("between", ["session end", "session end\nsession start"])
def test_a_correction_after_the_evening_reaches_its_recap_and_is_no_healing(given, between):
    table = given(DUEL + BLOW)
    table.play(f"end-round\n{between}\nheal Ada 4 --corrects {len(table.campaign)}")
    table.play("scene Camp\nnote Dawn\ndeal")
    assert story(table.campaign, session=1) == "Orc hits Ada for 5 damage."
    assert "was corrected later" in projections.recap(table.campaign, session=1).record[-1]
    assert story(table.campaign, session=2) == "Dawn"


def test_a_death_that_was_a_slip_is_not_told(given):
    table = given(DUEL + "damage Ada 60")
    correct(table, "heal Ada 54 --revive --reason typo")
    assert story(table.campaign) == "Ada takes 6 damage."


def test_a_fall_that_a_correction_brings_is_told_with_the_blow(given):
    table = given(DUEL + "damage Ada 6")
    correct(table, "damage Ada 54")
    assert story(table.campaign) == "Ada takes 60 damage, and dies."


def test_minions_who_fell_by_a_slip_did_not_fall(given):
    table = given(with_minions(2) + "damage Pack/1 9")
    correct(table, "heal Pack/1 7 --revive --reason typo")
    assert story(table.campaign) == "The Pack takes 2 damage."


def test_an_overruled_wound_is_told_as_the_gm_left_it(given):
    table = given(SPAR + "wound Bram melee=3")
    assert "out of the fight" in story(table.campaign)
    table.play("overrule Bram athletics=3 --reason legs")
    assert story(table.campaign) == "Ana goes for Bram, who takes 3 hard damage."
    table.play("overrule Bram melee=3 --reason arms")
    assert story(table.campaign).count("out of the fight") == 1


def test_a_wound_corrected_in_secret_is_told_without_a_figure(given):
    table = given(FOE_SPAR + "wound Bram athletics=3")
    correct(table, "heal Bram athletics=2")
    assert story(table.campaign, secrets=True) == "Ana goes for Bram, who takes 1 hard damage."
    assert story(table.campaign) == "Ana goes for Bram, who is wounded."
    assert "not counted" in projections.recap(table.campaign).figures.footnote


def test_whoever_went_down_gets_up_before_they_act(given):
    table = given(DUEL + "assign Orc melee 4s --vs 1\nresolve --apply\ndamage Orc 13\nend-round")
    table.play("deal Ada 9c 8s 2w\ndeal Orc 10s 9p\noffset Orc 9p")
    table.play("assign Orc melee 10s --at Ada\nresolve --apply")
    assert re.search(
        "Orc takes 13 damage, and goes down. Orc is back on .* Orc hits", story(table.campaign)
    )


def test_nobody_is_named_in_a_fight_before_they_are_revealed(given):
    table = given(DUEL + "character add Troll --npc --hidden --effort 1 melee=1 toughness=4")
    table.play(f"assign Ada melee 2p --at Orc\n{BLOW}resolve --apply\nend-round\nreveal Troll")
    table.play("deal Ada 9c 8s 2w\ndeal Orc 10s 9p\ndeal Troll 5w")
    table.play("assign Troll melee 5w --at Ada\nresolve --apply")
    told = story(table.campaign)
    assert told.index("Troll") == told.index("Troll appears")


def test_cards_stand_beside_the_sentence_that_names_them(given):
    table = given(DUEL.replace("2p", "tower") + BLOW + 'power Ada tower --effect "it falls"')
    passages = projections.recap(table.campaign).chapters[0].scenes[-1].passages
    assert [(p.text, [face.code for face in p.cards]) for p in passages] == [
        ("Orc hits Ada for 9 damage.", []),
        ("Ada plays the Tower: it falls.", ["tower"]),
    ]


def test_healing_is_told_at_what_came_back(given):
    table = given(DUEL + 'damage Ada 3\nheal Ada 9 --reason "a draught"\nheal Ada 1')
    assert story(table.campaign) == "Ada takes 3 damage. Ada recovers 3 health: a draught."


def test_a_task_that_a_new_goal_finishes_or_reopens_is_told(given):
    table = given(TASK + "end-round\ntask set Rite --goal 30")
    assert story(table.campaign) == "Ada makes headway with “Rite”, but there is more to do."
    table.play("session end\nsession start\ntask set Rite --goal 10\ntask set Rite --goal 15")
    assert story(table.campaign) == (
        "The work done on “Rite” turns out to be enough, and it is finished. "
        "There is more to do on “Rite” after all."
    )


def test_figures_that_say_nothing_are_left_out(given):
    table = given(TASK)
    recap = projections.recap(table.campaign)
    assert recap.figures.columns == ["", "Successes", "Best margin", "Luck"]
    assert recap.characters["Ada"]["damage_dealt"] == 0
    assert projections.recap(given(DUEL + "note Talk").campaign).figures.rows == []


def test_no_track_is_told_below_zero(given):
    table = given(DUEL + "damage Ada 20\noffset Ada")
    assert projections.recap(table.campaign).standing[0] == (
        "Ada is badly hurt, with no health left, and stays up only by spending cards."
    )


def test_the_fold_names_its_cards(given):
    table = given(DUEL + "assign Orc melee 4s 3c --at Ada\nresolve\ndefend Ada dodge 8c 2p\napply")
    fold = formats.rendered(projections.recap(table.campaign), "html").partition("<details>")[2]
    assert "the Eight of Cups and the Two of Pentacles" in fold
    assert not re.search(r"\b(8c|2p)\b", fold)


def test_the_chronicle_reads_no_more_statuses_as_it_grows(given, monkeypatch):
    table = given(DUEL + BLOW + "end-round")
    status, asked, counts = type(table.campaign).status, [], []
    monkeypatch.setattr(
        type(table.campaign), "status", lambda *args: asked.append(1) or status(*args)
    )
    for number in range(3):
        table.play(f"session start\ncopy Orc Foe{number}\nscene Yard Foe{number}")
        table.play(f"deal Foe{number} 4s 3c\ndamage Foe{number} 99\nend-round\nretire Foe{number}")
        asked.clear()
        projections.recap(table.campaign, all=True)
        counts.append(len(asked))
    assert counts == [2, 2, 2]


def test_a_fall_after_the_foe_has_given_up_is_not_the_fights_ending(given):
    table = given(DUEL + BLOW + "end-round\ndeal Ada 9c 8s 2w\ndeal Orc 2s 1c")
    table.play("assign Orc melee 2s --at Ada\nresolve --apply\nconcede Orc\ndamage Ada 99")
    assert story(table.campaign).endswith("Orc gives up the fight. Ada takes 99 damage, and dies.")
