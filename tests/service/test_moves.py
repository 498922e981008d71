"""The moves of both systems, made on the page: a player's on a phone, the GM's on a desktop."""

import pytest
from playwright.sync_api import expect

from tests.service.playing import caught_up, fill, go_on, press, tap, unfold
from tests.serving import FIGHT

MORE = "Weapons, help and powers"
PARTY = f"""{FIGHT}
    character set Gunther --effort 8 --specialty melee:Duels interaction=1 magic=1
    weapon Gunther axe --bonus 3
    team Friends Gunther Ysolde --teamwork 2
    task add Ritual --vs 5 --goal 40
"""


@pytest.fixture
def seated(hall, start, sit):
    """`seated(script, seat)` is a table, the seat's page, and a way to make a move there."""

    def sit_down(script, seat):
        table = start(script)
        page = sit(hall.link(table.campaign, seat), phone=seat != "GM", reduced_motion="reduce")

        def move(button, *taps, fields=None, place=page):
            caught_up(page, table.campaign)
            length = len(table.campaign)
            tap(place, *taps)
            fill(place, fields or {})
            press(place, button)
            assert len(table.campaign) == length + 1

        return table, page, move

    return sit_down


def test_a_player_plans_in_every_way(seated):
    table, gil, move = seated(
        f"""{PARTY}
        deal Gunther 9s 7c 6w 4p 2s 3s 5s 8p
        deal Ysolde 3c 4w 5w 1p qs
        assign Ysolde magic 3c --task Ritual""",
        "Gil",
    )
    tap(gil, "the Two of Swords", "Interaction", "Malvo")
    gil.get_by_role("button", name="Act", exact=True).click()
    expect(gil.locator("#toast")).to_contain_text("the ability that resists it")
    expect(gil.get_by_label("Resisted by")).to_be_focused()
    move("Act", fields={"Resisted by": "Willpower", "What it is": "a taunt"})
    fill(gil, {"Specialty": "Duels", "Weapon": "axe"})
    expect(gil.locator(".chip", has_text="Melee")).to_have_text("Melee 0/5")
    move("Act", "the Nine of Swords", "Melee", "Malvo")
    hasten = {"Hasten the task": True, "Target number": "6"}
    move("Act", "the Seven of Cups", "Survival", "Ritual", fields=hasten)
    move("Put on defense", "the Six of Wands", "Dodge")
    move("Take back", "the Six of Wands")
    move("Assist", "the Four of Pentacles")
    move("Lend", "the Three of Swords")
    move("Sustain", "the Five of Swords", fields={"Lasting effect": "Ward"})
    move("Release Ward")
    move("Undo my move")
    move("Add note", fields={"A note for the story": "Psst.", "Whisper to": "Ysolde"})
    status = table.status()
    aims = {action.ability: action for action in status.queue}
    assert (aims["interaction"].aim.resist, aims["interaction"].aim.label) == (
        "willpower",
        "a taunt",
    )
    assert (aims["melee"].aim.weapon, status.characters["Gunther"].caps["melee"]) == ("axe", 5)
    assert (aims["survival"].aim.hasten, aims["survival"].aim.vs) == (True, 6)
    assert aims["magic"].helpers == {"Gunther": ["4p"]}
    assert "3s" in status.characters["Ysolde"].hand
    assert status.characters["Gunther"].sustaining == ["Ward"]


def test_a_player_uses_each_power_boosts_and_offsets_both_tracks(seated):
    table, gil, move = seated(
        f"""{PARTY}
        deal --only Gunther
        deal Gunther qs tower priestess magician 2s 3s 4s 5s
        assign Gunther melee qs tower --at Malvo""",
        "Gil",
    )
    unfold(gil, MORE)
    power = "Use its power"
    move(power, "the Queen of Swords", fields={"A face card's facet": "ignore-armor"})
    move(power, "the Tower", fields={"A major's agreed effect": "A wall falls", "Its worth": "9"})
    move(power, "the High Priestess")
    move(power, "the Magician", fields={"The Magician's redraw": "10c 9c 8c 7c 6c"})
    table.play("resolve")
    move("Boost with the Six of Cups")
    assert table.status().announced.result == 9 + 6
    table.play("apply\ndamage Gunther 35\ndamage Gunther 13 --mental")
    move("Offset stability", "the Eight of Cups")
    move("Offset health")
    gunther = table.status().characters["Gunther"]
    assert (gunther.condition, gunther.offset) == ("standing", {"health": 7, "stability": 8})


def test_one_awaited_against_a_set_number_can_answer(seated):
    table, _, move = seated(
        f"""{FIGHT}
        rule defense-soaks on
        deal --only Gunther --only Malvo
        deal Gunther 9s 7c 6w 4p 2s
        deal Malvo 10s 8c 5w
        assign Malvo melee 10s 8c 5w --at Gunther --vs 5
        resolve""",
        "Gil",
    )
    assert table.status().waiting_for == ["Gunther"]
    move("Take it")
    assert table.status().waiting_for == []


def test_picks_and_typing_outlast_a_look_at_the_past_and_a_twin_card(seated):
    table, gil, _ = seated(
        f"""{PARTY}
        deal Gunther 9s 7c 6w 4p 2s 3s 5s 8p
        deal Ysolde 9s 4w 5w 1p qs
        lend Ysolde Gunther 9s""",
        "Gil",
    )
    tap(gil, "the Nine of Swords")
    fill(gil, {"A note for the story": "Half a thou"})
    gil.locator("#timeline").fill("3")
    expect(gil.get_by_text("just after entry 3")).to_be_visible()
    table.play("damage Gunther 1")
    gil.get_by_role("button", name="Back to now").click()
    expect(gil.get_by_text("Health 28/29", exact=True)).to_be_visible()
    expect(gil.get_by_label("A note for the story")).to_have_value("Half a thou")
    expect(gil.locator("[data-tally]")).to_have_text("1 picked, total 9")


