"""A phone's page moves to the cards when they are wanted, and at no other time."""

import pytest
from playwright.sync_api import expect

from tests.service.mishaps import ATTACKED, HANDS
from tests.service.playing import caught_up, press, tap

PLANNED = ATTACKED.replace("resolve", "")


@pytest.fixture
def phone(hall, start, sit):
    def play(script):
        table = start(script)
        gil = sit(hall.link(table.campaign, "Gil"), phone=True)
        gil.set_viewport_size({"width": 360, "height": 560})
        return table, caught_up(gil, table.campaign)

    return play


def sees_the_cards(page):
    seat = page.get_by_role("region", name="Gunther").bounding_box()
    strip = page.locator("#strip").bounding_box()
    return 0 <= round(seat["y"] - strip["y"] - strip["height"]) < 60


def scroll_to_the_log(page):
    page.locator(".log li").nth(1).evaluate("line => line.scrollIntoView()")
    assert not sees_the_cards(page)


def test_the_cards_come_back_into_view_after_a_move(phone):
    _, gil = phone(HANDS)
    tap(gil, "the Nine of Swords", "Melee", "Malvo")
    gil.evaluate("scrollTo(0, 250)")
    assert not sees_the_cards(gil)
    press(gil, "Attack Malvo")
    assert sees_the_cards(gil)


def test_an_attack_brings_the_cards_into_view_but_not_under_a_finger(phone):
    table, gil = phone(PLANNED)
    scroll_to_the_log(gil)
    gil.evaluate("""() => new MutationObserver((_, observer) => {
        observer.disconnect();
        const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        document.querySelector(".seat [type=checkbox]:enabled").dispatchEvent(tap);
    }).observe(document.body, { attributeFilter: ["data-entries"] })""")
    table.play("resolve")
    assert sees_the_cards(caught_up(gil, table.campaign))
    expect(gil.get_by_role("checkbox", checked=True)).to_have_count(0)
    scroll_to_the_log(gil)
    table.play('note "Rain."')
    assert not sees_the_cards(caught_up(gil, table.campaign))


def test_an_attack_does_not_pull_the_page_from_someone_who_is_typing(phone):
    table, gil = phone(PLANNED)
    gil.get_by_label("A note").fill("Half a thou")
    table.play("resolve")
    expect(caught_up(gil, table.campaign).get_by_label("A note")).to_be_in_viewport()
    assert not sees_the_cards(gil)


def test_a_growing_log_does_not_carry_the_page_to_its_end(phone):
    table, gil = phone(PLANNED)
    scroll_to_the_log(gil)
    log = gil.locator(".log")
    top = log.bounding_box()["y"]
    table.play('note "Rain."\n' * 5)
    caught_up(gil, table.campaign)
    assert abs(log.bounding_box()["y"] - top) < 40


def test_a_question_that_a_choice_adds_is_not_left_behind_the_buttons(phone):
    _, gil = phone(HANDS)
    tap(gil, "the Nine of Swords", "Melee")
    healing = gil.get_by_role("radio", name="Healing")
    healing.evaluate(
        """chip => {
            chip.scrollIntoView({ block: "center" });
            const end = chip.form.querySelector(".end").getBoundingClientRect();
            scrollBy(0, chip.getBoundingClientRect().bottom - (innerHeight - end.height - 60));
        }"""
    )
    tap(gil, "Healing")
    asked = gil.get_by_label("Who is healed").bounding_box()
    assert asked["y"] + asked["height"] <= gil.locator(".seat .end").bounding_box()["y"]
