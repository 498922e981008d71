"""A page keeps up through tunnels, restarts and old phones, and says when it cannot."""

import re
import shutil
import signal

from playwright.sync_api import expect

from tests.harness import ROOT
from tests.postgres import free_port
from tests.service.mishaps import ATTACKED, HANDS
from tests.service.playing import caught_up, fill, open_entry, press, tap, visit
from tests.serving import FIGHT, serving

# What Safari 15.0 lacks, and a script might well reach for.
NEWER = """AbortSignal.timeout AbortSignal.any Array.prototype.at Array.prototype.findLast
    Array.prototype.findLastIndex Array.prototype.toSorted Array.prototype.toReversed
    String.prototype.at Object.hasOwn Object.groupBy Promise.withResolvers URL.canParse
    window.structuredClone window.BroadcastChannel window.requestIdleCallback
    Crypto.prototype.randomUUID HTMLFormElement.prototype.requestSubmit
    HTMLDialogElement.prototype.showModal Element.prototype.checkVisibility""".split()  # noqa: SIM905


def test_a_page_keeps_up_when_a_tunnel_holds_the_stream_back(hall, start, sit):
    table = start()
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    gil.route("**/live", lambda route: None)
    with gil.expect_request("**/live"):
        gil.reload()
    for text in ("Rain.", "Thunder."):
        table.play(f'note "{text}"')
        expect(gil.locator(".log")).to_contain_text(text, timeout=10_000)
    expect(gil.locator("#connection")).to_have_text("Live")


def test_moves_are_pushed_and_leave_picks_and_typing_alone(hall, start, sit):
    table = start(HANDS)
    gil, asked = sit(hall.link(table.campaign, "Gil"), phone=True), []
    gil.on("request", lambda request: "/fragments" in request.url and asked.append(request))
    for text in ("Rain.", "Thunder."):
        table.play(f'note "{text}"')
        expect(gil.locator(".log")).to_contain_text(text)
    assert asked == []
    tap(gil, "the Nine of Swords")
    fill(gil, {"A note": "Half a th"})
    for text in ("Hail.", "Snow."):
        table.play(f'note "{text}"')
        expect(gil.locator(".log")).to_contain_text(text)
    expect(gil.get_by_role("checkbox", name="Nine of Swords")).to_be_checked()
    expect(gil.get_by_role("textbox", name="A note")).to_have_value("Half a th")


def test_an_offline_page_asks_ever_less_often(hall, start, sit):
    gil, asked = sit(hall.link(start().campaign, "Gil"), phone=True), []
    gil.clock.install()
    gil.route("**/receipt", lambda route: (asked.append(route), route.abort()))
    gil.evaluate("dispatchEvent(new Event('offline'))")
    for _ in range(120):
        gil.clock.run_for(5000)
        gil.wait_for_timeout(10)
    assert 5 < len(asked) < 30  # in ten minutes


def test_the_strip_does_not_say_live_while_the_server_hangs(given, sit):
    campaign = given(FIGHT, "campaign.journal").campaign
    with serving("campaign.journal") as server:
        gil = sit(server.link(campaign, "Gil"), phone=True)
        gil.wait_for_timeout(300)
        server.process.send_signal(signal.SIGSTOP)
        try:
            expect(gil.locator("#connection")).to_have_text("No answer")
        finally:
            server.process.send_signal(signal.SIGCONT)
        expect(gil.locator("#connection")).to_have_text("Live")


def test_a_revoked_page_says_so_at_once(hall, start, sit):
    table = start(HANDS)
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    table.play("seat revoke Gil")
    expect(gil.get_by_text("Ask the GM for a new link")).to_be_visible(timeout=10_000)
    expect(gil.get_by_role("checkbox")).to_have_count(0)


def test_a_phone_without_the_newer_functions_can_play(hall, start, sit):
    table = start(ATTACKED)
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    gil.add_init_script(";".join(f"delete {name}" for name in NEWER))
    gil.reload()
    assert gil.evaluate("typeof AbortSignal.timeout") == "undefined"
    tap(gil, "the Two of Swords")
    press(gil, "Defend with Dodge")
    assert table.status().characters["Gunther"].defense == {"dodge": 2}


def test_no_script_has_what_safari_15_cannot_run():
    names = [re.sub(r"^window\.|^\w+\.prototype", "", name) for name in NEWER]
    syntax = [r"\(\?<[=!]", r"\bstatic\s*\{", r":has\(", r"^await\b", r"\bimport\b.*\bwith\s*\{"]
    newer = re.compile("|".join([*(rf"{re.escape(name)}\(" for name in names), *syntax]), re.M)
    scripts = list((ROOT / "service" / "static").rglob("*.js"))
    assert scripts
    assert not [(s.name, found) for s in scripts for found in newer.findall(s.read_text("utf-8"))]


def test_a_long_record_is_paged_and_the_past_stepped_through(hall, start, sit):
    table = start(FIGHT + "".join(f'note "Line {n}."\n' for n in range(150)))
    gm = sit(hall.link(table.campaign))
    visit(gm, "Record")
    for _ in range(4):
        press(gm.get_by_role("navigation", name="Pages", exact=True), "Earlier")
    open_entry(gm, "Line 20.")
    press(gm, "See the table then")
    for line in (19, 18, 17):
        press(gm, "Step back")
        table.play('note "Meanwhile."')
        caught_up(gm, table.campaign)
        expect(gm.locator(".log li").first).to_contain_text(f"Line {line}.")
    expect(gm.locator("#connection")).to_have_text("Live")


def test_a_page_whose_round_is_rewound_away_stays_live(hall, start, sit):
    table = start()
    before = table.status().head
    table.play("deal")
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    gil.goto(f"{gil.url}/record?round=1")
    caught_up(gil, table.campaign)
    table.campaign.do({"type": "rewind", "to": before})
    caught_up(gil, table.campaign)
    expect(gil.locator("#connection")).to_have_text("Live")


def test_a_page_outlasts_a_note_that_is_far_too_long(hall, start, sit):
    table = start()
    gm = sit(hall.link(table.campaign))
    gm.get_by_label("A note").evaluate("""(field) => {
        field.hidden = true; // laying it out would take long
        field.value = "word ".repeat(300_000);
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    table.play("damage Gunther 1")
    caught_up(gm, table.campaign)
    gm.locator("textarea").evaluate("field => { field.value = ''; field.hidden = false; }")
    fill(gm.locator("body"), {"A note": "Shorter."})
    press(gm, "Add the note")


def test_a_browser_outlasts_a_restart_and_notices_a_journal_put_back(given, sit, shell, tmp_path):
    live, port = tmp_path / "live.journal", free_port()
    table = given(FIGHT, live)
    with serving(live, port=port) as server:
        gil = sit(server.link(table.campaign, "Gil"), phone=True)
    expect(gil.locator("#connection")).to_contain_text("Offline")
    table.context.close()
    shutil.copy(live, tmp_path / "older.journal")
    shell('note "while you were away" -j', live)
    with serving(live, port=port):
        expect(gil.locator("#connection")).to_have_text("Live")
        expect(gil.locator(".log").get_by_text("while you were away")).to_have_count(1)
        expect(gil.locator("#tampered")).to_be_hidden()
    shell('note "what the GM would rather have said" -j older.journal')
    with serving(tmp_path / "older.journal", port=port):
        expect(gil.locator("#tampered")).to_be_visible()