def test_the_gm_sets_targets_overrules_offsets_and_draws_against_death(seated):
    table, gm, move = seated(
        f"""{FIGHT}
        minions add Rats --count 3 --destiny 1 --result 4 --health 2
        damage Ysolde 25
        deal Gunther 9s 7c 6w 4p 2s
        deal Ysolde 1c 1w 1s 1p 2c
        deal Malvo 10s 8c 5w
        assign Gunther athletics 9s 7c
        assign Gunther survival 6w""",
        "GM",
    )
    rats, malvo = (gm.get_by_role("region", name=name, exact=True) for name in ("Rats", "Malvo"))
    turn = gm.locator("#next")
    move("Don't wait: announce", fields={"Target number": "easy"}, place=turn)
    table.play("apply")
    move("Next: announce", fields={"or draw cards": "2"}, place=turn)
    table.play("apply")
    unfold(rats, "Act")
    late = {"At": "Gunther", "Resisted by": "Toughness", "Why so late?": "They were hiding"}
    move("Declare", fields=late, place=rats)
    unfold(malvo, "Act")
    unfold(malvo, MORE)
    forced = {"Another ability": "Ranged", "Lift the cap": True, "The GM's reason": "A knife"}
    move("Act late", "the Five of Wands", "Rats/2", fields=forced, place=malvo)
    aims = [
        (action.ability, action.aim.member, action.aim.resist) for action in table.status().queue
    ]
    assert aims == [("ranged", 2, None), (None, None, "toughness")]
    table.play("damage Malvo 28")
    move("Offset for Malvo")
    table.play("resolve --apply")  # the cheapest card was the one on his action
    move("Next: end the round", fields={"Ysolde's death draw": "7c"})
    assert table.status().characters["Ysolde"].rounds_incapacitated == 1


def test_the_gm_changes_sheets_and_seats_and_rewinds_from_the_timeline(seated):
    table, gm, move = seated(
        f"{FIGHT}\nminions add Rats --count 3 --destiny 1 --result 4 --health 2", "GM"
    )

    def use(tool, button, fields):
        move(button, fields=fields, place=unfold(gm, tool))

    use("Give a specialty", "Give specialty", {"Ability": "Melee", "Specialty": "Duels"})
    use("Add or change a character", "Change", {"Name": "Gunther", "Real deck": "no"})
    before = len(table.campaign)
    use("Damage, heal", "Damage", {"Who": "Rats/2", "Amount": "2"})
    gunther = table.status().characters["Gunther"]
    assert (gunther.sheet.specialties[0].name, gunther.physical) == ("Duels", False)
    assert table.status().minions["Rats"].up == [1, 3]
    gm.locator("#timeline").fill(str(before))
    press(gm, "Rewind to here…")
    move("Confirm")
    expect(gm.locator("#log li").first).to_have_attribute("data-seq", str(len(table.campaign)))
    assert table.status().minions["Rats"].up == [1, 2, 3]
    press(gm, "Revoke Screen")  # the question is dismissed
    gm.once("dialog", lambda question: question.accept())
    move("Revoke Yara")
    assert [seat.name for seat in table.campaign.seats()] == ["Gil", "Screen", "GM"]


def test_gamecrafts_penalties_overflow_overruling_and_recovery(seated):
    table, gm, move = seated(
        """init gamecraft
        rule dice house
        character add Ana melee=4 --pool finesse=3 --pool power=3
        character add Bram athletics=2 melee=1 --pool finesse=3 --pool power=2
        attack Ana melee --at Bram
        defend Bram athletics
        roll 2 0""",
        "GM",
    )
    ana, bram = (gm.get_by_role("region", name=name, exact=True) for name in ("Ana", "Bram"))
    move("Inflict penalties", fields={"Melee": "2"}, place=ana)
    assert table.status().characters["Bram"].inflicted == {"melee": 2}
    table.play("attack Ana melee --at Bram\ndefend Bram athletics\nroll 3 0\ninflict soft")
    move("Take the wound", fields={"Athletics": "3", "Overflow: Power": "1"}, place=bram)
    assert table.status().characters["Bram"].pools["power"].total == 1
    unfold(bram, "Act")
    spread = {"Athletics": "2", "Melee": "1", "Reason": "Fairer"}
    move("Overrule", fields=spread, place=unfold(bram, "Overrule the wound"))
    assert table.status().characters["Bram"].pools["power"].total == 2
    move("Heal", fields={"Who": "Bram", "Skills": "athletics=1"}, place=unfold(gm, "Refresh and"))
    assert table.status().characters["Bram"].skills["athletics"].damage == 1
    go_on(gm, table.campaign, "end the round")
    table.play("attack Ana melee --at Bram\ndefend Bram athletics")
    move("House roller")
    move("Undo")
    move("Next: enter the marks", fields={"Ana's marks": "0", "Bram's marks": "0"})
    unfold(bram, "Act")
    move("Concede the conflict", place=unfold(bram, "Concede"))
    assert not table.status().characters["Bram"].present
