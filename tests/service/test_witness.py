"""The browser as witness, and the one-file verifier."""

import hashlib
import hmac
from contextlib import ExitStack
from pathlib import Path
from random import Random

import httpx
import pytest
from playwright.sync_api import expect

from journal import SYSTEMS, Store
from tests.forging import game_with_opened_luck, with_other_luck
from tests.harness import ROOT, installed
from tests.journal.tampering import chain_of, overwrite, parts_of, saved, unguarded
from tests.postgres import eventually, free_port
from tests.service.hosting import spoil
from tests.service.playing import at_rest, caught_up, fill, press, visit
from tests.serving import FIGHT, serving

PLAYED = f"""{FIGHT}
    note "We owe the ferryman ten florins."
    deal Gunther 9s 7c 6w 4p 2s
    deal Ysolde 3c 4w 5w 1p 2s
    deal Malvo 10s 8c 5w
    assign Malvo melee 10s 8c --at Gunther
"""


def witnessed(page):
    return audit_view(page).locator("#report")


def audit_view(page):
    if "view=audit" not in page.url:
        visit(page, "Record")
        at_rest(page).get_by_role("link", name="Audit", exact=True).click()
    expect(page.locator("#report[data-verdict]")).to_be_visible()
    at_rest(page).locator("#checking").evaluate("fold => (fold.open = true)")
    return page


def kept(page):
    return page.evaluate(
        "JSON.parse(localStorage.getItem(`witness ${document.body.dataset.campaign}`))"
    )


def has_kept(page, receipt):
    eventually(lambda: (kept(page) or {}).get("latest") == receipt)


def rewritten(campaign, old, new, *, amended=True):
    rows = [row.replace(old, new) for row in campaign.export()]
    return dict(enumerate(chain_of(parts_of(rows)) if amended else rows, 1))


def test_the_pages_own_hashes_are_those_of_hashlib(hall, start, sit):
    page, random = sit(hall.link(start().campaign)), Random(1)
    texts = ["".join(random.choices('az\n"é🂡', k=n)) for n in (*range(70), 119, 120, 100_000)]
    texts += ["x" * n for n in (55, 56, 63, 64, 65)]
    script = """async (texts) => {
        const { digestOf, hex, hmac } = await import("/static/witness/sha256.js");
        return texts.map((text) => [digestOf(text), hex(hmac(text, "label/0"))]);
    }"""
    wanted = [
        [
            hashlib.sha256(t.encode()).hexdigest(),
            hmac.new(t.encode(), b"label/0", "sha256").hexdigest(),
        ]
        for t in texts
    ]
    assert page.evaluate(script, texts) == wanted


def test_it_says_when_it_has_no_receipt_and_later_that_nothing_has_changed(hall, start, sit):
    table = start(PLAYED)
    page = sit(hall.link(table.campaign, "Gil"), phone=True)
    expect(witnessed(page)).to_contain_text("This device has no earlier receipt")
    address, first = page.url, table.campaign.receipt()
    has_kept(page, first)
    page.goto("about:blank")
    table.play("session end\nsession start\n" + "note Later.\n" * 700)
    page.goto(address)
    expect(witnessed(page)).to_contain_text("nothing was rewritten since it first came here")
    has_kept(page, table.campaign.receipt())
    with page.expect_download() as download:
        press(page, "Save my receipts")
    text = download.value.path().read_text("utf-8")
    assert "Session 1" in text and table.campaign.receipt() in text
    fill(audit_view(page), {"Other receipts": f"Here: {first.upper()}. And 3:{'0' * 64}"})
    press(page, "Check the whole record")
    expect(page.locator("#checked .bad")).to_contain_text("receipt for entry 3 does not match")
    expect(page.locator("#checked")).to_contain_text(f"All {len(table.campaign)} entries")
    page.reload()
    expect(page.locator("#verdict.bad")).to_contain_text("not what a pasted receipt says")
    expect(page.locator("#witnessed")).to_be_empty()


