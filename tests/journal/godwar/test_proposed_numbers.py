"""A target number that a player gives is only proposed (G15)."""

import pytest

import projections
from cli.interpreter import Interpreter
from journal.rules.shared.offers import offer
from projections.sheets.summaries import waiting
from tests.service.forms import Page

AIMS = ["", "--heal Bo", "--task Lock --hasten"]


@pytest.fixture
def table(dealt):
    return dealt("task add Lock --vs 9 --goal 20", Ada="9s 2c", Bo="3c")


@pytest.mark.parametrize("aim", AIMS)
def test_the_gm_replaces_it(table, aim):
    table.play(f"assign Ada craft 9s {aim} --vs 1 --as Ada\nresolve --vs average")
    told = table.status("Bo").announced
    assert (told.target, told.success, told.aim.vs, told.aim.proposed) == (10, False, None, False)
    assert "against 1." not in projections.log(table.campaign)[-1].lines[-1].text
    table.play("apply\nend-round")
    for viewer in ("gm", "Ada", "Bo"):
        assert table.campaign.seen_by(viewer).audit().findings == []


def test_or_draws_for_it_or_accepts_it(table):
    table.play("assign Ada craft 9s --vs 0 --as Ada")
    assert table.when("resolve --draw 2")[1].vs == table.status().announced.target >= 2
    table.play("undo\nnext\nexpect announced.target 0")


def test_the_gms_own_number_is_no_proposal(table):
    table.play("assign Ada craft 9s --vs 1")
    assert not offer(table.status().moves, "resolve").takes
    table.refuses("resolve --vs 10", "G15")


def test_the_terminal_says_that_it_is_proposed(table):
    table.play("assign Ada craft 9s --vs 1 --as Ada")
    assert "against a proposed 1" in projections.log(table.campaign)[-1].lines[0].text
    assert "`resolve --vs N` replaces it" in waiting(table.status())
    assert "propose" not in waiting(table.status("Bo"))


def test_enter_at_the_prompt_stops_before_it(table):
    table.play("assign Ada craft 9s --vs 5\nassign Bo craft 3c --vs 1 --as Bo\nresolve")
    prompt = Interpreter(table.context)
    prompt.handle_line("")
    assert table.status().announced is None
    prompt.handle_line("vs 7")
    assert table.status().announced.target == 7


def test_the_gm_sees_it_on_the_page_and_replaces_it(table):
    table.play("assign Ada craft 9s --vs 1 --as Ada")
    gm = Page(table.campaign)
    assert gm.wanted == "Your move. Ada proposes a target of 1."
    gm.do("Replace target 1…", {"Target number": "difficult"}, "Announce it")
    assert table.status().announced.target == 15
