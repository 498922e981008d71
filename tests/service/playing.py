"""Tapping and typing on the web table, as a person does."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()
    page = getattr(place, "page", place)
    expect(page.locator("body[aria-busy]")).to_have_count(0)
    assert page.locator("#toast").text_content() == ""


def tap(place, *names):
    """Cards by their names, and chips by the start of their labels."""
    for name in names:
        is_card = name.startswith("the ")
        found = (
            place.locator(".pick").get_by_role("img", name=name)
            if is_card
            else place.locator(".chip:visible", has_text=name)
        )
        found.first.click()


def fill(place, fields):
    """Fields by the start of their labels: True ticks a box, and a menu's option is chosen."""
    for label, value in fields.items():
        field = place.locator(f'label:visible:text-is("{label}")').locator(
            "input, select, textarea"
        )
        if value is True:
            field.check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)


def unfold(place, summary):
    """Open a folded section, if it is not open yet, and return it."""
    heading = place.locator("summary", has_text=summary).first
    section = heading.locator("..")
    if section.get_attribute("open") is None:
        heading.click()
    return section


def caught_up(page, campaign):
    expect(page.locator("#place")).to_have_attribute("data-length", str(len(campaign)))


def go_on(gm, campaign, step):
    caught_up(gm, campaign)
    press(gm, f"Next: {step}")
