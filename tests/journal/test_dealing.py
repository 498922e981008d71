"""Open dealing: commit, cut, deal, open. And opening a foe's sheet."""

import shutil

import pytest

import projections
from journal import Store
from tests.harness import ROOT

CAST = """
    init Cards --seed 4
    character add Ada melee=3 toughness=6 willpower=2
    character add Bo melee=3 toughness=6 willpower=2
    character add Malvo --npc melee=3 toughness=6 willpower=2
"""
OPEN = f"{CAST}dealing open\n"


def hands(table):
    return {name: one.hand for name, one in table.status().characters.items()}


def dealt_after(table, script):
    with table.campaign.trial():
        table.play(f"{script}\ndeal")
        return hands(table)


def test_a_deck_goes_by_its_players_cut_and_any_other_by_all_of_the_cuts(given):
    table = given(OPEN)
    alone = dealt_after(table, "cut one --as Ada")
    both = dealt_after(table, "cut one --as Ada\ncut two --as Bo")
    other = dealt_after(table, "cut three --as Ada\ncut two --as Bo")
    assert alone["Ada"] == both["Ada"] != other["Ada"]
    assert alone["Bo"] != both["Bo"] == other["Bo"]
    assert alone["Malvo"] != both["Malvo"] != other["Malvo"]


def test_undo_and_deal_again_gives_the_same_cards_and_reopens_no_cut(given):
    table = given(f"{OPEN}cut one --as Ada\ndeal")
    first = hands(table)
    table.play("undo")
    assert "too late" in table.refuses("cut two --as Bo")
    assert dealt_after(table, "") == first


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        (CAST, "cut x --as Ada", "Dealing is sealed"),
        (CAST, "dealing sealed", "sealed already"),
        (OPEN, "dealing open", "open already"),
        (OPEN, "dealing sealed --as Ada", "Only the GM"),
        (OPEN, "cut x", "A cut is a player's"),
        (OPEN, 'cut " " --as Ada', "cannot be empty"),
        (OPEN, "cut x --as Ada --commitment 2", "Another secret"),
        (f"{OPEN}cut x --as Ada", "cut y --as Ada", "cut for Ada already"),
    ],
)
def test_refusals(given, before, line, told):
    assert told in given(before).refuses(line)


def test_a_session_that_ends_in_mid_round_neither_opens_nor_draws_a_secret(given):
    table = given(f"{OPEN}deal")
    assert [type(event).__name__ for event in table.when("session end")] == ["SessionEnded"]
    table.play("session start\nend-round")
    kinds = [type(event).__name__ for event in table.when("session start Next")]
    assert kinds == ["SessionEnded", "SecretOpened", "SecretCommitted", "SessionStarted"]


def test_a_rewind_into_an_opened_session_deals_new_cards_and_says_so(given, shell):
    table = given(f"{OPEN}deal", "campaign.journal")
    first = hands(table)
    assert "new cards" not in shell("rewind --round 1 --dry-run").out
    table.play("end-round\nsession end")
    assert "gives new cards" in " ".join(shell("rewind --round 1 --dry-run").out.split())
    assert dealt_after(table, "rewind --round 1")["Ada"] != first["Ada"]


def test_an_amendment_keeps_the_hands_of_an_opened_session_and_opens_its_stand_ins(given):
    table = given(f"{OPEN}note Before.\nweapon Ada axe --bonus 1\ndeal")
    first = hands(table)
    table.play("end-round\nsession end\namend 7 'weapon Ada axe --bonus 2'")
    assert {
        n: one.hand for n, one in table.status(at=table.campaign.stand_in(8)).characters.items()
    } == first
    report = projections.audit(table.campaign.seen_by("Bo"))
    assert not report.findings and "6 shuffles" in " ".join(report.checked)


def test_the_undrawn_pile_is_ordered_anew_and_peeked_cards_stay_on_top(given):
    table = given(f"""{OPEN}
        character set Bo --physical
        deal Bo priestess 1s 2s 3s 4s
        power Bo priestess
    """)
    ada = table.status().characters["Ada"]
    table.play("end-round\nsession end\ndeal --only Ada\n")
    assert hands(table)["Ada"] == ada.peek
    table.play("end-round\ndeal --only Ada\nend-round\nsession end")
    assert not projections.audit(table.campaign.seen_by("Malvo")).findings


