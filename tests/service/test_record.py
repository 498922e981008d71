"""The Record screen, and the table as it was."""

import re

from playwright.sync_api import expect

from tests.service.playing import at_rest, button, fill, open_entry, press, preview, visit
from tests.serving import FIGHT


def chronicle(sessions):
    """In each session two scenes, of three rounds with a note each."""
    lines = ["init godwar", "character add Al toughness=9", "character add Bo toughness=9"]
    for session in range(1, sessions + 1):
        lines.append(f'session start "Evening {session}"')
        for scene in ("Road", "Inn"):
            lines.append(f'scene "{scene} {session}"')
            for round in (1, 2, 3):
                lines += ["deal", f'note "{scene} {session}, turn {round}."', "end-round"]
        lines += [f"damage Bo {session}", "session end"]
    return "\n".join([*lines, "seat add Pat --plays Al"])


def test_a_player_browses_by_session_scene_round_and_character(hall, start, sit):
    page = sit(hall.link(start(chronicle(5)).campaign, "Pat"), phone=True)
    visit(page, "Record")
    rows, menus = page.locator("#entries li"), page.locator("#menus")
    press(menus, "Beginning")
    expect(rows.first).to_contain_text("begins, by the GodWar rules")
    expect(button(menus, "Earlier")).to_be_disabled()

    fill(menus, {"Session": "3: Evening 3"})
    fill(menus, {"Scene": "Inn 3"})
    fill(menus, {"Round": "2"})
    expect(rows.first).to_contain_text("Session 3, scene “Inn 3”, round 2")
    expect(rows.nth(1)).to_contain_text("Inn 3, turn 2.")
    expect(page.get_by_role("link", name="The recap of session 3")).to_be_visible()

    page.reload()
    fill(menus, {"About": "Bo"})
    expect(page.locator("#entries")).to_contain_text("4 damage to Bo")
    expect(page.locator("#entries")).not_to_contain_text("turn 2.")
    page.go_back()
    expect(rows.nth(1)).to_contain_text("Inn 3, turn 2.")


def test_paging_reaches_every_entry_once(hall, start, sit):
    campaign = start(chronicle(4)).campaign
    page = sit(hall.link(campaign))
    visit(page, "Record")
    seen = []
    while True:
        ids = page.locator("#entries li").evaluate_all("rows => rows.map((row) => row.id)")
        seen = [int(id.removeprefix("entry-")) for id in ids] + seen
        if button(page.locator("#menus"), "Earlier").is_disabled():
            break
        press(page.locator("#menus"), "Earlier")
    assert seen == list(range(1, len(campaign) + 1))


def test_play_that_was_set_aside_is_read_stepped_through_and_returned_to(hall, start, sit):
    table = start(f"{FIGHT}\ndamage Gunther 3\ndamage Gunther 4\ndamage Ysolde 5")
    campaign = table.campaign
    first = next(seq for seq, _ in campaign.events("damage.applied"))
    table.play(f'rewind --to {first} --reason "the bridge held"\nnote "They walk on."')
    gm = sit(hall.link(campaign))
    visit(gm, "Record")
    gm.get_by_role("link", name="Set aside").click()
    expect(
        gm.get_by_text(re.compile("2 moves were set aside on .*: the bridge held"))
    ).to_be_visible()
    press(gm, "Read it")
    expect(gm.locator("#entries li")).to_contain_text(["4 damage to Gunther", "5 damage to Ysolde"])

    press(gm, "See the table then")
    past, log = gm.locator("#past"), gm.locator("#recent")
    expect(past).to_contain_text(re.compile("set aside by a rewind on .*: the bridge held"))
    expect(log).not_to_contain_text("They walk on.")
    press(past, "Step back")
    expect(log.locator("li").first).to_contain_text("4 damage to Gunther")
    expect(gm.get_by_role("region", name="Gunther")).to_contain_text("Health 22/29")
    press(past, "Step on")
    expect(button(past, "Step on")).to_be_disabled()

    press(past, "Go back to this version…")
    expect(preview(gm)).to_contain_text("1 note is kept.")
    press(gm, "Go back to this version")
    expect(past).to_have_count(0)
    expect(log).to_contain_text("They walk on.")
    assert campaign.status().characters["Ysolde"].health == 5


def test_a_dispute_names_who_raised_it_and_leads_to_its_place(hall, start, sit):
    notes = "\n".join(f'note "Mile {n}."' for n in range(40))
    table = start(f"{FIGHT}\ndamage Gunther 3")
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    open_entry(gil, "3 damage to Gunther")
    press(gil, "Dispute…")
    fill(gil, {"What went wrong": "I had a shield"})
    press(gil, "Raise the dispute")
    table.play(notes)

    yara = sit(hall.link(table.campaign, "Yara"), phone=True)
    card = yara.get_by_role("region", name="Dispute 1")
    expect(card).to_contain_text("raised by Gil (Gunther)")
    card.get_by_role("link").click()
    at_rest(yara)
    expect(yara.locator("#entries li").first).to_contain_text("3 damage to Gunther")


def test_the_gm_gives_a_seat_another_character_and_its_page_follows(hall, start, sit):
    campaign = start().campaign
    gm, gil = sit(hall.link(campaign)), sit(hall.link(campaign, "Gil"), phone=True)
    visit(gil, "Cast")
    expect(gil.get_by_role("region", name="Gunther's sheet")).to_contain_text("sword")
    visit(gm, "Cast")
    press(gm, "Change: Gil")
    fill(gm, {"Gunther": False, "Ysolde": True})
    press(gm, "Save")
    expect(gm.locator("#seats")).to_contain_text("Gil plays Ysolde")
    expect(gil.get_by_role("region", name="Ysolde's sheet")).to_contain_text("Magic")
    expect(gil.get_by_role("region", name="Gunther's sheet")).to_have_count(0)


def test_an_onlooker_can_only_look_and_markup_in_a_name_stays_text(hall, start, sit):
    hostile = '<img src=x onerror="alert(1)">'
    campaign = start().campaign
    page = sit(hall.link(campaign, "Screen"))
    campaign.do({"type": "rename", "name": "Malvo", "to": hostile})
    expect(page.get_by_role("heading", name=hostile)).to_be_visible()
    for screen in ("Cast", "Record", "Table"):
        visit(page, screen)
        expect(page.locator("#screen")).to_contain_text(hostile)
        expect(page.locator("#app img, [data-commands]")).to_have_count(0)
