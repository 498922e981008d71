"""A Gamecraft evening, through the pages alone."""

from playwright.sync_api import expect

from tests.service.playing import (
    button,
    caught_up,
    fill,
    open_entry,
    play,
    press,
    preview,
    step_up,
    tap,
    tile,
    wanted,
)


def test_a_wound_overflows_is_overruled_and_its_attack_is_amended(hall, start, sit):
    campaign = start("""init gamecraft
        character add Ana melee=4 --pool finesse=3 --pool power=3
        character add Bram athletics=2 melee=1 --pool finesse=3 --pool power=2
        seat add A --plays Ana
        seat add B --plays Bram
    """).campaign
    gm = sit(hall.link(campaign))
    ana, bram = (sit(hall.link(campaign, name), phone=True) for name in ("A", "B"))

    tap(ana, "Melee")
    step_up(ana, "Spend Power")
    press(ana, "Attack")
    expect(wanted(bram)).to_have_text("Ana attacks with Melee: choose your defense.")
    play(bram, "Athletics", "Defend")
    expect(wanted(ana)).to_contain_text("tell the GM your marks")
    press(caught_up(gm, campaign), "Enter the marks…")
    step_up(gm, "Ana's marks", 4)
    step_up(gm, "Bram's marks")
    press(gm, "Enter the marks")
    expect(wanted(ana)).to_have_text("You win by 3: choose what it does.")
    press(ana, "Inflict hard damage")

    expect(wanted(bram)).to_have_text("Spread 3 hard damage over your skills.")
    step_up(bram, "Athletics", 2)
    expect(preview(bram)).to_have_text("2 of 3 spread: 1 to go.")
    expect(button(bram, "Take the wound")).to_be_disabled()
    step_up(bram, "Athletics")
    step_up(bram, "Lose Power")
    press(bram, "Take the wound")
    expect(tile(ana, "Bram")).to_contain_text("Power 1/1 1 lost")

    press(caught_up(gm, campaign), "Overrule: Bram")
    step_up(gm, "Athletics", 2)
    step_up(gm, "Melee")
    fill(gm, {"Why": "The blade caught his arm too"})
    press(gm, "Overrule it")
    expect(tile(bram, "Bram")).to_contain_text("Power 2/2")

    expect(tile(ana, "Ana")).to_contain_text("Power 2/3")
    open_entry(gm, "Ana attacks")
    press(gm, "Amend…")
    step_up(gm, "Spend Power")
    press(gm, "Amend it")
    expect(tile(ana, "Ana")).to_contain_text("Power 1/3")
    skills = campaign.status().characters["Bram"].skills
    assert (skills["athletics"].damage, skills["melee"].damage) == (2, 1)
    assert campaign.verify().entries == len(campaign)
