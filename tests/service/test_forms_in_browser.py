"""Forms do what they show, ask before a slip, and keep what was entered."""

import re

from playwright.sync_api import expect

from tests.service.mishaps import ATTACKED, HANDS, posted
from tests.service.playing import (
    at_rest,
    button,
    caught_up,
    fill,
    press,
    preview,
    tap,
    try_to_press,
    unfold,
    visit,
    wanted,
)
from tests.serving import FIGHT


def test_an_action_needs_an_aim_and_ready_asks_about_picks_and_drops_them(hall, start, sit):
    table = start(HANDS)
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    moves = posted(gil)
    tap(gil, "the Nine of Swords", "the Seven of Cups", "Melee")
    expect(button(gil, "Act")).to_be_disabled()
    press(gil, "Ready")
    expect(gil.get_by_role("dialog")).to_contain_text("picked cards")
    assert not moves
    press(gil, "Yes, I am ready")
    table.play("damage Gunther 29")
    caught_up(gil, table.campaign)
    expect(gil.get_by_role("checkbox", checked=True)).to_have_count(0)
    press(gil, "Pay the least")
    assert moves[-1]["commands"][0]["cards"] == ["2s"]


def test_damage_and_secret_notes_go_where_they_went_before(hall, start, sit):
    table = start()
    gm, before = sit(hall.link(table.campaign)), table.status().characters
    fill(gm.locator("body"), {"Who sees it": "Only me"})
    for secret in ("First secret", "Second secret"):
        press(gm, "Damage: Malvo")
        fill(gm, {"How much": 2})
        press(gm, "Deal damage")
        fill(gm.locator("body"), {"A note": secret})
        press(gm, "Add the note")
    lost = {name: before[name].health - c.health for name, c in table.status().characters.items()}
    assert lost == {"Gunther": 0, "Ysolde": 0, "Malvo": 4}
    expect(gm.locator(".log")).to_contain_text("Second secret")
    expect(sit(hall.link(table.campaign, "Gil")).locator(".log")).not_to_contain_text("d secret")


def test_a_foe_is_a_foe_by_default_and_hidden_until_revealed(hall, start, sit):
    table = start()
    gm = sit(hall.link(table.campaign))
    visit(gm, "Cast")
    press(gm, "Add a foe")
    fill(gm, {"Name": "Rex", "Keep hidden": True})
    press(gm, "Add the foe")
    assert table.status().characters["Rex"].npc
    assert "Rex" not in table.status("Gunther").characters
    press(gm, "Reveal: Rex", "Reveal")
    assert table.status("Gunther").characters["Rex"].sheet is None
    press(gm, "Edit: Rex")
    expect(gm.get_by_role("checkbox", name=re.compile("hidden", re.I))).to_have_count(0)


def test_a_seat_s_link_covers_every_secret_even_as_play_goes_on(hall, start, sit):
    table = start(f"{HANDS}\ncharacter add Lurker --npc --hidden")
    gm = sit(hall.link(table.campaign))
    visit(gm, "Cast")
    expect(gm.get_by_role("heading", name="Lurker")).to_be_visible()
    press(gm, "Link: Gil")
    table.play('note "The abbot did it." --secret')
    caught_up(gm, table.campaign)
    assert gm.locator("body").inner_text().split() == gm.get_by_role("dialog").inner_text().split()


def test_a_gamecraft_sheet_has_each_skill_that_was_entered_and_no_other(hall, start, sit):
    table = start("init gamecraft\ncharacter add Ana melee=1 athletics=1 --pool finesse=3")
    gm = sit(hall.link(table.campaign))
    visit(gm, "Cast")
    press(gm, "Add a hero")
    fill(gm, {"Name": "Bram", "Melee": "3, athletics 2"})
    assert "whole number" in try_to_press(gm, "Add the hero")
    fill(gm, {"Melee": 3, "Athletics": 2})
    unfold(gm)
    fill(gm, {"Another skill": "melee 3 athletics=2"})
    assert try_to_press(gm, "Add the hero")
    gm.get_by_label("Another skill").first.fill("Lore")
    gm.get_by_label("Its ranks").first.fill("1")
    press(gm, "Add the hero")
    skills = table.status().characters["Bram"].skills
    assert {name.lower(): own.ranks for name, own in skills.items() if own.ranks} == {
        "melee": 3,
        "athletics": 2,
        "lore": 1,
    }


