"""Two taps on one spot are one press, whatever comes under the finger between them."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.mishaps import ATTACKED, HANDS, double_tap, middle_of, posted
from tests.service.playing import at_rest, button, caught_up, fill, press, tap, visit
from tests.serving import FIGHT

either_way = pytest.mark.parametrize(("gap", "touch"), [(100, False), (400, True)])


@pytest.fixture
def seated(hall, start, sit):
    def play(script, seat, touch):
        table = start(script)
        page = sit(hall.link(table.campaign, seat), phone=touch, has_touch=touch)
        page.clock.install()
        page.reload()
        return table, caught_up(page, table.campaign)

    return play


def types_since(table, length):
    entries = (table.campaign.entry(n + 1) for n in range(length, len(table.campaign)))
    return [entry.command.__struct_config__.tag for entry in entries]


@either_way
def test_a_boost_spends_one_card(seated, gap, touch):
    script = f"{HANDS}\nassign Gunther melee 2s --at Malvo\nready Gunther\nready Ysolde\nresolve"
    table, gil = seated(script, "Gil", touch)
    length = len(table.campaign)
    tap(gil, "the Ten of Wands")
    double_tap(button(gil, "Boost"), gap, touch)
    assert types_since(table, length) == ["boost"]
    expect(gil.locator("#dialog, #error, .pick :checked")).to_have_count(0)


@either_way
def test_an_undo_asks_first_and_takes_back_one_move(seated, gap, touch):
    table, gil = seated(HANDS, "Gil", touch)
    for card in ("the Two of Swords", "the Four of Pentacles"):
        tap(gil, card, "Defend")
        press(gil, "Defend with Dodge")
    length = len(table.campaign)
    double_tap(button(caught_up(gil, table.campaign), re.compile("^Undo")), gap, touch)
    assert len(table.campaign) == length
    double_tap(button(gil, "Take it back"), gap, touch)
    assert types_since(table, length) == ["undo"]
    expect(gil.locator("#dialog, #error")).to_have_count(0)


@either_way
def test_taking_a_blow_is_said_once(seated, gap, touch):
    _, gil = seated(ATTACKED, "Gil", touch)
    moves = posted(gil)
    double_tap(button(gil, "Take it"), gap, touch)
    assert len(moves) == 1
    expect(gil.locator("#dialog, #error, .pick :checked")).to_have_count(0)


@pytest.mark.parametrize(("gap", "touch"), [(130, True), (300, False)])
def test_the_gm_s_next_step_is_taken_once(seated, gap, touch):
    table, gm = seated(FIGHT.replace("rule decks physical", ""), "GM", touch)
    length = len(table.campaign)
    double_tap(button(gm, "Deal round 1"), gap, touch)
    assert (len(table.campaign), table.status().phase) == (length + 1, "planning")
    expect(gm.locator("#dialog, #error")).to_have_count(0)


@either_way
def test_a_tile_s_dialog_is_opened_closed_and_sent_once(seated, gap, touch):
    table, gm = seated(FIGHT, "GM", touch)
    length, address = len(table.campaign), gm.url
    double_tap(button(gm, "Damage: Malvo"), gap, touch)
    expect(gm.get_by_role("dialog", name="Deal damage")).to_be_visible()
    double_tap(button(gm, "Close"), gap, touch)
    assert (gm.url, gm.locator("#dialog").count()) == (address, 0)
    press(gm, "Damage: Malvo")
    fill(gm, {"How much": 3})
    expect(gm.get_by_text("3 damage to Malvo")).to_be_visible()
    double_tap(button(gm, "Deal damage"), gap, touch)
    assert types_since(table, length) == ["damage"]
    assert (gm.url, gm.locator("#dialog").count()) == (address, 0)


@either_way
def test_a_seat_s_link_is_shown_and_put_away_once(seated, gap, touch):
    _, gm = seated(FIGHT, "GM", touch)
    visit(gm, "Cast")
    double_tap(button(gm, "Link: Gil"), gap, touch)
    expect(gm.get_by_alt_text("QR code of the link")).to_be_visible()
    double_tap(button(gm, "Done"), gap, touch)
    expect(gm.get_by_role("dialog")).to_have_count(0)
    assert gm.url.endswith("/cast")


# Whatever the layout, the next drawing puts this button under the finger.
SLIDE_UNDER = """([x, y, selector]) => {
    const sheet = document.styleSheets[0];
    const place = `position: fixed; z-index: 8; margin: 0; left: ${x - 20}px; top: ${y - 10}px`;
    sheet.insertRule(`${selector} { ${place} }`, sheet.cssRules.length);
}"""


def test_a_button_that_a_link_brings_under_the_finger_is_not_pressed(seated):
    _, gil = seated(FIGHT, "Gil", True)
    link = gil.get_by_role("link", name="The whole record")
    gil.evaluate(SLIDE_UNDER, [*middle_of(link), ".record .log li:first-child button"])
    double_tap(link, 300, touch=True)
    assert gil.url.endswith("/record")


def test_a_button_that_a_pick_brings_under_the_finger_is_not_pressed(seated):
    _, gil = seated(ATTACKED, "Gil", True)
    card, moves = gil.get_by_role("checkbox", name="the Two of Swords"), posted(gil)
    gil.evaluate(SLIDE_UNDER, [*middle_of(card), "button[data-commands*=defend]:first-child"])
    double_tap(card, 300, touch=True)
    assert not moves
    press(gil, "Defend with Dodge")
    assert len(moves) == 1


def test_a_key_that_is_held_down_presses_once(seated):
    _, gm = seated(f"{ATTACKED}\nready Gunther", "GM", False)
    moves = posted(gm)
    button(gm, "Apply it").focus()
    for _ in range(2):
        gm.keyboard.down("Enter")
        at_rest(gm)
    assert len(moves) == 1
