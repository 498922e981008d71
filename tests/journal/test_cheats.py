"""The ways to cheat that a table worries about, each caught or closed."""

import json

import pytest

from journal import Store
from tests.harness import ROOT
from tests.journal.tampering import chain_of, database, parts_of, saved

DUEL = """
    init Duel
    rule decks physical
    character add Ada melee=3 dodge=2 toughness=6 willpower=2
    character add Bo melee=1 toughness=6 willpower=2
    character add Malvo --npc --effort 2 melee=3 toughness=6 willpower=2
    weapon Malvo blade --bonus 1 --default melee
    deal Ada 9s 2c 6w 4p 1s
    deal Bo 9s 2c 6w 4p 1s
    deal Malvo 7s 4c
    assign Malvo melee 7s 4c --at Ada
    resolve
"""
DIGITAL = """
    init Cards --seed 4
    character add Ada melee=3 toughness=6 willpower=2
    character add Malvo --npc melee=3 toughness=6 willpower=2
"""


def forged(campaign, change):
    """An export in which `change(event)` has been at every event, with its chain mended."""
    entries = parts_of(campaign.export())
    for part in (part for parts in entries for part in parts[2:] if isinstance(part, dict)):
        for event in part["events"]:
            change(event)
    return saved(chain_of(entries), "forged.jsonl")


def audit(shell, *words):
    done = shell("audit --json", *words)
    report = json.loads(done.out)
    assert done.code == (3 if report["findings"] else 0)
    return report


@pytest.mark.parametrize("viewer", ["gm", "Ada", "table"])
def test_a_result_that_is_raised_after_the_last_receipt_is_found(given, shell, viewer):
    campaign = given(DUEL).campaign

    def raise_it(event):
        if event["type"] == "action.resolved":
            event["verdict"] |= {"result": 21, "margin": 21, "tier": "astounding"}

    file, receipt = forged(campaign.seen_by(viewer), raise_it), f"10:{campaign.entry(10).hash}"
    assert shell("verify", file, "--receipt", receipt).code == 0
    (finding,) = audit(shell, file, "--receipt", receipt)["findings"]
    assert finding["entry"] == 11
    assert "the result is recorded as 21, but should be 11" in finding["text"]


def add_damage(event):
    if event["type"] in ("damage.applied", "damage.reckoned"):
        event["amount"] += 5
    elif event["type"] == "track.changed":
        event["after"] -= 5


def test_added_damage_is_found_and_by_a_player_once_the_sheet_is_opened(given, shell):
    table = given(f"{DUEL}\napply")
    assert audit(shell, forged(table.campaign, add_damage))["findings"][0]["entry"] == 12
    before = audit(shell, forged(table.campaign.seen_by("Ada"), add_damage))
    assert not before["findings"]
    assert any("secret sheet (Malvo)" in text for text in before["unchecked"])
    table.play("disclose --sheet Malvo")
    after = audit(shell, forged(table.campaign.seen_by("Ada"), add_damage))
    assert {finding["entry"] for finding in after["findings"]} == {12}
    assert not any("secret sheet" in text for text in after["unchecked"])


@pytest.mark.parametrize(("dealing", "viewer"), [("", "gm"), ("open", "gm"), ("open", "Ada")])
def test_a_good_card_that_is_swapped_out_of_a_deck_is_found(given, shell, dealing, viewer):
    table = given(DIGITAL + ("dealing open\ncut luck --as Ada\n" if dealing else ""))
    (deal,) = table.play("deal")
    hand = table.status().characters["Ada"].hand
    table.play("end-round\nsession end")
    swapped = {}

    def swap(event):
        if event["type"] == "deck.ordered" and event["who"] == "c2":
            swapped.update({hand[0]: event["pile"][-1], event["pile"][-1]: hand[0]})
        for key in ("pile", "cards") if event.get("who") == "c2" else ():
            if key in event:
                event[key] = [swapped.get(card, card) for card in event[key]]

    findings = audit(shell, forged(table.campaign.seen_by(viewer), swap))["findings"]
    assert findings[0]["entry"] == deal
    assert viewer == "Ada" or hand[0] not in findings[0]["text"]  # no view shows a draw pile


