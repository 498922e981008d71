"""The table behind a proxy: its public address, and answers that go missing."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from journal import Unusable
from service.links import base_url
from tests.postgres import free_port
from tests.service.playing import press, try_to_press
from tests.serving import FIGHT, serving

ADDRESSES = {
    "HTTPS://Table.Example:443/": "https://table.example",
    "http://table.example:80": "http://table.example",
    "http://table.example:443": "http://table.example:443",
    "https://my_table.example:08443": "https://my_table.example:8443",
    "https://Würfel.example": "https://xn--wrfel-kva.example",
    "https://straße.example": "https://xn--strae-oqa.example",
    "https://हिन्दी.example": "https://xn--j2bd4cyah0f.example",
    "http://[0:0:0:0:0:0:0:1]:80": "http://[::1]",
}


def test_a_public_url_is_written_as_a_browser_writes_its_origin(chromium):
    with chromium.new_page() as page:
        for given, origin in ADDRESSES.items():
            assert base_url(given) == origin == page.evaluate("url => new URL(url).origin", given)


@pytest.mark.parametrize("host", ["a:99999", "a:0", "a:b", "[1]", "a/b", "me@a", "ü..a", "<a>", ""])
def test_an_impossible_public_url_is_refused(host):
    with pytest.raises(Unusable):
        base_url(f"https://{host}")


def test_moves_from_the_public_origin_are_taken(given, tmp_path):
    campaign, port = given(FIGHT, tmp_path / "t.journal").campaign, free_port()
    flags = ("--public-url", "https://würfel.example:443")
    with serving(tmp_path / "t.journal", *flags, port=port) as server:
        gil, note = server.seat(campaign, "Gil"), {"type": "note", "text": "hello"}
        for origin, status in (("", 200), (":8443", 403)):
            headers = {"Origin": f"https://xn--wrfel-kva.example{origin}"}
            assert gil.post("/commands", json=note, headers=headers).status_code == status
        assert httpx.head(f"{server.url}/healthz", trust_env=False).status_code == 200


def test_a_move_is_recorded_once_though_a_proxy_fails_after_the_commit(hall, start, sit):
    campaign = start().campaign
    gm, length, failures = sit(hall.link(campaign)), len(campaign), [502, 504]

    def proxy(route):
        answer = route.fetch()
        if failures:
            route.fulfill(status=failures.pop(), body="<h1>Bad gateway</h1>")
        else:
            route.fulfill(response=answer)

    gm.route("**/moves", proxy)
    press(gm, re.compile("^Deal"))
    assert (failures, len(campaign)) == ([], length + 1)

    failures += [504] * 4
    gm.get_by_role("textbox").last.fill("Nobody hears back.")
    assert try_to_press(gm, re.compile("note", re.I))
    expect(gm.locator("#error")).to_contain_text("was recorded")
    assert (failures, len(campaign)) == ([], length + 2)
