"""The web table in Chromium: each seat in a browser context of its own."""

import shutil

from playwright.sync_api import expect

from tests.postgres import free_port
from tests.service.playing import caught_up, go_on, press, tap
from tests.serving import FIGHT, serving


def enter_hand(place, cards):
    place.get_by_label("from your deck").fill(cards)
    press(place, "Enter hand")


def play_a_round(campaign, gm, gil, yara, defense):
    go_on(gm, campaign, "deal")
    enter_hand(gil, "9s 7c 6w 4p 2s")
    enter_hand(yara, "Three of Cups, 4w 5w 1p qs")
    malvo = gm.get_by_role("region", name="Malvo", exact=True)
    malvo.get_by_text("Enter the hand").click()
    enter_hand(malvo, "10s 8c 5w")
    tap(malvo, "the Ten of Swords", "the Eight of Cups", "the Five of Wands", "Melee", "Gunther")
    press(malvo, "Act")
    tap(gil, "the Nine of Swords", "the Seven of Cups", "Melee", "Malvo")
    expect(gil.locator(".chip", has_text="Melee")).to_have_text("Melee 2/4")
    expect(gil.locator("[data-tally]")).to_have_text("2 picked, total 16")
    press(gil, "Act")
    caught_up(yara, campaign)
    assert "Nine of Swords" not in yara.content()
    for player in (gil, yara):
        press(player, "Ready")
    go_on(gm, campaign, "announce")
    expect(gil.get_by_text("Malvo 23 against your Dodge 0.")).to_be_visible()
    tap(gil, *defense)
    press(gil, "Defend")
    caught_up(gm, campaign)
    press(
        gm, "Don't wait" if gm.get_by_role("button", name="Don't wait").count() else "Next: apply"
    )
    go_on(gm, campaign, "announce")
    if len(defense) < 3:  # with a card left in hand, he could still boost
        press(gil, "Let it stand")
    go_on(gm, campaign, "apply")
    go_on(gm, campaign, "end the round")


def test_a_round_with_a_late_defense_is_disputed_rewound_and_played_again(hall, start, sit):
    campaign = start().campaign
    gm = sit(hall.link(campaign))
    gil, yara = (sit(hall.link(campaign, name), phone=True) for name in ("Gil", "Yara"))

    play_a_round(campaign, gm, gil, yara, ["the Four of Pentacles"])
    expect(gil.get_by_text("Health 4/29", exact=True)).to_be_visible()  # 6 + 23 - 4

    blow = next(seq for seq, _ in campaign.events("damage.applied"))
    gil.get_by_role("button", name=f"Explain or dispute entry {blow}").click()
    expect(gil.get_by_role("dialog")).to_contain_text("23 against Dodge 4, margin 19")
    gil.get_by_label("What went wrong?").fill("I had tapped three cards")
    press(gil, "Dispute round 1")

    gm.get_by_label("Your ruling").fill("Play it again")
    press(gm, "Rule and rewind…")
    expect(gm.get_by_role("dialog")).to_contain_text("Gunther: health 4/29 -> 29/29")
    assert campaign.status().round == 1  # so far it is only a preview
    press(gm, "Confirm")
    expect(gil.get_by_text("Health 29/29", exact=True)).to_be_visible()

    play_a_round(
        campaign, gm, gil, yara, ["the Six of Wands", "the Four of Pentacles", "the Two of Swords"]
    )
    expect(yara.get_by_text("Health 12/29", exact=True)).to_be_visible()  # 6 + 23 - 12

    yara.locator("#timeline").fill(str(blow))
    expect(yara.get_by_text("Health 4/29", exact=True)).to_be_visible()
    assert campaign.verify().entries == len(campaign)