def test_a_weapon_that_is_raised_for_one_blow_is_announced_and_listed(given, shell):
    table = given(DUEL, "campaign.journal")
    up, _, down = table.play("""
        weapon Malvo blade --bonus 9 --default melee
        apply
        weapon Malvo blade --bonus 1 --default melee
    """)
    log = shell("log --as Ada").out
    assert log.count("The GM changes Malvo's numbers or weapons in mid-round.") == 2
    assert "bonus" not in log and "+9" not in log
    assert f"numbers or weapons in mid-round (entry {up})" in " ".join(
        shell("recap --full").out.split()
    )
    for viewer in ("gm", "Ada"):
        report = audit(shell, "--as", viewer)
        assert ([remark["entry"] for remark in report["remarks"]], report["findings"]) == (
            [up, down],
            [],
        )
    table.play("disclose --sheet Malvo")
    assert "bonus 1 → 9" in shell("log --as Ada").out.replace("->", "→")


@pytest.mark.parametrize(
    ("change", "announced"),
    [
        ("character set Malvo --armor 3", True),
        ("weapon Malvo knife --bonus 2", True),
        ("minions set Rats --damage 4", True),
        ("character set Malvo melee=3", False),
        ("character set Ada melee=4", False),
        ("character set Shade melee=4", False),
        ("character add Late --npc melee=4", False),
    ],
)
def test_only_a_change_to_a_known_foe_is_announced_and_only_in_a_round(given, change, announced):
    table = given(f"""{DIGITAL}
        minions add Rats --destiny 1 --result 3 --health 2
        character add Shade --npc --hidden
    """)
    with table.campaign.trial():
        assert "SheetTouched" not in repr(table.when(change))
    table.play("deal")
    assert ("SheetTouched" in repr(table.when(change))) == announced


def test_a_players_log_shows_where_the_gm_did_something_unseen(given, shell):
    table = given(DUEL, "campaign.journal")
    first, _, _ = table.play("note A. --secret\nnote B. --secret\nnote C. --secret --as Bo")
    assert shell("log --as Ada --last 2").out == f"{first}. The GM does something unseen.\n"
    assert [entry["events"] for entry in shell("log --as Ada --last 2 --json").json] == [[], []]


def test_a_move_that_is_entered_for_a_seated_player_says_by_whom(given, shell):
    table = given(f"{DUEL}\nseat add Ann --plays Ada", "campaign.journal")
    by_gm, at_the_terminal, _ = table.play("defend Ada dodge 2c\nready Ada --as Ada\nready Bo")
    table.campaign.seen_by(table.campaign.seats()[0].viewer).do(
        {"type": "defend", "name": "Ada", "ability": "dodge", "cards": ["1s"]}
    )
    log = shell("log --as Bo").out
    assert log.count("Entered for") == 2 and "Entered for Ada by the GM." in log
    table.play('amend 4 "character add Bo melee=2 toughness=6 willpower=2"')
    assert shell("log --as Bo").out.count("Entered for") == 2
    remarks = audit(shell, "--as", "Ada")["remarks"]
    assert [r["entry"] for r in remarks if r["kind"] == "entered"] == [by_gm, at_the_terminal]


def hand_after_a_deal(location):
    with Store(location) as store:
        store.campaign().do({"type": "deal"})
        return store.campaign().status().characters["Ada"].hand


@pytest.mark.parametrize("is_open", [False, True])
def test_a_backup_foretells_the_next_session_only_while_dealing_is_sealed(given, shell, is_open):
    table = given(DIGITAL + "dealing open\n" * is_open + "deal\nend-round", "campaign.journal")
    assert shell("backup last-week.journal").code == 0
    table.play("session end")
    assert shell("session end -j last-week.journal").code == 0
    foretold = hand_after_a_deal("last-week.journal") == hand_after_a_deal("campaign.journal")
    assert foretold != is_open


