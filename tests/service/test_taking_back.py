"""Taking words back from a browser, and a page's history."""

from playwright.sync_api import expect

from tests.service.forms import Page
from tests.service.playing import caught_up, fill, open_entry, press, unfold, visit
from tests.service.test_story import STORY
from tests.service.test_story_in_browser import follow


def test_a_note_leaves_every_open_page_when_it_is_taken_back(hall, start, sit):
    campaign = start(f"{STORY}\nnote The duke is a vampire").campaign
    gm, gil = sit(hall.link(campaign)), sit(hall.link(campaign, "Gil"), phone=True)
    expect(gil.locator("#strip")).to_be_visible()
    expect(gil.locator(".log")).to_contain_text("vampire")
    open_entry(gm, "vampire")
    press(gm, "Take back…")
    expect(gm.locator("#dialog")).to_contain_text("Everyone at the table (Gil")
    press(gm, "Take back")
    expect(caught_up(gil, campaign).locator(".log")).to_contain_text("The GM took back a note.")
    assert "vampire" not in gil.content()
    visit(gil, "Record")
    follow(gil, "Audit")
    unfold(gil, "Check it yourself")
    press(gil, "Check the whole record")
    expect(gil.locator("#checked")).to_contain_text("fit together")
    expect(gil.locator("#checked .bad")).to_have_count(0)


def test_a_page_that_a_player_wrote_over_is_restored_from_its_history(hall, start, sit):
    campaign = start(f"{STORY}\npage write Inn Warm.").campaign
    gil, yara = (sit(hall.link(campaign, name), phone=True) for name in ("Gil", "Yara"))
    for page in (gil, yara):
        visit(page, "Story")
        follow(follow(page, "Pages"), "Inn")
    press(gil, "Edit")
    fill(gil, {"Text": "Junk."})
    press(gil, "Save the page")
    press(caught_up(yara, campaign), "History")
    yara.get_by_role("button", name="Restore…").click()
    press(yara, "Restore it")
    expect(yara.locator(".written")).to_have_text("Warm.")


def story(table, query, viewer="gm"):
    return Page(table.campaign.seen_by(viewer), query, "story", table.context.open())


def test_a_thread_is_reopened_reworded_and_taken_back_on_its_card(given):
    table = given("init T\ncharacter add Ada\nthread open Stake the vampire\nthread close 1")
    assert not story(table, "view=threads", "Ada").button("Take back…: thread 1")
    story(table, "view=threads", "Ada").do("Reopen: thread 1")
    page = story(table, "view=threads").do("Reword…: thread 1", {"The thread": "See the duke"})
    assert "has seen the words" in page.do("Take back the old wording").preview
    page.do("Reword it")
    assert "See the duke" in story(table, "view=threads", "Ada").html
    assert "vampire" not in Page(table.campaign.seen_by("Ada"), "", "record").html
    story(table, "view=threads").do("Take back…: thread 1", "Take back")
    assert "duke" not in story(table, "view=threads", "Ada").html


def test_a_cleared_page_is_on_a_shelf_for_those_who_can_read_its_versions(given):
    table = given("init T\ncharacter add Ada\npage write Inn Warm.")
    story(table, "page=Inn").do("Edit", "Clear the text…", "Clear it")
    assert "history=Inn" in story(table, "view=pages").html
    assert "Inn" not in story(table, "view=pages", "Ada").html
    story(table, "history=Inn").do("Restore…: version 3", "Restore it")
    assert "Warm." in story(table, "page=Inn", "Ada").html


def test_an_undo_is_refused_if_anything_was_recorded_since_its_preview(given):
    table = given("init T\ncharacter add Ada\ngain Ada rope\npage write Inn Warm.")
    page = Page(table.campaign).do("Undo…")
    assert "Inn" in page.preview
    table.play("thread open Pay --as Ada")
    assert "moved on" in page.try_to_press("Take it back")
    assert table.status().head == 3
