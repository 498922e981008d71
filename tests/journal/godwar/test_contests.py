"""G40: two opposed actions that name each other are one contest."""

import pytest

import projections

DEBATE = """
    init Debate
    rule decks physical
    rule ties succeed
    character add Oda interaction=4 willpower=2 toughness=1 --effort 4
    character add Con interaction=4 toughness=1 --effort 4
    deal Oda 10s 9s 4c 1c
    deal Con 5s 5c 5w 4p
"""
ODA = "assign Oda interaction 10s 9s --at Con --resist interaction\n"
CON = "assign Con interaction 5s 5c 5w --at Oda --resist interaction\n"


def outcomes(table):
    return [
        (v.verdict.margin, v.verdict.success) for _, v in table.campaign.events("action.applied")
    ]


def test_both_are_announced_together_and_defense_cards_do_not_count(given):
    status = given(DEBATE + ODA + CON + "defend Oda interaction 4c\nresolve").status()
    first, second = status.announced, status.announced.rival
    assert [(a.actor, a.result, a.target) for a in (first, second)] == [
        ("Con", 15, 19),
        ("Oda", 19, 15),
    ]
    assert (status.queue, [(a.name, a.to) for a in status.awaited]) == (
        [],
        [("Oda", "boost"), ("Con", "boost")],
    )


def test_both_may_boost_and_one_apply_settles_both(given):
    table = given(DEBATE + ODA + CON + "resolve\nboost Con 4p\nboost Oda 1c\napply")
    assert outcomes(table) == [(-1, False), (1, True)]
    assert table.status().due == "end-round"
    told = [line.text for line in projections.log(table.campaign)[-1].lines]
    assert [text.split(" at ")[0] for text in told] == ["Con fails", "Oda succeeds"]
    assert projections.recap(table.campaign).characters["Oda"]["successes"] == 1


def test_on_a_tie_both_fail_whatever_the_table_says_of_ties(given):
    assert outcomes(given(DEBATE + ODA + CON + "resolve\nboost Con 4p\napply")) == [(0, False)] * 2


@pytest.mark.parametrize(
    "answer",
    [CON.replace("resist interaction", "resist willpower"), CON.replace("\n", " --vs 3\n")],
)
def test_actions_that_do_not_name_each_other_meet_a_defense(given, answer):
    status = given(DEBATE + ODA + answer + "resolve").status()
    assert (status.announced.rival, len(status.queue)) == (None, 1)


def test_of_several_the_earliest_declared_pair_up(given):
    first = "assign Oda interaction 1c --at Con --resist interaction\n"
    status = given(DEBATE + first + ODA + CON + "resolve").status()
    assert (status.announced.target, [action.result for action in status.queue]) == (1, [19])


def test_when_one_is_cancelled_the_other_meets_a_defense(given):
    other = "assign Con interaction 5s --at Oda --resist interaction\n"
    table = given(DEBATE + ODA + other + "defend Con interaction 5s\nresolve")
    assert (table.status().announced.target, table.status().announced.rival) == (5, None)
