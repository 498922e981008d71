"""Slips that the screens once allowed, each tried in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.playing import (
    at_rest,
    caught_up,
    fill,
    open_entry,
    play,
    press,
    preview,
    step_up,
    tap,
    tile,
    visit,
)
from tests.serving import FIGHT

DEALT = f"""{FIGHT}
    deal Gunther 9s 7c 6w 4p fool
    deal Ysolde 3c 4w 5w 1p 2s
    deal Malvo 10s 8c 5w
"""
ATTACK = "assign Malvo melee 10s 8c --at Gunther"


@pytest.fixture
def seat(hall, start, sit):
    """`seat(script, NAME…)` gives the table, and a page for each of those seats."""

    def seated(script, *names):
        table = start(script)
        return table, *(sit(hall.link(table.campaign, name), phone=name != "GM") for name in names)

    return seated


def test_a_question_closes_when_its_step_has_passed(seat):
    table, gil = seat(f"{DEALT}{ATTACK}", "Gil")
    press(gil, "Ready")
    expect(gil.locator("#dialog")).to_contain_text("Ready anyway?")
    table.play("resolve")
    expect(gil.locator("#dialog")).to_have_count(0)
    expect(gil.locator("#error")).to_contain_text("Play has moved on")
    assert "do=" not in gil.url and not table.status().characters["Gunther"].ready


def test_close_discards_and_a_draft_that_survives_says_so(seat):
    table, gm = seat(FIGHT, "GM")
    press(gm, "Edit: Gunther")
    fill(gm, {"Toughness": 9})
    gm.reload()
    expect(gm.locator("#error")).to_contain_text("has not been sent")
    press(gm, "Close", "Edit: Gunther")
    step_up(gm, "Armor")
    press(gm, "Save", "Damage: Gunther")
    sheet = table.status().characters["Gunther"].sheet
    assert (sheet.rating("toughness"), sheet.armor) == (3, 1)
    fill(gm, {"Who": "Ysolde"})
    press(gm, "Close", "Damage: Gunther")
    expect(gm.locator("#dialog select[name=name]")).to_have_value("Gunther")


def test_a_closed_upload_forgets_its_file(seat):
    _, gm = seat(FIGHT, "GM")
    press(gm, "More…", "Upload a spreadsheet")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Get a sample file").click()
    gm.set_input_files("#dialog input[type=file]", download.value.path())
    expect(preview(gm)).to_contain_text("Gunther")
    press(gm, "Close", "More…", "Upload a spreadsheet")
    expect(preview(gm)).to_have_count(0)


def test_the_hands_way_to_pay_comes_first(seat):
    table, gil = seat(f"{DEALT}assign Gunther melee 4p --at Malvo\ndamage Gunther 32", "Gil")
    expect(preview(gil).first).to_contain_text("That takes cards off a planned action.")
    expect(gil.locator(".seat .send button").first).to_have_text("Pay from the hand")
    press(gil, "Pay from the hand")
    assert [action.cards for action in table.status().queue] == [["4p"]]


def test_an_ambush_is_dealt_in(seat):
    hidden = "".join(f"character add {n} --npc --hidden melee=2\n" for n in ("Spy", "Thief"))
    table, gm = seat(FIGHT.replace("rule decks physical", "") + hidden + "deal", "GM")
    press(gm, "Reveal: Spy", "Reveal and deal in", "Reveal: Thief", "Reveal", "Deal in: Thief")
    assert [table.status().characters[name].hand_size for name in ("Spy", "Thief")] == [5, 5]


def test_an_action_is_amended_from_its_outcome(seat):
    table, gm = seat(f"{DEALT}{ATTACK}\nresolve --apply", "GM")
    open_entry(gm, "Malvo hits Gunther")
    press(gm, "Amend the action…")
    play(gm, "Ysolde", "Amend it")
    cast = table.status().characters
    assert cast["Gunther"].health == cast["Gunther"].max_health and cast["Ysolde"].health < 0


def test_the_outcome_stays_on_the_stage_and_the_dead_are_folded_away(seat):
    table, gil = seat(f"{DEALT}{ATTACK}\nready Gunther\nresolve", "Gil")
    table.play("apply")
    expect(gil.locator("#stage .outcome > p").first).to_contain_text("damage to Gunther")
    expect(gil.locator("#latest")).to_have_text(re.compile(r"^\d+ damage to Gunther"))
    assert not re.search("is ready|Announced", gil.locator(".log").inner_text())
    table.play("damage Malvo 200")
    expect(gil.locator("#dead")).to_contain_text("Dead: 1")
    expect(tile(gil, "Malvo")).to_have_count(0)


def test_the_fool_is_explained_and_medicine_on_a_friend_heals(seat):
    table, gil = seat(DEALT.replace("survival=1", "medicine=2"), "Gil")
    expect(gil.locator(".meaning")).to_contain_text("any number of cards")
    play(gil, "the Nine of Swords", "Medicine", "Ysolde", "Heal Ysolde")
    assert table.status().queue[0].aim.heals == "health"


def test_gamecraft_offers_the_weapon_again_and_never_a_friend(seat):
    table, pat = seat(
        """init T --system gamecraft
        character add Ana melee=3 --pool finesse=3
        character add Bo melee=3 --pool finesse=3
        character add Orc --npc melee=1 --pool finesse=3
        weapon Ana sabre --bonus 2
        seat add Pat --plays Ana
        attack Ana melee --at Orc --with sabre
        defend Orc melee
        roll 0 1""",
        "Pat",
    )
    expect(pat.locator("select[name=weapon]")).to_have_value("sabre")
    expect(pat.get_by_role("radio", name="Orc")).to_be_checked()
    table.play("concede Orc")
    expect(caught_up(pat, table.campaign).get_by_role("radio", name="Bo")).not_to_be_checked()


def test_preparing_foes(seat):
    rats = "minions add Rats --hidden --count 6 --destiny 1 --result 4 --health 2"
    table, gm = seat(f"{FIGHT}{rats}", "GM")
    expect(gm.locator("#first-steps")).to_contain_text("Add minions")
    press(gm, "Edit: Rats")
    fill(gm, {"How many": 3})
    press(gm, "Save")
    visit(gm, "Cast")
    tap(gm, "Ysolde")
    press(gm, "Add a foe")
    fill(gm, {"Name": "Ogre", "Weapon": "club", "Its extra damage": 4})
    press(gm, "Add the foe")
    status = table.status()
    assert status.minions["Rats"].count == 3
    assert [(w.name, w.bonus, w.default) for w in status.characters["Ogre"].weapons] == [
        ("club", 4, "melee")
    ]
    expect(gm.locator("#forecast").get_by_role("checkbox", name="Ogre")).to_be_checked()


def test_the_gm_is_told_of_foes_with_no_plan(seat):
    _, gm = seat(f"{DEALT}assign Gunther melee 9s --at Malvo\nready Gunther\nready Ysolde", "GM")
    expect(gm.locator("#wanted")).to_contain_text("Malvo has no plan")


def test_tabs_keep_their_words_whole_with_large_text(seat):
    _, gil = seat(FIGHT, "Gil")
    gil.evaluate("document.documentElement.style.fontSize = '200%'")
    lines = "link => { const r = new Range(); r.selectNodeContents(link); return r.getClientRects().length }"
    assert {link.evaluate(lines) for link in gil.locator("#top nav a").all()} == {1}


def test_an_amendment_of_a_foes_armor_in_mid_attack_is_announced(seat):
    table, gil = seat(f"{DEALT}assign Gunther melee 9s --at Malvo\nresolve", "Gil")
    table.play('amend 5 "character add Malvo --npc --effort 3 --armor 9 melee=4 athletics=2"')
    expect(gil.locator(".log")).to_contain_text("The GM changes Malvo's numbers or weapons")
    expect(gil.locator(".log")).not_to_contain_text("Was:")


def test_an_error_page_has_a_way_on(seat):
    _, gil = seat(FIGHT, "Gil")
    gil.goto(f"{gil.url}/record?round=99")
    gil.get_by_role("link", name="The Table").click()
    expect(at_rest(gil).locator("#stage")).to_be_visible()
