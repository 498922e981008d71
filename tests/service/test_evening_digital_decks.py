"""A first GodWar evening with digital decks, from the Host screen on, through the pages alone."""

import re

from playwright.sync_api import expect

from tests.service.hosting import hosting
from tests.service.playing import (
    at_rest,
    button,
    caught_up,
    fill,
    invite,
    open_entry,
    play,
    press,
    preview,
    slow_the_pace,
    tap,
    tile,
    visit,
    wanted,
)

# The cards are not known beforehand, so nothing below depends on which they are: no one card stops
# the rats, and no blow of theirs fells Gunther.
PARTY = b"Name,Melee,Dodge,Toughness\nGunther,4,3,12\n"


def set_up(gm):
    press(gm, "Add a hero")
    fill(gm, {"Name": "Ysolde", "Magic": 3})
    press(gm, "Add the hero", "Upload a spreadsheet")
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": PARTY}
    gm.get_by_label("The file").set_input_files(file)
    expect(preview(gm)).to_contain_text("Gunther")
    press(gm, "Add them")
    press(tile(gm, "Getting started"), "Add a foe")
    fill(gm, {"Name": "Malvo", "Keep hidden": True})
    press(gm, "Add the foe", "More…", "Add minions")
    fill(gm, {"Name": "Rats", "How many": 1, "Result": 30})
    press(gm, "Add the minions")
    return invite(gm, "Gil", "Gunther"), invite(gm, "Yara", "Ysolde")


def tap_a_card(phone):
    at_rest(phone).get_by_role("group", name="In hand").get_by_role("checkbox").first.click()


def test_a_first_evening(tmp_path, chromium, sit):
    with hosting(tmp_path / "evening.journal") as hosted, chromium.new_context() as context:
        gm = context.new_page()
        gm.goto(hosted.link)
        gm.get_by_label("Name").fill("The Cellar")
        gm.get_by_role("button", name="Start the campaign").click()
        gm.wait_for_url("**/table/**")
        campaign = hosted.store.campaign("The Cellar")
        slow_the_pace(gm)
        gil, yara = (sit(link, phone=True) for link in set_up(gm))

        assert "Malvo" not in gil.content()
        press(gm, "Reveal: Malvo", "Reveal")
        expect(tile(gil, "Malvo")).to_be_visible()

        press(gm, "Deal round 1", "Act: Rats")
        fill(gm, {"Attack": "Gunther"})
        press(gm, "Declare it")
        for phone in (gil, yara):
            press(caught_up(phone, campaign), "Ready", "Yes, I am ready")
        press(caught_up(gm, campaign), "Turn plans face up")

        expect(wanted(gil)).to_have_text("Rats attack: 30 against your 0. Defend, or take it.")
        tap_a_card(gil)
        expect(preview(gil)).to_contain_text("against 30: not enough")
        press(gil, "Defend with Dodge")
        if button(gil, "Take it").count():
            press(gil, "Take it")
        press(caught_up(gm, campaign), "Apply it")
        hurt = campaign.status().characters["Gunther"]
        assert hurt.health < hurt.max_health
        expect(tile(yara, "Gunther")).to_contain_text(f"Health {hurt.health}/{hurt.max_health}")
        fill(yara, {"A note for the story": "The candle goes out."})
        press(yara, "Add the note")

        open_entry(caught_up(gil, campaign), re.compile(r"health \d+ →"))
        press(gil, "Dispute…")
        fill(gil, {"What went wrong": "I had more cards to play"})
        play(gil, "All of round 1", "Raise the dispute")
        press(caught_up(gm, campaign), "Rule on it…: dispute 1")
        fill(gm, {"Your ruling": "Play it again"})
        tap(gm, "Go back to just before it")
        expect(preview(gm)).to_contain_text("1 note is kept")
        assert campaign.status().round == 1  # so far it is only a preview
        press(gm, "Give the ruling and go back")
        whole = f"Health {hurt.max_health}/{hurt.max_health}"
        expect(tile(gil, "Gunther")).to_contain_text(whole)

        visit(gil, "Record")
        expect(gil.get_by_role("main")).to_contain_text("The candle goes out.")
        gil.get_by_role("link", name="Disputes").click()
        expect(tile(gil, "Dispute 1")).to_contain_text("The ruling: Play it again")
        assert campaign.verify().entries == len(campaign)
