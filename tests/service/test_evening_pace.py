"""Evenings at an automatic pace and with unrecorded cards, from the Host screen on."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

import projections
from tests.service.hosting import hosting
from tests.service.playing import (
    at_rest,
    button,
    caught_up,
    fill,
    invite,
    play,
    press,
    tap,
    tile,
    visit,
    wanted,
)


@contextmanager
def evening(folder, chromium, cards):
    with hosting(folder / "evening.journal") as hosted, chromium.new_context() as context:
        gm = context.new_page()
        gm.goto(hosted.link)
        gm.get_by_label("Name").fill("The Cellar")
        gm.get_by_role("radio", name=re.compile(f"^{cards}")).check()
        gm.get_by_role("button", name="Start the campaign").click()
        gm.wait_for_url("**/table/**")
        for name in ("Gunther", "Ysolde"):
            press(gm, "Add a hero")
            fill(gm, {"Name": name, "Melee": 3, "Dodge": 3, "Toughness": 12})
            press(gm, "Add the hero")
        press(tile(gm, "Getting started"), "Add minions")
        fill(gm, {"Name": "Rats", "How many": 1, "Result": 31, "Health": 200, "Defense": 0})
        press(gm, "Add the minions")
        campaign = hosted.store.campaign("The Cellar")
        yield gm, campaign
        press(gm, "More…", "End the session", "End the session")
        assert projections.audit(campaign).findings == []
        assert projections.audit(campaign.seen_by("Gunther")).findings == []


def tap_cards(phone, count):
    for place in range(count):
        at_rest(phone).get_by_role("group", name="In hand").get_by_role("checkbox").nth(
            place
        ).click()


def test_an_evening_at_an_automatic_pace(tmp_path, chromium, sit):
    with evening(tmp_path, chromium, "Digital decks") as (gm, campaign):
        links = invite(gm, "Gil", "Gunther"), invite(gm, "Yara", "Ysolde")
        gil, yara = (sit(link, phone=True) for link in links)
        press(gm, "Deal round 1", "Plan for the foes…", "Use this plan")
        tap_cards(caught_up(gil, campaign), 2)
        play(gil, "Melee", "Rats", "Attack Rats, then Ready")
        expect(wanted(gm)).to_have_text("Waiting for Ysolde to plan.")
        press(gm, "Play on without Ysolde")
        expect(wanted(gil)).to_contain_text("Rats attack: 31 against your 0. Defend, or take it.")
        expect(wanted(yara)).to_contain_text("You are away")
        press(caught_up(gil, campaign), "Take it", "Undo my move…", "Take it back")
        expect(wanted(gil)).to_contain_text("Defend, or take it.")
        tap_cards(gil, 1)
        press(gil, "Defend, and take the rest")
        press(caught_up(yara, campaign), "I am back")
        press(caught_up(gm, campaign), "End it and deal round 2")
        expect(wanted(yara)).to_contain_text("pick cards")
        tap_cards(caught_up(gil, campaign), 2)
        press(gil, "Attack Rats, then Ready")
        assert campaign.status().waiting_for == ["Ysolde"]


def key_in(place, label, number):
    for digit in str(number):
        at_rest(place).get_by_role("group", name=f"Keys for {label}").get_by_role(
            "button", name=digit
        ).click()


def test_an_evening_with_unrecorded_cards(tmp_path, chromium, sit):
    with evening(tmp_path, chromium, "Totals only") as (gm, campaign):
        gil = sit(invite(gm, "Gil", "Gunther"), phone=True)
        press(gm, "Deal round 1", "Check: Gunther")
        key_in(gm, "Their total", 11)
        key_in(gm, "Against", 7)
        expect(gm.locator("#dialog")).to_contain_text("Gunther hits Rats: 11 against 7")
        press(gm, "Settle it")
        key_in(caught_up(gil, campaign), "Added to the defense", 9)
        press(gil, "Defend")
        for _ in range(3):
            press(caught_up(gm, campaign), "Check: Rats")
            tap(gm, "Gunther")
            press(gm, "Settle it")
        expect(wanted(gil)).to_contain_text("You are reeling")
        key_in(caught_up(gil, campaign), "Paid on health", 12)
        press(gil, "Stay up")
        press(caught_up(gm, campaign), "End it and deal round 2")
        press(caught_up(gil, campaign), "Downed: cards were spent")
        assert campaign.status().characters["Gunther"].condition == "downed"
        visit(gil, "Story")
        expect(button(gm, "Check…")).to_be_visible()
        assert "Gunther" in str(projections.recap(campaign).chapters)
