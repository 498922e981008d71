"""The Host screen in Chromium, on a narrow phone."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.service.hosting import HOME, hosting

ZONE = "Asia/Kathmandu"


@pytest.fixture
def host(tmp_path, chromium):
    size, faults = {"width": 360, "height": 740}, []
    with (
        hosting(tmp_path / "host.journal") as hosted,
        chromium.new_context(viewport=size, timezone_id=ZONE, locale="en-GB") as context,
    ):
        page = hosted.page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(hosted.link)
        yield hosted
    assert not faults


def tap_twice(page, name, gap):
    button = page.get_by_role("button", name=name)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.wait_for_timeout(gap)
    page.mouse.click(box["x"] + 20, box["y"] + 20)


@pytest.mark.parametrize("gap", [100, 400])
def test_a_double_tap_makes_one_campaign(host, gap):
    page = host.page
    page.get_by_label("Name").fill("Salt")
    page.get_by_label("Real decks").check()
    page.reload()  # which keeps what was typed
    for button in ("Start the campaign", "Open the GodWar example"):
        tap_twice(page, button, gap)
        page.wait_for_url("**/table/**")
        page.go_back()
        expect(page.get_by_label("Name")).to_have_value("")
    assert host.names() == ["Salt", "The Papacy Affair"]
    salt = host.store.campaign("Salt")
    options = salt.status().options
    assert (options["decks"], options.get("foe-health", "bands")) == ("physical", "bands")
    local = datetime.fromisoformat(salt.entry(2).header.at).astimezone(ZoneInfo(ZONE))
    expect(page.locator("li", has_text="Salt")).to_contain_text(f"{local:%H:%M}")
    page.get_by_role("button", name="Open as GM: Salt").click()
    page.wait_for_url(f"**/table/{salt.id}**")


def test_a_clumsy_host_is_told_what_happened(host, tmp_path):
    page = host.page
    page.get_by_label("Gamecraft").check()
    expect(page.get_by_label("Real decks")).to_be_hidden()
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.get_by_text("Starting…")).to_be_visible()
    expect(page.get_by_label("Name")).to_have_accessible_description(re.compile("cannot be empty"))

    tap_twice(page, "Let phones on this network join", 150)
    expect(page.get_by_text(f"http://{HOME}:{host.port}")).to_be_visible()

    with hosting(tmp_path / "other.journal") as other:
        other.start("<b>" + "W" * 77)
        (tmp_path / "copy").write_bytes(other.post("backup").content)
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Import a file").click()
    choosing.value.set_files(tmp_path / "copy")
    expect(page.get_by_text("was added")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="<b>WWW")).to_be_visible()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download a backup").click()
    assert "here already" in host.upload(saving.value.path().read_bytes())[0][1]
    assert not re.search("`|--", page.inner_text("body"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.context.set_offline(True)
    page.get_by_role("button", name="Open as GM").click()
    expect(page.get_by_text("does not answer")).to_be_visible()
