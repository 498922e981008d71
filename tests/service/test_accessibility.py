"""axe-core finds nothing serious on any screen or in the main dialogs, light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.service.hosting import hosting
from tests.service.playing import press
from tests.serving import FIGHT

ROUND = f"""{FIGHT}
    character add Lurker --npc --hidden
    note "the butler did it" --secret
    damage Ysolde 3
    undo
    deal Gunther 9s 7c qw tower 2s
    deal Malvo 10s 8c 5w
    assign Malvo melee 10s 8c 5w --at Gunther
    dispute "I had another card"
"""
GAMECRAFT = """
    init Heist --system gamecraft
    character add Gunther --pool finesse=4
    character add Guard --npc --pool finesse=3
    seat add Gil --plays Gunther
"""
SCREENS = ("", "/cast", "/record", "/record?view=versions", "/rules", "?at=14")
DIALOGS = ("do=entry&entry=13", "do=sheet&name=Gunther", "do=dispute&entry=13")
GM_DIALOGS = (
    *("do=character.add", "do=damage&name=Malvo", "do=play&name=Malvo", "do=amend&entry=16"),
    *("do=rewind&to=12", "do=seat.add", "do=upload", "do=tools"),
)
RUN = """async (options) => {
    const { passes, violations } = await axe.run(options);
    return { passed: passes.length, violations };
}"""
GO = "async (address) => (await import('/static/page/screen.js')).go(address)"  # quicker than a reload


def faults(page):
    """The script goes in through the browser's own tools, so the page's CSP stays in force."""
    found = []
    if page.evaluate("!window.axe"):
        page.evaluate(Axe().axe_script)
    # Colors are all that the dark look changes.
    for scheme, only in (
        ("light", {}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = page.evaluate(RUN, {"resultTypes": ["violations"], **only})
        assert results["passed"]
        found += [
            f"{page.url.split('/', 3)[3]}, {scheme}: {rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in results["violations"]
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"][:3]
        ]
    return found


def faults_at(page, places):
    table, found = page.url, []
    for place in places:
        page.evaluate(GO, table + place)
        assert page.url == table + place
        assert page.get_by_role("dialog").count() == ("do=" in place)
        assert not page.locator("#dialog-refused").count(), place
        found += faults(page)
    page.evaluate(GO, table)
    return found


@pytest.mark.parametrize("seat", ["GM", "Gil"])
def test_the_screens_and_dialogs(hall, start, sit, seat):
    table, is_gm = start(ROUND), seat == "GM"
    page = sit(hall.link(table.campaign, seat), phone=not is_gm)
    dialogs = [f"/rules?{query}" for query in (*DIALOGS, *GM_DIALOGS * is_gm)]
    found = faults_at(page, [*SCREENS, *dialogs])
    table.play("deal Ysolde 3c 4w 5w 1p qs\nready Gunther\nready Ysolde\nresolve")
    found += faults_at(page, [""])
    if is_gm:
        page.evaluate(GO, f"{page.url}?do=seat.add")
        page.get_by_role("dialog").get_by_role("textbox").first.fill("Guest")
        press(page, page.locator("#dialog button.primary").inner_text())
        page.get_by_role("img", name="QR code").wait_for()
        found += faults(page)
    other = sit(hall.link(start(GAMECRAFT).campaign, seat), phone=not is_gm)
    found += faults_at(other, ["", "/rules?do=character.add" if is_gm else "/cast"])
    assert not found, "\n".join(found)


def test_the_host_screen(tmp_path, chromium):
    with hosting(tmp_path / "host.journal") as hosted, chromium.new_context() as context:
        hosted.start("Salt")
        page = context.new_page()
        page.goto(hosted.link)
        found = faults(page)
    assert not found, "\n".join(found)
