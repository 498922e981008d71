"""Being told on the page that it is one's turn."""

import re

from playwright.sync_api import expect

from tests.service.playing import at_rest, press

TABLE = "init T\nrule pace auto\ncharacter add Ada\nseat add Pat --plays Ada"
LISTEN = """() => {
    window.told = [];
    document.hasFocus = () => false;
    OscillatorNode.prototype.start = () => told.push("sound");
    OscillatorNode.prototype.stop = () => {};
    ServiceWorkerRegistration.prototype.showNotification = async (title, { body }) => told.push(body);
    Notification.requestPermission = async () => "granted";
}"""


def offered(page):
    press(page, "Alerts")
    return [box.get_attribute("data-alert") for box in page.locator("[data-alert]:visible").all()]


def test_the_tab_says_so_and_the_chosen_alerts_follow(hall, start, sit):
    table = start(TABLE)
    pat = sit(hall.link(table.campaign, "Pat"))
    pat.evaluate(LISTEN)
    assert offered(pat) == ["sound", "notification", "awake"]
    for name in ("A sound", "A notification"):
        at_rest(pat).get_by_label(name).check()
    press(pat, "Done")
    pat.evaluate("told.length = 0")
    assert "Your move" not in pat.title()
    table.play("deal")
    expect(pat).to_have_title(re.compile("^● Your move"))
    expect(pat.locator("link[rel=icon]")).to_have_attribute("href", re.compile("turn"))
    pat.wait_for_function(
        "() => told.includes('sound') && told.some((text) => text.includes('pick cards'))"
    )
    table.play("end-round")
    expect(pat).to_have_title(re.compile("^Table"))


def test_plain_http_is_offered_only_what_works_there(hall, start, sit):
    pat = sit(hall.link(start(TABLE).campaign, "Pat"), phone=True, has_touch=True, is_mobile=True)
    pat.add_init_script(
        "Object.defineProperty(window, 'isSecureContext', { value: false }); delete Navigator.prototype.wakeLock"
    )
    pat.reload()
    assert offered(pat) == ["sound", "vibration"]


def test_the_table_can_be_put_on_a_home_screen(hall, start, sit):
    table = start(TABLE)
    pat = sit(hall.link(table.campaign, "Pat"))
    manifest = pat.context.new_cdp_session(pat).send("Page.getAppManifest")
    assert (
        manifest["errors"] == [] and f'"start_url":"/table/{table.campaign.id}"' in manifest["data"]
    )
    assert pat.request.get(f"{hall.url}/static/icons/table.png").body().startswith(b"\x89PNG")
