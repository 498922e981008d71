"""Tapping and typing on the web table, as a person does."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# A flag, a backtick, a card's code, or Python's own words.
TERMINAL_TALK = re.compile(r"(?<![\w-])--[a-z]|`|\b(?:10|[1-9PNQK])[SCWP]\b|\bM\d\d?\b|\bNone\b")


def page_of(place):
    return getattr(place, "page", place)


def at_rest(place):
    """Wait until the page takes a press."""
    page = page_of(place)
    page.wait_for_selector("body:not([aria-busy], [data-settling], [data-picking])")
    return page


def caught_up(page, campaign):
    expect(page.locator("body")).to_have_attribute("data-entries", str(len(campaign)))
    return at_rest(page)


def in_front(place):
    """The open dialog, if there is one."""
    dialog = page_of(place).locator("#dialog")
    return dialog if dialog.count() else place


def button(place, name):
    return in_front(place).get_by_role("button", name=name, exact=isinstance(name, str))


def try_to_press(place, name):
    """Press a button, and return the page's refusal, if any."""
    page = at_rest(place)
    button(place, name).wait_for()
    at_rest(page)
    button(place, name).click()
    at_rest(page)
    assert not TERMINAL_TALK.findall(page.locator("body").inner_text())
    return " ".join(page.locator("#error").all_inner_texts())


def press(place, *names):
    for name in names:
        assert try_to_press(place, name) == ""


def tap(place, *names):
    """Cards by their names, and chips by the start of their labels."""
    for name in names:
        at_rest(place)
        label = re.compile(rf"^{re.escape(name)}\b")
        found = (
            in_front(place)
            .locator("input")
            .and_(
                page_of(place)
                .get_by_role("radio", name=label)
                .or_(page_of(place).get_by_role("checkbox", name=label))
            )
        )
        found.first.click()
    at_rest(place)


def fill(place, fields):
    """Fields by their labels: True ticks a box, and a menu's option is chosen by its text."""
    page = page_of(place)
    for label, value in fields.items():
        at_rest(page)
        name = re.compile(rf"^{re.escape(label)}\b")
        if isinstance(value, bool):
            in_front(place).get_by_role("checkbox", name=name).set_checked(value)
            continue
        kinds = page.get_by_role("textbox", name=name).or_(page.get_by_role("combobox", name=name))
        field = in_front(place).locator("input, select, textarea").and_(kinds).last
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
    at_rest(page)


def unfold(place, summary="More"):
    in_front(place).locator("details:not([open]) > summary", has_text=summary).click()


def visit(page, screen):
    at_rest(page).get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()
    expect(page.locator("#screen")).to_have_class(screen.lower())
    at_rest(page)


def open_entry(page, text):
    """Open the first line of the log that has this text."""
    press(page.locator(".log li", has_text=text).first, re.compile("^Open entry"))


def preview(place):
    return in_front(place).locator(".preview:visible")


def wanted(page):
    return page.locator("#wanted")


def play(place, *steps):
    """Tap the cards or chips, and press the button that is named last."""
    tap(place, *steps[:-1])
    press(place, steps[-1])


def step_up(place, label, times=1):
    for _ in range(times):
        at_rest(place)
        button(place, f"More {label}").click()
    at_rest(place)


def tile(page, name):
    return page.get_by_role("region", name=name, exact=True)


def invite(gm, person, character):
    """Make a seat from the Table screen, and return its link."""
    press(gm, "Invite a player")
    fill(gm, {"The player's own name": person})
    play(gm, character, "Make their link")
    link = gm.get_by_role("textbox", name="The link").input_value()
    gm.get_by_role("button", name="Done").click()
    return link


def slow_the_pace(gm):
    visit(gm, "Cast")
    press(gm, "Change: Pace")
    play(gm, "The GM gives every", "Set it")
    visit(gm, "Table")