def test_each_pasted_receipt_is_answered_for(hall, start, sit):
    table = start(PLAYED)
    earlier = table.campaign.receipt()
    table.play("note Later.")
    latest = table.campaign.receipt()
    page = audit_view(sit(hall.link(table.campaign, "Gil"), phone=True))
    for pasted, told in {
        earlier: "The pasted receipt matches.",
        f"At 21:30, {earlier[:40]}\n{earlier[40:]} and {latest}": "that match: 2 of 2.",
        f"{latest} 3:{'0' * 64}": "The pasted receipt for entry 3 does not match",
        f"{latest} {earlier[:-9]}": "is cut short, so it was not checked.",
    }.items():
        fill(page, {"Other receipts": pasted})
        press(page, "Check the whole record")
        expect(page.locator("#checked")).to_contain_text(told)
        expect(page.locator("#checked .bad")).to_have_count(int("not" in told))


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])
def test_a_rewritten_entry_raises_an_alarm_that_stays(given, location, sit, restarted):
    table, port = (
        given(PLAYED.replace("rule decks", "note Dawn.\nrule decks"), location),
        free_port(),
    )
    with ExitStack() as running:
        server = running.enter_context(serving(location, port=port))
        page = sit(server.link(table.campaign, "Gil"), phone=True)
        honest = table.campaign.receipt()
        has_kept(page, honest)
        if restarted:
            running.close()
        rows = rewritten(table.campaign, b"Dawn.", b"Dusk.")  # it comes before the seat's entry
        table.context.close()
        overwrite(location, rows)
        forged = installed("note", "All is well.", "--json", "-j", location, cwd=".").json
        if restarted:
            running.enter_context(serving(location, port=port))
        expect(page.locator("#tampered")).to_contain_text("or one before it, was rewritten")
        page.set_viewport_size({"width": 390, "height": 400})
        page.mouse.wheel(0, 2000)
        expect(page.locator("#tampered")).not_to_be_in_viewport()
        expect(page.get_by_role("link", name="Alarm")).to_be_in_viewport()
        page.reload()
        expect(witnessed(page)).to_contain_text("The record is not what this browser saw on")
        assert kept(page)["latest"] == honest
        press(audit_view(page), "Go on from the record as it is now")
        expect(page.locator("#tampered")).to_be_hidden()
        expect(page.get_by_role("link", name="Alarm")).to_be_hidden()
        has_kept(page, f"{forged['seq']}:{forged['hash']}")
        expect(page.locator("#alarms")).to_contain_text("Alarm on")
        assert kept(page)["alarms"][0]["latest"] == honest


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("old", [b"ten florins", b'"8c"'], ids=["old", "recent"])
def test_an_edited_entry_is_shown_to_every_seat_as_damage(given, location, sit, restarted, old):
    script = PLAYED.replace("    deal Gunther", "note On.\n" * 250 + "deal Gunther")
    table, port = given(f"{script}\nseat add GM --gm", location), free_port()
    seq = next(n for n, row in enumerate(table.campaign.export(), 1) if old in row)
    with ExitStack() as running:
        server = running.enter_context(serving(location, port=port))
        pages = [sit(server.link(table.campaign, name)) for name in ("Gil", "GM")]
        overwrite(
            location, {seq: rewritten(table.campaign, old, b'"9c"'[: len(old)], amended=False)[seq]}
        )
        if restarted:
            running.close()
            running.enter_context(serving(location, port=port))
        for page in pages:
            expect(page.locator("body")).to_contain_text(f"damaged at entry {seq}")
        pages[0].reload()
        expect(pages[0].locator("body")).to_contain_text(f"damaged at entry {seq}")
        assert "Unavailable" not in pages[0].content()


@pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])
def test_forgery_after_the_last_receipt_and_a_quiet_hand_are_in_the_report(
    given, location, sit, restarted
):
    table, port = given(PLAYED, location), free_port()
    with ExitStack() as running:
        server = running.enter_context(serving(location, port=port))
        page = sit(server.link(table.campaign, "Gil"), phone=True)
        has_kept(page, table.campaign.receipt())
        address = page.url
        page.goto("about:blank")
        _, raised = table.play("resolve\nweapon Malvo blade --bonus 9")
        if restarted:
            running.close()
        overwrite(location, rewritten(table.campaign, b'"result":18', b'"result":28'))
        if restarted:
            running.enter_context(serving(location, port=port))
        page.goto(address)
        expect(witnessed(page).locator("#verdict.bad")).to_contain_text("tampered with")
        expect(page.locator("#witnessed")).to_be_empty()
        report = audit_view(page).locator("#report")
        expect(report).to_contain_text(
            "round 1. Action resolved (Malvo): the result is recorded as 28"
        )
        expect(report).to_contain_text("round 1: The GM changes Malvo's numbers or weapons")
        report.locator("li", has_text="The GM changes").get_by_role("link").click()
        expect(page.locator("#dialog-title")).to_have_text(f"Entry {raised}")


def test_a_record_that_is_cut_short_of_the_seat_leaves_the_receipts_within_reach(given, sit):
    # With a GM's seat, or the server would add one, and stop when its own entry went.
    table = given(f"{PLAYED}seat add GM --gm", "campaign.journal")
    with serving("campaign.journal") as server:
        page = sit(server.link(table.campaign, "Gil"), phone=True)
        has_kept(page, receipt := table.campaign.receipt())
        with unguarded("campaign.journal") as sql:
            sql("DELETE FROM stored_events WHERE originator_version > 6")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save my receipts").click()
    assert receipt in download.value.path().read_text("utf-8")


