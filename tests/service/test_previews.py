"""What the strip asks for, and what a form says before it is sent."""

import pytest

from tests.service.forms import Page
from tests.serving import FIGHT

NINE, SEVEN, SIX, TWO = (
    "the Nine of Swords",
    "the Seven of Cups",
    "the Six of Wands",
    "the Two of Swords",
)
ROUND = f"""{FIGHT}
    deal --only Gunther --only Malvo
    deal Gunther 9s 7c 6w 4p 2s
    deal Malvo 10s 8c 5w
"""
ATTACKED = f"{ROUND}assign Malvo melee 10s 5w --at Gunther\nresolve\n"
DUEL = """init Duel --system gamecraft
    character add Ana melee=4 --pool finesse=3 --pool power=3
    character add Bram athletics=2 melee=1 --pool finesse=3 --pool power=2
"""
ATTACK = f"{DUEL}attack Ana melee --at Bram\n"
WON = f"{ATTACK}defend Bram athletics\nroll 3 0\n"


@pytest.fixture
def page(given):
    return lambda script, viewer="Gunther": Page(given(script).campaign.seen_by(viewer))


@pytest.mark.parametrize(
    ("script", "viewer", "words"),
    [
        (FIGHT, "Gunther", "Between rounds. The GM deals next."),
        (f"{FIGHT}deal", "Gunther", "Your move: draw 5 cards and tap them in."),
        (ROUND, "Gunther", "Your move: pick cards to act or defend with."),
        (f"{ROUND}defend Gunther dodge 2s", "Gunther", "Plan more, or say that you are ready."),
        (ROUND, "Ysolde", "Waiting for Gunther to plan."),
        (ATTACKED, "Gunther", "Malvo attacks: 15 against your 0. Defend, or take it."),
        (ATTACKED, "gm", "Waiting for Gunther to answer."),
        (f"{ROUND}damage Gunther 35", "Gunther", "You are reeling: pay 7 with cards to stay up."),
        (f"{FIGHT}damage Gunther 99", "Gunther", "Gunther is dead."),
        (DUEL, "gm", "Say who attacks next."),
        (ATTACK, "Ana", "Waiting for Bram to defend."),
        (WON, "Ana", "You win by 3: choose what it does."),
        (f"{WON}inflict soft", "Bram", "Spread 3 soft damage over your skills."),
    ],
    ids=lambda value: value[-40:].strip(),
)
def test_the_strip_says_what_is_wanted(page, script, viewer, words):
    assert page(script, viewer).wanted == words


def test_the_total_follows_the_picks(page):
    gil = page(ROUND)
    assert gil.tap(NINE, SEVEN).preview == "2 cards, worth 16. Choose the ability."
    assert gil.tap("Melee", "Malvo").preview.endswith(": 16.")
    assert gil.tap(SEVEN, TWO).preview.endswith(": 11.")


def test_a_defense_says_whether_it_is_enough(page):
    gil = page(ATTACKED)
    assert gil.tap(NINE).preview == "Dodge 9 against 15: not enough. It still succeeds by 6."
    assert gil.tap(SEVEN).preview == "Dodge 16 against 15: enough to stop it."


def test_a_tie_is_previewed_as_it_is_then_ruled(page):
    gil = page(ATTACKED).tap(NINE, SIX)
    promised = "enough to stop it" in gil.preview
    gil.do("Defend with Dodge")
    assert gil.campaign.status().announced.success is not promised


def test_a_boost_says_whether_it_is_enough(page):
    gil = page(f"{ROUND}assign Gunther melee 4p --vs 10\nresolve")
    assert gil.wanted == "Your 4 against 10 fails: boost, or let it stand."
    assert gil.tap(TWO).preview == "6 against 10: it still fails."
    assert gil.tap(NINE).preview == "15 against 10: it succeeds by 5."


def test_an_offset_says_what_is_still_needed(page):
    gil = page(f"{ROUND}damage Gunther 35")
    assert gil.preview.startswith("It takes 7 more health to stay up.")
    assert gil.tap(TWO).preview == "That pays 2: 5 more is needed to stand."
    assert gil.tap(SIX).preview == "That pays 8: enough, 1 more than is needed."
    assert gil.tap(TWO, SIX, SEVEN).preview == "That pays 7: enough."


def test_the_countdown_gives_the_odds_both_ways_and_the_damage_that_kills(given):
    table = given(f"{FIGHT}damage Ysolde 25\ndeal --only Ysolde\ndeal Ysolde 1c 1w 1s 1p 2c")
    table.play("end-round --draw Ysolde=7c")
    one = table.status().characters["Ysolde"]
    live = round(100 * one.countdown.good / one.countdown.of)
    text = Page(table.campaign.seen_by("Ysolde")).html
    assert (
        f"1 round down. The next death draw needs 2 or more: {live}% to live, {100 - live}%" in text
    )
    left = one.health - one.dies_at["health"]
    assert f"{left} more damage" in text
    table.play(f"damage Ysolde {left - 1}")
    assert table.status().characters["Ysolde"].condition != "dead"
    assert "1 more damage" in Page(table.campaign).html
    table.play("damage Ysolde 1")
    assert table.status().characters["Ysolde"].condition == "dead"