def test_sealing_opens_nothing_and_is_remarked_on(given):
    table = given(f"{OPEN}deal\nend-round\ndealing sealed\nsession end")
    assert not list(table.campaign.events("secret.opened"))
    report = projections.audit(table.campaign.seen_by("Ada"))
    texts = " ".join(remark.text for remark in report.remarks)
    assert "without a cut from Ada and Bo" in texts and "will not be opened" in texts
    assert any("whose secret is not opened" in text for text in report.unchecked)


def test_the_gm_sees_who_has_cut_until_the_first_deal(given, shell):
    given(OPEN, "campaign.journal")
    assert "Cut by Ada. Still to cut: Bo." in shell("cut the moon --as Ada").out
    assert "Still to cut: Bo." in shell("status").out
    assert "to cut" not in shell("deal").out


def test_house_dice_go_by_the_same_key(given):
    table = given("""init Dice --system gamecraft
        rule dice house
        character add Ana melee=9 --pool finesse=3
        character add Bram melee=9 --pool finesse=3
        dealing open
        attack Ana melee --at Bram
        defend Bram melee --spend finesse=1
    """)

    def faces(script):
        with table.campaign.trial():
            return [
                event.faces for event in table.when(f"{script}\nroll") if hasattr(event, "faces")
            ]

    one, two = (faces(f"cut a --as Ana\ncut {word} --as Bram") for word in "bc")
    assert one[0] == two[0] and one[1] != two[1]


def test_an_opened_sheet_is_shown_until_it_next_changes(given):
    table = given(f"{CAST}character import {ROOT}/examples/bestiary.csv --hidden")
    foes = [
        member.name
        for member in table.status().roster
        if member.hidden and member.kind == "character"
    ]
    assert "still hidden" in table.refuses(f'disclose --sheet "{foes[0]}"')
    table.play(f'reveal "{foes[0]}"\ndisclose --sheet "{foes[0]}"')
    view = table.campaign.seen_by("Ada")
    assert view.status().characters[foes[0]].sheet == table.status().characters[foes[0]].sheet
    shown = b"".join(view.export()).decode()
    others = [member for member in table.status().roster if member.hidden]
    assert others and not any(m.name in shown or f'"{m.id}"' in shown for m in others)
    (changed,) = table.play(f'character set "{foes[0]}" --armor 7')
    assert view.status().characters[foes[0]].sheet is None and not view.entry(changed).events
    table.play(f'disclose --sheet "{foes[0]}"')
    assert view.status().characters[foes[0]].sheet.armor == 7


def test_a_sum_with_two_secret_sheets_waits_for_both(given):
    table = given(f"""{CAST}
        minions add Rats --count 2 --destiny 1 --result 9 --health 9
        deal
        act Rats --at Malvo
    """)
    (blow,) = table.play("resolve --apply")

    def sees_the_sum(seq):
        return "DamageReckoned" in repr(table.campaign.seen_by("Ada").entry(seq).events)

    table.play("disclose --sheet Rats")
    assert not sees_the_sum(blow)
    table.play("disclose --sheet Malvo")
    assert sees_the_sum(blow)
    table.play('amend 3 "character add Bo melee=4 toughness=6 willpower=2"')
    assert sees_the_sum(table.campaign.stand_in(blow))


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_a_journal_of_format_1_can_open_its_dealing_and_its_sheets(system):
    shutil.copy(ROOT / f"tests/journals/format-1-{system}.journal", "old.journal")
    with Store("old.journal") as store:
        campaign = store.campaign()
        campaign.do({"type": "dealing", "mode": "open"})
        for name, one in campaign.status().characters.items():
            if one.npc and not one.hidden:
                campaign.do({"type": "disclose.sheet", "name": name})
        assert next(campaign.events("sheet.disclosed"))[1].parts and campaign.verify()
        assert not campaign.audit().findings and not campaign.seen_by("table").audit().findings