def test_phones_cut_by_themselves_and_check_the_opened_shuffles(hall, start, sit):
    table = start(FIGHT.replace("rule decks physical", ""))
    campaign = table.campaign
    gm, gil = sit(hall.link(campaign)), sit(hall.link(campaign, "Gil"), phone=True)
    visit(gm, "Cast")
    press(gm, "Change: Shuffles and dice", "Open the dealing")
    visit(gm, "Table")
    expect(gm.locator("#stage")).to_contain_text("Cut by Gunther. Still to cut: Ysolde.")
    sit(hall.link(campaign, "Yara"), phone=True)
    expect(gm.locator("#stage")).to_contain_text("Cut by Gunther and Ysolde.")
    table.play("deal\nend-round\nsession end")
    press(audit_view(caught_up(gil, campaign)), "Check the whole record")
    expect(gil.locator("#checked")).to_contain_text("All 3 opened shuffles and rolls were fair.")
    expect(gil.locator("#checked")).to_contain_text("This device's cuts are in the record: all 1.")
    assert campaign.dealing().cut == ()  # so tonight's backup does not hold next week's cuts
    table.play("session start")
    eventually(lambda: len(campaign.dealing().cut) == 2)


def test_a_cut_that_the_device_did_not_make_is_pointed_out(hall, start, sit):
    table = start(f"{FIGHT}\ndealing open\ncut mine --as Gunther")
    page = sit(hall.link(table.campaign, "Gil"), phone=True)
    expect(witnessed(page)).to_contain_text("cut for you was not made by this device")
    expect(audit_view(page).locator("#report")).to_contain_text("did not come from their seat")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_one_file_verifier_needs_no_server(chromium, system):
    with Store("game.journal", create=True) as store:
        campaign = game_with_opened_luck(store, system)
        rows, receipt = list(campaign.seen_by("Bo").export()), campaign.receipt()
    Path("receipts.txt").write_text(f"Session 1\n{receipt[:30]}\n{receipt[30:]}", "utf-16")
    windows = b"".join(rows).decode().replace("\n", "\r\n").encode("utf-16")
    with chromium.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((ROOT / "examples/verifier.html").as_uri())
        answer = page.locator("#answer")
        page.set_input_files("#files", [saved([windows]), "receipts.txt"])
        expect(answer).to_contain_text(f"Nothing up to entry {len(rows)} has changed")
        expect(answer).to_contain_text("were fair")
        expect(answer.locator(".bad")).to_have_count(0)
        for n, (told, forged) in enumerate(
            {
                "its secret does not give": with_other_luck(rows),
                "Entry 3 does not follow": [*rows[:2], rows[2].replace(b'"at":"2', b'"at":"1')],
                f"the record ends at entry {len(rows) - 1}": rows[:-1],
                "was rewritten": chain_of(parts_of(row.replace(b"Luck", b"Lick") for row in rows)),
            }.items()
        ):
            page.set_input_files("#files", saved(forged, f"{n}.jsonl"))
            expect(answer.locator("ul").last.locator(".bad")).to_contain_text(told)
        expect(answer.locator("ul:has(.bad)")).to_have_count(4)  # each record has its own answer


def test_the_server_hands_out_the_same_verifier_and_the_audit(hall, start):
    served = httpx.get(f"{hall.url}/verifier.html", trust_env=False)
    assert served.text == (ROOT / "examples/verifier.html").read_text("utf-8")
    campaign = start(PLAYED).campaign
    with hall.seat(campaign, "Gil") as gil, hall.seat(campaign) as gm:
        reports = [
            seat.get("/audit", params={"receipt": f"2:{'0' * 64}"}).json() for seat in (gil, gm)
        ]
        assert gil.get("/dealing").json()["open"] is False
    assert [(r["whole"], r["findings"][0]["entry"]) for r in reports] == [(False, 2), (True, 2)]


def test_a_restore_that_loses_only_a_cut_raises_no_alarm(given, sit):
    script = FIGHT.replace("rule decks physical", "") + "seat add GM --gm\ndealing open"
    table, port = given(script, "campaign.journal"), free_port()
    campaign, length = table.campaign, len(table.campaign)
    with serving("campaign.journal", port=port) as server:
        page = sit(server.link(campaign, "Gil"), phone=True)
        eventually(lambda: campaign.dealing().cut)
        eventually(lambda: kept(page)["cuts"][0].get("recorded"))
        words = campaign.dealing().words
    with unguarded("campaign.journal") as sql:
        sql(f"DELETE FROM stored_events WHERE originator_version > {length}")
        sql("DELETE FROM snapshots")
    with serving("campaign.journal", port=port):
        eventually(lambda: campaign.dealing().words == words)
        expect(witnessed(page).locator("#verdict.good")).to_contain_text("Nothing was tampered")
    assert kept(page)["alarms"] == []


def test_a_damaged_record_downloads_as_far_as_it_is_good(given, sit):
    table = given(
        PLAYED.replace("    deal Gunther", "note On.\n" * 250 + "deal Gunther"), "a.journal"
    )
    with serving("a.journal") as server:
        page = sit(server.link(table.campaign, "Gil"), phone=True)
        visit(page, "Record")
        spoil("a.journal", table.campaign, 20)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the record").click()
        expect(page.locator("#error")).to_contain_text("only the entries before entry 20")
    assert len(download.value.path().read_bytes().splitlines()) == 19
