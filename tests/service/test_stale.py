"""A press answers what was on the screen, however late it arrives."""

import re

from playwright.sync_api import expect

from tests.service.mishaps import ATTACKED, HANDS, held, middle_of, posted, until
from tests.service.playing import (
    at_rest,
    button,
    caught_up,
    fill,
    open_entry,
    press,
    preview,
    tap,
    try_to_press,
    wanted,
)
from tests.serving import FIGHT


def test_a_late_answer_to_one_attack_does_not_answer_the_next(hall, start, sit):
    table = start(ATTACKED)
    gil = at_rest(sit(hall.link(table.campaign, "Gil"), phone=True))
    with held(gil, "**/moves") as waiting:
        button(gil, "Take it").click()
        until(gil, lambda: waiting)
        table.play("apply\nresolve")
        length = len(table.campaign)
    expect(gil.get_by_role("alert")).to_contain_text("moved on")
    assert len(table.campaign) == length
    expect(wanted(gil)).to_contain_text("Malvo attacks: 8")
    press(gil, "Take it")
    assert len(table.campaign) == length + 1


def test_a_page_that_has_not_heard_cannot_take_the_step_after_the_one_it_shows(hall, start, sit):
    table = start(f"{ATTACKED}\nready Gunther")
    gm = at_rest(sit(hall.link(table.campaign)))
    with held(gm, "**/live"), held(gm, "**/fragments"):
        gm.reload()
        table.play("apply")
        length = len(table.campaign)
        with gm.expect_response("**/moves"):
            button(gm, "Apply it").click()
    expect(gm.get_by_role("alert")).to_contain_text("moved on")
    assert len(table.campaign) == length


def test_a_slow_move_shows_life_and_is_not_spoiled_by_others_moves(hall, start, sit):
    table = start(ATTACKED)
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    tap(gil, "the Two of Swords")
    moves = posted(gil)
    with held(gil, "**/moves"):
        button(gil, "Defend with Dodge").click()
        table.play('note "Rain."\nseat add Pat')
        moving = "document.getAnimations().some((a) => a.effect.getComputedTiming().progress > 0.1)"
        until(gil, lambda: gil.evaluate(moving))
        gil.mouse.click(*middle_of(button(gil, "Defend with Dodge")))
    caught_up(at_rest(gil), table.campaign)
    assert (len(moves), table.status().characters["Gunther"].defense) == (1, {"dodge": 2})
    expect(gil.get_by_role("alert")).to_have_count(0)


def test_a_move_whose_answer_is_lost_is_sent_again_and_counts_once(hall, start, sit):
    table = start(f"{ATTACKED}\nready Gunther")
    gm, length = sit(hall.link(table.campaign)), len(table.campaign)
    moves = posted(gm)
    gm.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    press(gm, "Apply it")
    assert (len(moves), len(table.campaign)) == (2, length + 1)


def test_a_form_that_was_sent_is_emptied_though_the_connection_then_fails(hall, start, sit):
    table = start()
    gm, length = sit(hall.link(table.campaign)), len(table.campaign)
    fill(gm.locator("body"), {"A note": "Rain."})
    gm.route("**/fragments", lambda route: route.abort())
    press(gm, "Add the note")
    assert try_to_press(gm, "Add the note")
    assert len(table.campaign) == length + 1


def test_what_is_typed_while_a_note_is_on_its_way_is_kept(hall, start, sit):
    table = start()
    gm = sit(hall.link(table.campaign))
    fill(gm.locator("body"), {"A note": "Rain."})
    with held(gm, "**/moves"):
        button(gm, "Add the note").click()
        gm.get_by_label("A note").fill("Then thunder.")
    expect(at_rest(gm).get_by_label("A note")).to_have_value("Then thunder.")


def test_a_button_that_another_s_move_has_just_changed_takes_no_press(hall, start, sit):
    table = start(ATTACKED)
    gil = at_rest(sit(hall.link(table.campaign, "Gil"), phone=True))
    moves = posted(gil)
    gil.evaluate("""() => new MutationObserver((_, observer) => {
        const take = [...document.querySelectorAll("button")].find((b) => b.innerText == "Take it");
        if (take) { observer.disconnect(); take.click(); window.pressed = true; }
    }).observe(document.body, { attributeFilter: ["data-entries"] })""")
    table.play("apply\nresolve")
    caught_up(gil, table.campaign)
    assert (gil.evaluate("window.pressed"), moves) == (True, [])


def test_a_rewind_s_preview_follows_a_new_note_and_can_still_be_confirmed(hall, start, sit):
    table = start(f"{FIGHT}\ndamage Gunther 3")
    gm = sit(hall.link(table.campaign))
    open_entry(gm, "3 damage")
    press(gm, re.compile("^Rewind to before"))
    table.play('note "Written meanwhile."')
    expect(preview(gm)).to_contain_text("1 note is kept")
    press(gm, "Rewind")
    assert table.status().characters["Gunther"].health == 29
    expect(gm.locator(".log").get_by_text("Written meanwhile.")).to_be_visible()


def test_a_late_undo_does_not_take_back_a_move_that_it_did_not_show(hall, start, sit):
    table = start(f"{HANDS}\ndamage Gunther 3")
    gm = sit(hall.link(table.campaign))
    press(gm, re.compile("^Undo"))
    with held(gm, "**/moves"):
        button(gm, "Take it back").click()
        table.play("damage Ysolde 2")
        length = len(table.campaign)
    expect(gm.get_by_role("alert")).to_contain_text("moved on")
    assert len(table.campaign) == length
    expect(preview(gm)).to_contain_text("Ysolde")
    press(gm, "Take it back")