def test_each_discretionary_act_is_a_remark_and_no_finding(given, shell):
    table = given(f"{DUEL}\napply --damage 2 --reason Grazed", "campaign.journal")
    table.play("""
        end-round
        note "The duke is late."
        reword 14 "The duke is dead."
        amend 14 "note 'The earl is late.'" --reason "Wrong man"
        shuffle Ada
        rewind --round 1
    """)
    report = audit(shell, "--as", "Bo")
    texts = {remark["kind"]: remark["text"] for remark in report["remarks"]}
    assert not report["findings"]
    assert list(texts) == ["override", "rewording", "amendment", "shuffle", "back"]
    assert "It read “The duke is late.”, and now reads “The duke is dead.”" in texts["rewording"]
    assert (
        "Was: Note: The duke" in texts["amendment"] and "Now: Note: The earl" in texts["amendment"]
    )


def test_an_entry_under_a_rule_since_corrected_is_a_remark(shell):
    report = audit(shell, ROOT / "tests/journals/format-1-earlier-rules.jsonl")
    assert not report["findings"]
    assert "now meet in a contest (G40)" in " ".join(r["text"] for r in report["remarks"])


def test_a_receipt_that_does_not_match_or_is_past_the_end_is_a_finding(given, shell):
    campaign = given(DUEL).campaign
    kept = [f"{seq}:{campaign.entry(seq).hash}" for seq in (4, 11)]
    flags = [word for receipt in kept for word in ("--receipt", receipt)]
    rows = list(campaign.export())
    assert "cut off" in audit(shell, saved(rows[:9]), *flags)["findings"][0]["text"]
    other = saved(chain_of(parts_of(row.replace(b"blade", b"sword") for row in rows)))
    (finding,) = audit(shell, other, *flags)["findings"]
    assert (finding["entry"], "after entry 4" in finding["text"]) == (11, True)


@pytest.mark.parametrize("seq", [1, 5, 11])
def test_an_entry_that_was_edited_and_not_mended_is_a_finding(given, shell, seq):
    rows = list(given(DUEL).campaign.export())
    rows[seq - 1] = rows[seq - 1].replace(b'"at":"2', b'"at":"1')
    assert [finding["entry"] for finding in audit(shell, saved(rows))["findings"]] == [seq]


def test_an_audit_changes_nothing_and_trusts_no_snapshot(given, shell):
    table = given(DIGITAL + "note x\n" * 120 + "deal", "campaign.journal")
    table.context.close()
    with database("campaign.journal") as sql:
        sql("UPDATE snapshots SET state = x'00'")
    assert not audit(shell)["findings"]
    with database("campaign.journal") as sql:
        assert sql("SELECT DISTINCT state FROM snapshots WHERE seq > 0").fetchall() == [(b"\0",)]


@pytest.mark.parametrize(
    ("line", "code", "told"),
    [
        ("audit nothing.jsonl", 2, "cannot be read"),
        ("audit --session 9", 1, "There is no session 9"),
        ("audit --receipt 12", 2, "is not a receipt"),
        ("status -j ada.jsonl", 2, "a player's export"),
        ("log -j ada.jsonl --as gm", 2, "not exported for gm"),
        ("log -j ada.jsonl --as Bo", 2, "not exported for Bo"),
        ("audit ada.jsonl --as Bo", 3, "finding"),
        ("note x -j all.jsonl", 3, "can only be read"),
        ("disclose", 2, "--round R or --sheet NAME"),
        ("disclose --sheet Ada", 1, "already"),
    ],
)
def test_what_cannot_be_done_says_why(given, shell, line, code, told):
    campaign = given(DUEL, "campaign.journal").campaign
    saved(campaign.export(), "all.jsonl")
    saved(campaign.seen_by("Ada").export(), "ada.jsonl")
    done = shell(line)
    assert (done.code, told in " ".join(done.err.split())) == (code, True), done.err


@pytest.mark.parametrize("line", ["log", "explain 11", "search Malvo", "recap"])
def test_a_players_export_is_read_as_the_store_is(given, shell, line):
    campaign = given(f"{DUEL}\napply\nend-round", "campaign.journal").campaign
    saved(campaign.seen_by("Ada").export(), "ada.jsonl")
    assert shell(f"{line} -j ada.jsonl") == shell(f"{line} --as Ada")
    assert shell("verify -j ada.jsonl").code == 0