def test_too_many_cards_are_refused_before_the_press(page):
    gil = page(ROUND).tap(NINE, SEVEN, SIX, "Athletics", "Something else")
    assert "at most 2 cards on Athletics" in gil.preview
    assert not gil.can_press("Act")


def test_a_press_for_a_step_that_has_passed_is_refused(given):
    table = given(ATTACKED)
    gil = Page(table.campaign.seen_by("Gunther")).tap(NINE)
    table.play("apply")
    refusal = gil.try_to_press("Defend with Dodge")
    assert refusal == "Play had moved on before that arrived, so nothing was done. Look again."


def test_a_number_in_words_is_refused(page):
    gm = page(FIGHT, "gm").do("Damage: Malvo", {"How much": "six"})
    assert gm.try_to_press("Deal damage") == "This takes a whole number. Type digits only."


def test_a_wound_and_penalties_keep_running_totals(page):
    bram = page(f"{WON}inflict soft", "Bram")
    assert bram.preview == "0 of 3 spread: 3 to go."
    assert bram.fill({"Athletics": 2, "Melee": 2}).preview == "4 of 3 spread: 1 too many."
    assert not bram.can_press("Take the wound")
    assert "1 point goes beyond the ranks" in bram.fill({"Athletics": 1}).preview
    ana = page(WON, "Ana").tap("Penalty dice")
    assert ana.fill({"Melee": 1}).preview == "1 of 2 placed: 1 to go."


def test_an_attack_is_previewed_as_the_log_then_tells_it(page):
    ana = page(DUEL, "Ana").tap("Melee").fill({"Spend Power": 2})
    told = ana.preview
    assert "Ana attacks Bram" in told
    assert told in ana.do("Attack").front.text


def looks(given, script, viewer, steps):
    """All that the page shows on the way through these steps."""
    table = given(script)
    page, length = Page(table.campaign.seen_by(viewer)), len(table.campaign)
    seen = [page.do(step).front.text for step in steps]
    assert len(table.campaign) == length
    assert page.preview in seen[-1]
    return seen


@pytest.mark.parametrize(
    ("script", "secrets", "viewer", "steps"),
    [
        (ROUND + "defend Malvo dodge {} --force --reason Quick", ("10s", "5w"), "Gunther",
         [NINE, "Melee", "Malvo"]),
        (ROUND + "character set Malvo --armor {}\nassign Gunther melee 4p --at Malvo\nresolve",
         (0, 9), "Gunther", [NINE, SEVEN]),
        (FIGHT + "deal Gunther 9s 7c 6w 4p 2s\ndeal Ysolde 3c 4w 5w 1p qs\nassign Ysolde {} 3c",
         ("magic", "toughness"), "Gunther", [NINE, "Help"]),
        (ROUND + "damage Malvo {}", (33, 37), "Malvo", ["the Five of Wands", "the Eight of Cups"]),
        (DUEL + "character add Foe --npc athletics={} --pool finesse=3\nattack Ana melee --at Foe\n"
         "defend Foe melee\nroll 3 0", (1, 6), "Ana", ["Penalty dice", {"Athletics": 2}]),
    ],
    ids=["a defense", "armor", "a friend's plan", "a borrowed foe's health", "a foe's ranks"],
)  # fmt: skip
def test_no_preview_depends_on_a_secret(given, script, secrets, viewer, steps):
    one, other = (looks(given, script.format(secret), viewer, steps) for secret in secrets)
    if viewer == "Malvo":  # whoever plays his cards is offered the cheapest ones anyway
        assert not any("That pays" in text for text in one + other)
    else:
        assert one == other


@pytest.mark.parametrize("card", ["the Magician", "the High Priestess"])
def test_a_power_that_turns_up_cards_is_not_tried_out(given, card):
    table = given(f"{FIGHT}deal Gunther 9s 7c 6w magician priestess")
    table.play("character set Ysolde --digital")
    view = table.campaign.seen_by("Gunther")
    tried, do = [], view.do
    view.do = lambda command: tried.append(command["type"]) or do(command)
    assert Page(view).tap(card, "Its power").can_press("Use its power")
    assert "assign" not in tried and "power" not in tried


def test_a_new_heros_tracks_are_shown_before_they_are_added(given):
    page = Page(given("init Empty").campaign).do("Add a hero", {"Name": "Ada"})
    assert "Health 1/1" in page.preview
    assert "Health 15/15" in page.do({"Toughness": 3}).preview
