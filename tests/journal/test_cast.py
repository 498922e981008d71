"""Possessions, tags, lost weapons, copies and changed sheets, in both systems."""

import pytest

from cli.interpreter import Interpreter
from journal import Forbidden
from projections.logbook.differences import diff
from projections.logbook.entries import log_entry
from projections.recaps.compose import recap
from tests.service.forms import Page
from tests.service.test_amending import check_every_line

CAST = {
    "godwar": """init T --seed 1
        character add Ada melee=4 toughness=2 --physical
        character add Guard --npc melee=2 toughness=2 --physical
        weapon Ada sword --bonus 2
    """,
    "gamecraft": """init T --system gamecraft
        character add Ada melee=4 --pool finesse=3
        character add Guard --npc melee=2 --pool finesse=3
        weapon Ada sword --bonus 2
    """,
}
ATTACK = {
    "godwar": "deal Ada 9s 7c 6w 4p 2s\ndeal Guard 9s 7c 6w 4p 2s\n"
    "assign Ada melee 2s --at Guard --with sword",
    "gamecraft": "attack Ada melee --at Guard --with sword",
}
SETTLE = {"godwar": "resolve\napply", "gamecraft": "defend Guard melee --spend fin=1\nroll 0 1"}


@pytest.fixture(params=CAST)
def table(request, given):
    return given(CAST[request.param])


def told(table, line, viewer="gm"):
    view = table.campaign.seen_by(viewer)
    lines = (x for seq in table.play(line) for x in log_entry(view, view.entry(seq)).lines)
    return " ".join(line.text for line in lines)


def test_a_player_counts_their_own_things_and_no_more_than_they_have(table):
    table.play("gain Ada 12 florins --as Ada")
    assert told(table, "lose Ada flo 5 --as Ada") == "Ada loses 5 florins: 12 → 7."
    assert "has only 7 florins" in table.refuses("lose Ada florins 8")
    table.refuses("gain Guard rope --as Ada", error=Forbidden)
    assert [str(c) for c in diff(table.campaign, 4)] == ["Ada: owns florins (none) -> 7"]


def test_a_foes_things_and_old_numbers_are_as_secret_as_the_sheet(table):
    seen = told(table, "gain Guard poison 2\ngain Guard rope\nlose Guard poison 2", "Ada")
    assert seen == " ".join(["The GM does something unseen."] * 3)
    assert table.status("Ada").characters["Guard"].possessions is None
    table.refuses("lose Guard rope --as Guard", error=Forbidden)
    shown = told(table, "character set Guard --pc melee=3", "Ada")
    assert "Guard owns rope" in shown and "→" not in shown


def test_a_weapon_stays_while_an_action_needs_it_and_tags_run_out(table):
    system = table.campaign.system
    table.play(f"tag Ada on fire --rounds 2\ntag Guard slow --rounds 1\n{ATTACK[system]}")
    assert "sword" in table.refuses("weapon Ada sw --remove")
    table.play(f"{SETTLE[system]}\nweapon Ada sw --remove\nend-round")
    cast = table.status("table").characters
    assert (cast["Ada"].weapons, cast["Ada"].tags, cast["Guard"].tags) == ([], {"on fire": 1}, {})


def test_a_copy_keeps_its_number_when_an_earlier_one_is_dropped(table):
    [seq] = table.play("copy Guard")
    table.play(f"gain Guard rope\nretire Guard\ncopy Guard\namend {seq} --drop")
    assert table.status().characters["Guard 3"].possessions == {"rope": 1}
    assert "New character: Guard 4" in told(table, 'copy Guard\ncopy "Guard 3"')


def test_a_changed_sheet_is_told_as_before_and_after_and_reaches_the_recap(table):
    assert told(table, "character set Ada melee=5").startswith("Ada: Melee 4 → 5")
    table.play("character set Ada melee=6\ncharacter set Guard melee=9\ngain Ada XP 3")
    story = str(recap(table.campaign).chapters)
    assert "Ada raises Melee from 4 to 6. Ada gains 3 XP." in story and "Guard" not in story


def test_a_name_may_come_first_at_the_prompt(table):
    prompt = Interpreter(table.context)
    prompt.handle_line("ad gain florins 3; ad tag pinned")
    assert prompt.completions("ad lose ", "f") == ["florins"]
    assert prompt.completions("untag Ada ", "") == ["pinned"]


def test_each_has_a_form_and_can_be_mended(table):
    player, gm = Page(table.campaign.seen_by("Ada"), screen="cast"), Page(table.campaign)
    player.do("Gain something", {"What": "florins", "How many": 9}, "Add it")
    player.do("Spend or lose something", "Take it off")
    assert "Owns 8 florins" in gm.draw().html
    gm.do("More: Ada", "Add a tag", {"The tag": "pinned", "Rounds": 2}, "Add the tag")
    assert "pinned (2 rounds)" in gm.html
    gm.do("More: Ada", "Take a tag off", "Take it off", "More: Ada", "Remove a weapon", "Remove it")
    gm.do("More: Guard", "Make a copy", "Add the copy")
    assert "Guard 2" in table.status().characters
    check_every_line(table.campaign)


def test_a_new_foe_off_stage_is_pointed_out_with_the_way_in(table, capsys):
    table.play("scene Gate Ada")
    Interpreter(table.context).handle_line("copy Guard Sentry")
    assert "`join Sentry`" in capsys.readouterr().out
    assert "Bring Sentry in" not in Page(table.campaign).do("Bring Sentry in").html


def test_decks_that_an_option_leaves_are_switched_with_one_press(given):
    table = given("init T\ncharacter add Ada\ncharacter add Bo\nrule decks physical")
    Page(table.campaign, screen="cast").do("Switch them to real decks")
    assert all(one.physical for one in table.status().characters.values())


def test_a_helper_is_told_of_idle_cards_whatever_others_have_added(given):
    table = given(CAST["godwar"] + "character set Ada melee=2")
    for name in ("Bo", "Cy"):
        table.play(f"character add {name} melee=1 --physical")
    table.play(
        f"{ATTACK['godwar']}\ndeal Bo 1s 2s 3s 4s 5s\ndeal Cy 1s 2s 3s 4s 5s\nassist Bo Ada 5s"
    )
    said = "with Melee 2, Ada needs 1 more card"
    assert said in Page(table.campaign).html
    table.play("assist Cy Ada 5s")
    assert said not in Page(table.campaign).html
    helper = Page(table.campaign.seen_by("Bo"))
    assert said in helper.html
    assert said not in helper.do("Take Bo's cards back").html


def test_twenty_tags_fit_and_no_more(given):
    table = given("init T\ncharacter add Ada\n" + "\n".join(f"tag Ada t{n}" for n in range(20)))
    assert "at most 20" in table.refuses("tag Ada another")
    table.play("tag Ada t3 --rounds 2")
