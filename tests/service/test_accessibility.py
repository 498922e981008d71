"""axe-core finds nothing serious on any screen or in the main dialogs, light or dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.service.hosting import hosting
from tests.service.playing import at_rest, press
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
    character add Gunther
    character add Guard --npc
    seat add Gil --plays Gunther
"""
SCREENS = ("", "/cast", "/record", "/record?view=versions", "/rules", "?at=14")
DIALOGS = ("do=entry&entry=13", "do=sheet&name=Gunther", "do=dispute&entry=13")
GM_DIALOGS = (
    *("do=character.add", "do=damage&name=Malvo", "do=play&name=Malvo", "do=mend&entry=16"),
    *("do=rewind&to=12", "do=seat.add", "do=upload", "do=tools"),
)


def faults(page):
    """The script goes in through the browser's own tools, so the page's CSP stays in force."""
    found, axe = [], Axe()
    # Colors are all that the dark look changes.
    for scheme, only in (
        ("light", {}),
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    ):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = axe.run(page, options={"resultTypes": ["violations"], **only}).response
        assert results["passes"]
        found += [
            f"{page.url.split('/', 3)[3]}, {scheme}: {rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in results["violations"]
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"][:3]
        ]
        axe = Axe("0")  # it is in the page now
    return found


def faults_at(page, places):
    table, found = page.url, []
    for place in places:
        assert page.goto(table + place).ok
        page.locator("#connection.live").wait_for()
        assert page.get_by_role("dialog").count() == ("do=" in place)
        assert not page.locator("#dialog-refused").count(), place
        found += faults(at_rest(page))
    page.goto(table)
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
        page.goto(f"{page.url}?do=seat.add")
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
