"""The replay and the GM's retelling, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import projections
from tests.service.playing import at_rest, caught_up, fill, press, visit
from tests.service.test_slips_on_screen import ATTACK, DEALT, seat

__all__ = ["seat"]

ROUND = f"""{DEALT}{ATTACK}
    assign Gunther melee 9s 7c --at Malvo
    resolve --apply
    resolve --apply
    note "The rope frays."
    end-round
"""


def player(page):
    return page.locator(".replay")


def watching(page):
    page.goto(f"{page.url.split('?')[0]}/record?view=replay")
    player(page).wait_for()
    return page


def test_keys_the_slider_and_the_address_all_move_the_replay(seat):
    table, gil = seat(ROUND, "Gil")
    blow = next(seq for seq, _ in table.campaign.events("action.resolved"))
    watching(gil).keyboard.press("End")
    last = player(gil).get_attribute("data-entry")
    expect(gil).to_have_url(re.compile(f"#e{last}$"))
    gil.get_by_label("Moment").fill("0")
    assert int(player(gil).get_attribute("data-entry")) < blow
    gil.goto(f"{gil.url.split('#')[0]}#e{blow}")
    expect(player(gil).locator(".sum .total")).to_be_visible()
    table.play("note Meanwhile.")
    caught_up(gil, table.campaign)
    expect(player(gil)).to_have_attribute("data-entry", str(blow))
    gil.get_by_label("Speed").select_option(label="4×")
    gil.get_by_role("button", name="Play", exact=True).click()
    expect(player(gil)).to_contain_text("The rope frays.")
    with gil.expect_download() as download:
        gil.get_by_role("link", name="Download", exact=True).click()
    assert "The rope frays." in download.value.path().read_text("utf-8")


@pytest.mark.parametrize(("motion", "offers"), [("no-preference", "Pause"), ("reduce", "Play")])
def test_a_round_that_ran_by_itself_is_played_on_the_table(hall, start, sit, motion, offers):
    orders = "orders Gunther --defend auto --boost auto\norders Ysolde --defend auto --boost auto"
    table = start(DEALT.replace("deal Gunther", f"{orders}\nrule pace auto\ndeal Gunther"))
    table.play(f"{ATTACK}\nassign Gunther melee 9s --at Malvo")
    gil = sit(hall.link(table.campaign, "Gil"), phone=True, reduced_motion=motion)
    table.play("ready Gunther\nready Ysolde\nresolve")
    panel = gil.get_by_role("region", name="Replay")
    expect(panel.get_by_role("button", name=offers, exact=True)).to_be_visible()
    table.play("end-round\ndeal Gunther 2c 3s 4s 5s 6s")
    expect(caught_up(gil, table.campaign).get_by_role("group", name="In hand")).to_be_in_viewport()
    panel.get_by_role("button", name="Skip").click()
    expect(panel).to_be_hidden()


def test_a_player_who_comes_back_is_offered_what_was_missed(seat):
    table, gil = seat(DEALT, "Gil")
    address = at_rest(gil).url
    gil.goto("about:blank")
    table.play(f'{ATTACK}\nresolve --apply\nnote "A vampire" --secret')
    gil.goto(address)
    panel = gil.get_by_role("region", name="Replay")
    expect(panel).to_contain_text("Since you were away")
    panel.get_by_role("button", name="Watch").click()
    expect(panel).to_contain_text("24 damage to Gunther")
    assert "vampire" not in gil.content()
    gil.reload()
    expect(at_rest(gil).get_by_role("region", name="Replay")).to_be_hidden()


def test_a_dispute_is_watched_at_its_move_and_in_both_versions(seat):
    table, gm = seat(f"{DEALT}{ATTACK}\nresolve --apply", "GM")
    blow = table.status().head
    table.play(f'dispute "I meant to dodge" --entry {blow} --as Gunther')
    press(caught_up(gm, table.campaign), re.compile("^Watch it"))
    expect(player(gm)).to_contain_text("24 damage to Gunther")
    table.play(f'amend {blow} --insert "defend Gunther dodge 9s"\nruling 1 "He did"')
    gm.reload()
    expect(gm.locator(".versions button")).to_have_count(2)
    gm.locator(".versions button").last.click()
    expect(player(gm)).to_contain_text("Dodge 9")


def test_the_gm_retells_cuts_and_opens_on_the_recap_itself(seat):
    table, gm, gil = seat(ROUND, "GM", "Gil")
    for page in (gm, gil):
        visit(page, "Story")
        page.goto(f"{page.url.split('?')[0]}?session=1")
    expect(gil.get_by_text("Edit the story")).to_have_count(0)
    press(gm, "Edit the story")
    press(gm, re.compile("Malvo hits Gunther"))
    expect(gm.get_by_label("How the story tells it")).to_have_value(re.compile("Malvo hits"))
    fill(gm, {"How the story tells it": "Malvo draws first blood."})
    press(gm, "Tell it this way", "The rope frays.", "Cut it", "Write an opening…")
    fill(gm, {"The evening in your own words": "A wet night."})
    press(gm, "Save the opening")
    recap = gil.locator("#recap")
    expect(recap).to_contain_text(re.compile("A wet night.*first blood.*GM has edited", re.S))
    expect(recap).not_to_contain_text("The rope frays.")
    assert "The rope frays." in str(projections.log(table.campaign))
    recap.get_by_role("link", name=re.compile("^Watch")).first.click()
    expect(player(gil)).to_be_visible()
