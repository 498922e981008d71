"""A GodWar evening with real decks, through the pages alone."""

from playwright.sync_api import expect

from tests.service.playing import (
    caught_up,
    fill,
    open_entry,
    play,
    press,
    preview,
    tap,
    tile,
    wanted,
)


def cards(names):
    return [f"the {name}" for name in names.split(", ")]


def test_a_mistyped_hand_is_mended_and_the_wounded_pay_and_draw(hall, start, sit):
    campaign = start("""init godwar
        rule decks physical
        character add Gunther --effort 3 --armor 3 melee=4 dodge=3 toughness=3
        character add Ysolde --effort 2 magic=3 toughness=2
        character add Malvo --npc --effort 3 melee=4 toughness=3
        seat add Gil --plays Gunther
        seat add Yara --plays Ysolde
    """).campaign
    gm = sit(hall.link(campaign))
    gil, yara = (sit(hall.link(campaign, name), phone=True) for name in ("Gil", "Yara"))

    press(gm, "Deal round 1")
    expect(wanted(gil)).to_have_text("Your move: draw 3 cards and tap them in.")
    play(gil, *cards("Nine of Swords, Seven of Cups, Two of Swords"), "Enter the hand")
    play(yara, *cards("Ace of Cups, Two of Wands"), "Enter the hand")
    press(caught_up(gm, campaign), "Enter Malvo's hand")
    his = cards("Ten of Swords, Ten of Cups, Nine of Wands")
    play(gm, *his, "Enter the hand")
    press(gm, "Play: Malvo")
    play(gm, *his, "Melee", "Gunther", "Attack Gunther")
    press(gm, "Close")
    play(caught_up(gil, campaign), "the Nine of Swords", "Melee", "Malvo", "Attack Malvo")
    press(gil, "Ready")
    press(caught_up(yara, campaign), "Ready", "Yes, I am ready")
    press(caught_up(gm, campaign), "Turn plans face up")
    expect(wanted(gil)).to_contain_text("Malvo attacks: 29 against your 0.")

    # Only now does Gil see that the Two in his hand is an Eight.
    open_entry(gm, "Gunther draws")
    press(gm, "Amend…")
    play(gm, *cards("Two of Swords, Eight of Swords"), "Amend it")
    expect(gil.get_by_role("checkbox", name="the Eight of Swords")).to_be_visible()
    expect(wanted(gil)).to_contain_text("Malvo attacks: 29 against your 0.")

    press(caught_up(gil, campaign), "Take it")
    press(caught_up(gm, campaign), "Apply it")
    expect(wanted(gil)).to_have_text("You are reeling: pay 8 with cards to stay up.")
    tap(gil, "the Eight of Swords")
    expect(preview(gil)).to_contain_text("That pays 8: enough")
    press(gil, "Pay with 1 card")
    expect(tile(yara, "Gunther")).to_contain_text("+8")

    press(caught_up(gm, campaign), "Damage: Ysolde")
    fill(gm, {"How much": 25})
    press(gm, "Deal damage", "Announce the next")
    press(caught_up(gil, campaign), "Let it stand")
    press(caught_up(gm, campaign), "Apply it")
    expect(wanted(yara)).to_have_text("Draw a card against death, and tell the GM.")
    press(gm, "End the round…")
    fill(gm, {"Ysolde's death draw": "Seven of Cups"})
    press(gm, "End the round")
    expect(tile(yara, "Ysolde")).to_contain_text("1 round down. The next death draw needs 2")
    assert campaign.verify().entries == len(campaign)