def test_a_refusal_is_in_plain_words_covers_no_button_and_goes_away(hall, start, sit):
    gm = sit(hall.link(start().campaign), phone=True)
    visit(gm, "Cast")
    press(gm, "Add minions")
    fill(gm, {"Name": "Rats", "Destiny": ""})
    refusal = try_to_press(gm, "Add the minions")
    assert refusal
    assert not re.search("Object|field", refusal)
    expect(gm.get_by_role("textbox", name="Destiny")).to_have_attribute("aria-invalid", "true")
    expect(gm.get_by_role("alert")).to_be_in_viewport()
    button(gm, "Add the minions").click(trial=True)
    fill(gm, {"Destiny": 2})
    expect(gm.get_by_role("alert")).to_have_count(0)


def test_a_full_dodge_is_not_asked_to_defend_nor_the_dead_promised_cards(hall, start, sit):
    table = start(ATTACKED.replace("melee 10s --at Gunther", "melee 10s 5w --at Gunther"))
    table.play("defend Gunther dodge 2s 4p 7c")
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    expect(wanted(gil)).to_contain_text("Malvo attacks")
    expect(wanted(gil)).not_to_contain_text("Defend")
    table.play("apply\ndamage Gunther 200")
    expect(wanted(gil)).to_contain_text("dead")
    expect(gil.get_by_role("region", name="Gunther")).not_to_contain_text(re.compile("deal"))


def test_cards_are_lent_to_friends_only(hall, start, sit):
    table = start(HANDS.replace("deal\n", "team Pair Gunther Ysolde --teamwork 2\ndeal\n", 1))
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    tap(gil, "the Two of Swords", "Lend")
    expect(gil.get_by_role("radio", name="Ysolde")).to_have_count(1)
    expect(gil.get_by_role("radio", name="Malvo")).to_have_count(0)


def test_a_seat_whose_character_is_undone_says_so_and_can_be_given_another(hall, start, sit):
    table = start(f"{FIGHT}\ncharacter add Rex melee=1\nseat add Pat --plays Rex")
    pat, gm = sit(hall.link(table.campaign, "Pat"), phone=True), sit(hall.link(table.campaign))
    table.play("undo")
    expect(wanted(pat)).to_contain_text("no longer in play")
    visit(gm, "Cast")
    expect(gm.get_by_role("region", name="Seats")).not_to_contain_text("someone")
    press(gm, "Change: Pat")
    tap(gm, "Ysolde")
    press(gm, "Save")
    expect(pat.get_by_role("region", name="Ysolde")).to_have_class(re.compile("seat"))


def test_drafts_outlast_others_moves_back_and_a_reload(hall, start, sit):
    table = start(HANDS)
    gm = sit(hall.link(table.campaign))
    fill(gm.locator("body"), {"A note": "Half a thou", "Who sees it": "Only me"})
    press(gm, "Play: Malvo")
    tap(gm, "the Ten of Swords", "Melee", "Gunther")
    for interrupt in (
        lambda: table.play("damage Ysolde 1"),
        lambda: (gm.go_back(), expect(gm.locator("#dialog")).to_have_count(0), gm.go_forward()),
        gm.reload,
    ):
        interrupt()
        caught_up(gm, table.campaign)
        expect(gm.get_by_role("checkbox", name="the Ten of Swords")).to_be_checked()
        expect(button(gm, "Attack Gunther")).to_be_enabled()
    press(gm, "Close")
    expect(gm.get_by_label("A note")).to_have_value("Half a thou")
    expect(gm.get_by_label("Who sees it").locator(":checked")).to_have_text("Only me")


def test_a_hand_is_played_by_keyboard_and_focus_outlasts_others_moves(hall, start, sit):
    table = start(HANDS)
    gil = at_rest(sit(hall.link(table.campaign, "Gil"), phone=True))
    cards = gil.get_by_role("group", name="In hand").get_by_role("checkbox")
    cards.first.focus()
    for key in ("Space", "Tab", "Enter"):
        gil.keyboard.press(key)
    table.play("damage Gunther 3")
    expect(gil.locator("[aria-live] #latest")).to_contain_text("3 damage to Gunther")
    expect(cards.nth(1)).to_be_focused()
    expect(gil.get_by_role("checkbox", checked=True)).to_have_count(2)
    at_rest(gil).get_by_role("radio", name="Defend").press("Space")
    expect(preview(gil)).to_contain_text("Dodge")
    button(at_rest(gil), "Defend with Dodge").press("Enter")
    at_rest(gil)
    assert list(table.status().characters["Gunther"].defense) == ["dodge"]
    undo = button(gil, re.compile("^Undo"))
    undo.press("Enter")
    expect(at_rest(gil).get_by_role("dialog")).to_be_visible()
    gil.keyboard.press("Escape")
    expect(undo).to_be_focused()
