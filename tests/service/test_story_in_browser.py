"""Writing and posting the story from a browser."""

from playwright.sync_api import expect

from tests.service.playing import at_rest, caught_up, fill, press, visit
from tests.service.test_story import STORY


def follow(page, name):
    at_rest(page).get_by_role("link", name=name, exact=True).first.click()
    return at_rest(page)


def test_two_people_who_edit_one_page_lose_nothing(hall, start, sit):
    campaign = start(f'{STORY}\npage write Inn "It is warm. The beer is bad."').campaign
    gil, yara = (sit(hall.link(campaign, name), phone=True) for name in ("Gil", "Yara"))
    for page, text in (
        (gil, "It is cold. The beer is bad."),
        (yara, "It is warm. The beer is fine."),
    ):
        visit(page, "Story")
        follow(follow(page, "Pages"), "Inn")
        press(page, "Edit")
        fill(page, {"Text": text})
    press(gil, "Save the page")
    expect(caught_up(yara, campaign).locator("#dialog")).to_contain_text("Someone else has just")
    yara.reload()
    press(yara, "Save the page")
    for page in (gil, yara):
        expect(page.locator(".written")).to_have_text("It is cold. The beer is fine.")


def test_two_brackets_offer_the_titles_that_the_seat_knows(hall, start, sit):
    campaign = start(STORY).campaign
    gm, gil = sit(hall.link(campaign)), sit(hall.link(campaign, "Gil"), phone=True)
    for page in (gm, gil):
        page.get_by_role("textbox", name="A note").press_sequentially("We ask [[")
    offered = gil.locator("#titles button")
    expect(offered).to_have_text(["Abbot", "Gunther", "Malvo", "Ysolde"])
    expect(gm.get_by_role("option", name="Crypt (secret)")).to_be_visible()
    gm.keyboard.type("orm")
    expect(gm.locator("#titles button")).to_have_text(["Abbot"])
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("textbox", name="A note")).to_have_value("We ask [[Abbot]]")
    offered.get_by_text("Malvo").click()
    gil.keyboard.type(" for help.")
    press(gil, "Add the note")
    gil.locator(".log li", has_text="We ask Malvo for help.").get_by_role(
        "link", name="Malvo"
    ).click()
    expect(gil.locator("#history-Mentioned")).to_contain_text("We ask Malvo for help.")


def test_a_new_page_opens_once_it_is_saved_and_search_finds_it(hall, start, sit):
    page = sit(hall.link(start(STORY).campaign, "Gil"), phone=True)
    visit(page, "Story")
    press(follow(page, "Pages"), "New page")
    fill(page, {"Title": "R&D / ?do=x", "Text": "Alchemists live here."})
    press(page, "Save the page")
    expect(page.locator("#page-title")).to_have_text("R&D / ?do=x")
    page.get_by_role("searchbox").fill("alchem")
    page.keyboard.press("Enter")
    expect(page.locator("#hits")).to_contain_text("Alchemists live here.")
    page.go_back()
    expect(page.locator("#page-title")).to_have_text("R&D / ?do=x")


def test_a_recap_is_copied_and_downloaded_on_plain_http(hall, start, sit):
    page = sit(hall.link(start(STORY).campaign, "Gil"), phone=True)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.reload()
    visit(page, "Story")
    follow(follow(page, "Sessions"), "Session 1")
    press(page, "Copy for Discord")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    with page.expect_download() as download:
        follow(page, "Download")
    saved = download.value.path().read_text("utf-8")
    visit(page, "Table")
    note = page.get_by_role("textbox", name="A note")
    note.press("Control+v")
    for text in (saved, note.input_value()):
        assert "will not see" in text and "fears you" not in text