def test_a_gamecraft_exchange_is_played_from_two_phones(hall, start, sit):
    campaign = start("""init gamecraft
        character add Ana melee=4 --pool finesse=3 --pool power=3
        character add Bram athletics=2 --pool finesse=3
        seat add A --plays Ana
        seat add B --plays Bram
    """).campaign
    gm, ana, bram = (
        sit(hall.link(campaign, name), phone=name != "GM") for name in ("GM", "A", "B")
    )
    tap(ana, "Melee", "Bram")
    ana.get_by_label("Power (3 left)").fill("1")
    press(ana, "Attack")
    expect(bram.get_by_text("Ana attacks with Melee.")).to_be_visible()
    tap(bram, "Athletics")
    bram.get_by_label("Finesse (3 left)").fill("1")
    press(bram, "Defend")
    gm.get_by_label("Ana's marks").fill("4")
    gm.get_by_label("Bram's marks").fill("1")
    go_on(gm, campaign, "enter the marks")
    press(ana, "Hard damage")
    expect(bram.get_by_text("Spread 3 hard damage")).to_be_visible()
    bram.get_by_label("Athletics", exact=True).fill("3")
    press(bram, "Take the wound")
    expect(ana.get_by_text("Athletics 2: 3 hard, zeroed")).to_be_visible()


def test_the_gm_sets_an_evening_up_without_a_terminal(hall, start, sit):
    campaign = start("init godwar").campaign
    gm = sit(hall.link(campaign))

    def use(tool, button, **fields):
        gm.get_by_text(tool, exact=True).click()
        form = gm.locator("details[open]", has=gm.get_by_text(tool, exact=True))
        for label, value in fields.items():
            form.get_by_label(label, exact=True).fill(value)
        press(form, button)

    hostile = '<img src=x onerror="alert(1)">'
    use("Add or change a character", "Add character", Name=hostile, Melee="3", Toughness="2")
    use(
        "Add or change minions",
        "Add minions",
        Name="Rats",
        Count="3",
        Destiny="1",
        Result="4",
        Health="2",
    )
    use("Add or change a long task", "Add task", Name="Ritual", Target="10", Goal="20")
    use("Start a scene", "Start scene", Title="The Cellar")
    use("Add a seat", "Add seat", Person="Pat")
    go_on(gm, campaign, "deal")
    press(gm, "Plan for the foes")
    table = campaign.status()
    assert (table.scene_title, list(table.tasks), table.queue[0].actor) == (
        "The Cellar",
        ["Ritual"],
        "Rats",
    )
    assert table.characters[hostile].max_health == 16
    expect(gm.get_by_role("heading", name=hostile)).to_be_visible()
    gm.get_by_role("button", name="Link for Pat").click()
    expect(gm.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(sit(gm.locator("#link").inner_text()).locator("body.onlooker")).to_be_visible()


def test_a_hand_is_played_by_keyboard_and_picks_outlast_others_moves(hall, start, sit):
    table = start()
    table.play("deal Gunther 9s 7c 6w 4p 2s")
    gil = sit(hall.link(table.campaign, "Gil"), phone=True)
    gil.get_by_role("checkbox", name="the Nine of Swords").focus()
    for key in ("Space", "Tab", "Space"):
        gil.keyboard.press(key)
    table.play("damage Gunther 3")
    expect(gil.get_by_text("Health 26/29", exact=True)).to_be_visible()
    expect(gil.locator("#spoken")).to_contain_text("3 damage to Gunther")
    expect(gil.get_by_role("checkbox", name="the Seven of Cups")).to_be_focused()
    gil.get_by_role("radio", name="Dodge").press("Space")
    gil.get_by_role("button", name="Put on defense").press("Enter")
    expect(gil.get_by_text("Dodge 16")).to_be_visible()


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
        expect(gil.locator("#log").get_by_text("while you were away")).to_have_count(1)
        expect(gil.locator("#tampered")).to_be_hidden()
    shell('note "what the GM would rather have said" -j older.journal')
    with serving(tmp_path / "older.journal", port=port):
        gil.reload()
        expect(gil.locator("#tampered")).to_be_visible()
