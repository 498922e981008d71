"""A recap's sentences and facts at the edges of play."""

import pytest

import projections
from tests.projections.test_recap import DUEL, story

BLOW = "assign Orc melee 4s 3c --at Ada\nresolve --apply\n"
BOUTS = """
    init Bouts --system gamecraft
    character add Ana melee=4 --pool finesse=3
    character add Bram melee=4 --pool finesse=1
"""
ATTACK = 'attack Ana melee --at Bram --because "she lunges"\ndefend Bram melee --spend finesse=1\n'
WOUND = "roll 1 0 --inflict hard\nwound Bram melee=1\n"


def with_minions(count):
    group = f"minions add Pack --destiny 1 --result 5 --health 3 --count {count}"
    return DUEL.replace("scene Bridge", f"{group}\nscene Bridge")


def test_a_sentence_has_a_capital_and_one_stop_whatever_was_typed(given):
    table = given(DUEL.replace("2p", "tower") + BLOW)
    table.play('power Ada tower --effect "does it fall?"\nrename Orc "the orc"\nrename Ada ada')
    told = story(table.campaign)
    assert told.startswith("The orc hits ada for 9 damage. Ada plays the Tower")
    assert told.endswith("does it fall?")
    assert projections.recap(table.campaign).standing[0].startswith("Ada is badly hurt")


def test_a_retired_foe_is_still_a_foe(given):
    table = given(
        DUEL + "assign Ada melee 2p --at Orc\n" + BLOW + "resolve --apply\nend-round\nretire Orc"
    )
    assert story(table.campaign).startswith("Ada takes on Orc")


@pytest.mark.parametrize(
    ("count", "end"), [(1, "Ada brings down the Pack."), (2, "Ada brings down both of the Pack.")]
)
def test_a_small_group_falls_in_the_right_number(given, count, end):
    table = given(with_minions(count) + "assign Ada melee 9s 8c --at Pack\nresolve --apply")
    assert story(table.campaign).endswith(end)


def test_a_group_is_counted_once_it_has_lost_someone(given):
    table = given(with_minions(3))
    assert "Pack" not in str(projections.recap(table.campaign).standing)
    table.play("damage Pack/1 9")
    assert "The Pack has 2 of 3 still up." in projections.recap(table.campaign).standing


def test_the_gms_damage_and_the_fall_from_it_are_one_sentence(given):
    table = given(with_minions(1) + "damage Orc 99 --reason rockfall\ndamage Pack 5")
    assert story(table.campaign) == (
        "Orc takes 99 damage, and dies: rockfall. The Pack takes 5 damage, and falls."
    )


def test_a_dead_foe_is_left_behind_with_the_scene(given):
    table = given(DUEL + "damage Orc 99\nend-round")
    assert "Orc is dead." in projections.recap(table.campaign).standing
    table.play("scene Road Ada")
    assert projections.recap(table.campaign).standing == []


def test_the_same_try_with_the_same_end_is_told_once(given):
    table = given(DUEL + "assign Ada melee 9s --vs 1\nassign Ada melee 8c --vs 1")
    table.play("resolve --apply\nresolve --apply")
    assert story(table.campaign).count("Ada tries Melee") == 1


def test_a_round_carried_over_is_told_after_the_notes_between_and_is_charted(given):
    table = given(DUEL + "assign Orc melee 4s 3c --at Ada\nsession end\nsession start")
    table.play("note meanwhile\nresolve --apply\nend-round")
    assert story(table.campaign).startswith("meanwhile Ada takes 9 damage")
    (chart,) = projections.recap(table.campaign).chapters[0].charts
    assert chart.series == {"Ada": [16, 7]}


def test_an_evening_that_was_rewound_is_not_called_quiet(given):
    table = given(DUEL + "end-round\nsession end\ndeal\ndeal Ada 9s 8c 2p\ndeal Orc 4s 3c")
    table.play("end-round\nsession end\nsession start\nrewind --to 8")
    told = story(table.campaign, session=2)
    assert told == "What was played that evening has since been set aside."


def test_undos_that_were_all_redone_are_not_on_the_record(given):
    table = given(DUEL + BLOW + "note oops\nundo\nundo\nredo\nredo")
    table.play("end-round\ndeal\ndeal Ada 9s 8c 2p\ndeal Orc 4s 3c\nundo\nundo\nredo\nredo")
    assert "undone" not in str(projections.recap(table.campaign).record)


def test_luck_says_when_some_hands_were_not_seen(given):
    gm = given(DUEL + BLOW).campaign
    assert "face up" in projections.recap(gm.seen_by("Ada")).figures.footnote
    assert "face up" not in projections.recap(gm, secrets=True).figures.footnote


def test_of_many_falls_the_first_and_the_last_are_told(given):
    told = story(given(BOUTS + "end-round\nrefresh\n".join([ATTACK + WOUND] * 4)).campaign)
    assert told.count("out of the fight") == 2
    assert told.endswith(
        "Bram is out of the fight for the fourth time. After four rounds, Ana has beaten Bram."
    )


def test_an_exchange_left_open_is_told_in_the_session_that_ends_it(given):
    table = given(BOUTS + ATTACK + "session end\nsession start\n" + WOUND)
    assert "1 hard damage" in story(table.campaign, session=2)
    assert "damage" not in story(table.campaign, session=1)
