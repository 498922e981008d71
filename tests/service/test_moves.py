"""Every move can be made from the page, and does just what its typed command does."""

from typing import NamedTuple

import pytest

from journal import SYSTEMS
from journal.log.codec import codec_for
from tests.service.forms import Page
from tests.serving import FIGHT

PARTY = f"""{FIGHT}
    character set Gunther --effort 8 --specialty melee:Duels interaction=1 magic=1
    weapon Gunther axe --bonus 3
    team Friends Gunther Ysolde --teamwork 2
    task add Ritual --vs 5 --goal 40
    minions add Rats --count 3 --destiny 1 --result 4 --health 2
"""
PLANNING = f"""{PARTY}
    deal Gunther 9s 7c 6w 4p qs tower priestess magician
    deal Ysolde 3c 4w 5w 1p 2s
    deal Malvo 10s 8c 5w
"""
PLANNED = f"{PLANNING}assign Gunther melee qs tower --at Malvo\n"
ATTACKED = f"{PLANNING}assign Malvo melee 10s 8c --at Gunther\nresolve\n"
UNAIMED = f"{PLANNING}assign Gunther athletics 9s 7c\nready Gunther\nready Ysolde\n"
DYING = f"{FIGHT}damage Ysolde 25\n"
TOLD = f"{FIGHT}character set Gunther --unrecorded\ndeal --only Gunther\n"
DUEL = """init Duel --system gamecraft
    character add Ana melee=4 --pool finesse=3 --pool power=3
    character add Bram athletics=2 melee=1 --pool finesse=3 --pool power=2
    weapon Ana sabre --bonus 1
"""
EXCHANGE = "attack Ana melee --at Bram\ndefend Bram athletics\n"
WON = f"{DUEL}{EXCHANGE}roll 3 0\n"
WOUNDED = f"{WON}inflict soft\nwound Bram athletics=3 --overflow power=1\n"

NINE, SEVEN, FOUR = "the Nine of Swords", "the Seven of Cups", "the Four of Pentacles"
POWER = ["Its power"]


class Case(NamedTuple):
    before: str
    viewer: str
    steps: list
    line: str


def player(before, line, *steps, name="Gunther"):
    return Case(before, name, list(steps), line)


def gm(before, line, *steps):
    return Case(before, "gm", list(steps), line)


# fmt: off
GODWAR = [
    gm(f"{FIGHT}gain Gunther rope 3", "give Gunther rope --to Ysolde",
       "More: Gunther", "Hand something over", {"To": "Ysolde"}, "Hand it over"),
    gm(FIGHT, "check Gunther melee 16 --at Malvo --vs 7",
       "More: Gunther", "Make a check", "Malvo", {"Their total": 16, "Against": 7}, "Settle it"),
    gm(PARTY, "check Rats --at Gunther", "Check: Rats", "Gunther", "Settle it"),
    gm(f"{FIGHT}rule pace auto\ndeal Malvo 10s 8c 5w", "ready --foes", "The foes are ready"),
    gm(FIGHT, "character set Gunther --unrecorded", "Edit: Gunther", "Only totals are told", "Save"),
    gm(FIGHT, "task add Dig --vs 10 --goal 20 --using craft", "More…", "Add a long task",
       {"Name": "Dig", "Target number": 10, "Goal": 20}, "Craft", "Add the task"),
    player(TOLD, "defend Gunther dodge --total 7", {"Added to the defense": 7}, "Defend"),
    player(f"{TOLD}damage Gunther 30", "offset Gunther --total 7", {"Paid on health": 7}, "Stay up"),
    player(f"{TOLD}damage Gunther 30", "fall Gunther downed", "Downed: cards were spent"),
    gm(FIGHT, "gain Gunther florins 12",
       "More: Gunther", "Gain something", {"What": "florins", "How many": 12}, "Add it"),
    gm(f"{FIGHT}gain Gunther rope 3", "lose Gunther rope 2",
       "More: Gunther", "Spend or lose something", {"How many": 2}, "Take it off"),
    gm(FIGHT, "tag Gunther pinned --rounds 2",
       "More: Gunther", "Add a tag", {"The tag": "pinned", "Rounds": 2}, "Add the tag"),
    gm(f"{FIGHT}tag Gunther pinned", "untag Gunther pinned",
       "More: Gunther", "Take a tag off", "Take it off"),
    gm(FIGHT, "copy Gunther Twin --hidden",
       "More: Gunther", "Make a copy", {"Its name": "Twin"}, "Keep hidden", "Add the copy"),
    gm(FIGHT, "weapon Gunther sword --remove", "More: Gunther", "Remove a weapon", "Remove it"),
    player(PLANNING, 'concede Gunther --terms "by the river"',
           "Flee or surrender…", {"How,": "by the river"}, "Give up the fight"),
    player(PLANNING, "assign Gunther survival 9s --heal Ysolde --mental --vs 4",
           NINE, "Survival", "Healing", {"Who is healed": "Ysolde", "Target number,": 4},
           "Stability", "Heal Ysolde"),
    player(f"{FIGHT}deal", "deal Gunther 2s 9s 7c 4p tower",
           NINE, SEVEN, FOUR, "the Two of Swords", "the Tower", "Enter the hand"),
    player(PLANNING, 'assign Gunther interaction 9s --at Malvo --resist willpower --label "tries to taunt him"',
           NINE, "Interaction", "Malvo", {"Resisted by": "Willpower", "Gunther tries to": "Taunt him"},
           "Act against Malvo"),
    player(PLANNING, "assign Gunther melee 9s --at Malvo --with axe --specialty Duels",
           NINE, "Melee", "Malvo", "axe", {"Specialty": "Duels"}, "Attack Malvo"),
    player(PLANNING, "assign Gunther melee 9s 7c 6w 4p qs --at Malvo --specialty Duels",
           NINE, SEVEN, "the Six of Wands", FOUR, "the Queen of Swords", "Melee", "Malvo",
           "Attack Malvo"),
    player(PLANNING, "assign Gunther survival 7c --task Ritual --hasten --vs 6",
           SEVEN, "Survival", "Ritual", "Save time on it instead", {"Target number,": 6},
           "Work on Ritual"),
    player(PLANNING, "defend Gunther dodge 7c", SEVEN, "Defend", "Defend with Dodge"),
    player(ATTACKED, "defend Gunther dodge 9s", NINE, "Defend with Dodge"),
    player(ATTACKED, "ready Gunther", "Take it"),
    player(f"{FIGHT}rule defense-soaks on\ndeal --only Gunther --only Malvo\n"
           "deal Gunther 9s 7c 6w 4p 2s\ndeal Malvo 10s 8c 5w\n"
           "assign Malvo melee 10s 8c 5w --at Gunther --vs 5\nresolve", "ready Gunther", "Take it"),
    player(f"{PLANNING}defend Gunther dodge 7c", "withdraw Gunther 7c", SEVEN, "Take back"),
    player(f"{PLANNING}assign Ysolde magic 3c --task Ritual", "assist Gunther Ysolde 4p",
           FOUR, "Help", "Help Ysolde"),
    player(PLANNING, "lend Gunther Ysolde 4p", FOUR, "Lend", "Lend to Ysolde"),
    player(PLANNING, "sustain Gunther Ward 4p",
           FOUR, "Sustain", {"The effect's name": "Ward"}, "Sustain it"),
    player(f"{PLANNING}sustain Gunther Ward 4p", "release Gunther Ward", "End Ward"),
    gm(f"{PLANNING}sustain Gunther Ward 4p\nend-round", "release Gunther Ward",
       "Play: Gunther", "End Ward"),
    player(PLANNED, "power Gunther qs --facet ignore-armor",
           "the Queen of Swords", *POWER, "Use its power"),
    player(PLANNED, 'power Gunther tower --effect "A wall falls" --value 9', "the Tower", *POWER,
           {"What the table agreed": "A wall falls", "What it is then worth": 9}, "Use its power"),
    player(PLANNED, "power Gunther priestess", "the High Priestess", *POWER, "Use its power"),
    player(f"{FIGHT}character set Gunther --effort 1\ndeal Gunther magician",
           "power Gunther magician --draw 9s", "the Magician", *POWER, NINE, "Use its power"),
    player(f"{PLANNED}resolve", "boost Gunther 9s", NINE, "Boost"),
    player(f"{PLANNING}damage Gunther 35", "offset Gunther", "Pay the least"),
    player(f"{PLANNING}damage Gunther 35\ndamage Gunther 13 --mental",
           "offset Gunther 9s --track stability", NINE, "Stability", "Pay with 1 card"),
    player(FIGHT, "note Psst. --to Ysolde",
           {"A note for the story": "Psst.", "Who sees it": "Whisper to Ysolde"}, "Add the note"),
    player(f"{PLANNING}defend Gunther dodge 7c --as Gunther", "undo", "Undo my move…", "Take it back"),
    gm(FIGHT, "next", "Deal round 1"),
    gm(FIGHT, "deal --only Malvo", "More…", "Deal to some only", "Malvo", "Deal"),
    gm(UNAIMED, "resolve --vs easy", "Turn plans face up…", {"Target number": "easy"}, "Announce it"),
    gm(UNAIMED, "resolve --draw 2", "Turn plans face up…", {"Or draw": 2}, "Announce it"),
    gm(ATTACKED, "apply", "Don't wait: apply it"),
    gm(ATTACKED, "apply --damage 2 --reason Grazed",
       "More…", "Apply it differently", {"The final damage": 2, "Why": "Grazed"}, "Apply it"),
    gm(f"{ATTACKED}apply", "act Rats --at Gunther --resist toughness --late --reason Hiding",
       "Act: Rats", {"Resisted by": "Toughness", "Why so late": "Hiding"}, "Declare it"),
    gm(f"{PLANNING}act Rats --at Gunther", "withdraw Rats",
       "Act: Rats", "Take back their latest action"),
    gm(f"{ATTACKED}apply", "assign Malvo ranged 5w --at Rats/2 --force --late --reason Knife",
       "Play: Malvo", "the Five of Wands", "Act late", "Lift the cap", "Ranged", "Rats", "Number 2",
       {"Why so late": "Knife"}, "Attack Rats/2"),
    gm(f"{PLANNING}damage Malvo 30", "offset Malvo", "Pay for Malvo", "Pay the least"),
    gm(f"{DYING}deal --only Ysolde\ndeal Ysolde 1c 1w 1s 1p 2c", "end-round --draw Ysolde=7c",
       "End the round…", {"Ysolde's death draw": "Seven of Cups"}, "End the round"),
    gm(PARTY, "damage Rats/2 2", "Damage: Rats", {"Who": "Rats/2", "How much": 2}, "Deal damage"),
    gm(DYING, "heal Ysolde 9", "Heal: Ysolde", {"How much": 9}, "Heal"),
    gm(f"{PARTY}damage Rats/2 2", "heal Rats/2 1 --revive --reason Stunned",
       "Heal: Rats", {"Who": "Rats/2", "How much": 1, "Why": "Stunned"}, "Bring back to life"),
    gm(f"{DYING}deal --only Ysolde\ndeal Ysolde 1c 1w 1s 1p 2c", "dispatch Ysolde",
       "More: Ysolde", "Finish off", "Kill them"),
    gm(FIGHT, "shuffle gm", "More…", "Shuffle a deck", {"Whose": "The GM's own"}, "Shuffle"),
    gm(DYING, "rest Ysolde", "More…", "Rest", "Ysolde", "Rest"),
    gm(FIGHT, "character add Pim --physical stealth=3",
       "More…", "Add a hero", {"Name": "Pim", "Stealth": 3}, "Add the hero"),
    gm(FIGHT, "character set Gunther --specialty melee:Duels --digital", "Edit: Gunther",
       {"Specialty": "Duels", "Its ability": "Melee"}, "Draws from a real deck", "Save"),
    gm(FIGHT, "weapon Malvo dread --bonus 2 --mental", "More: Malvo", "Add a weapon",
       {"Its name": "dread", "Extra damage": 2}, "It harms stability, not health", "Save"),
    gm(FIGHT, "minions add Bats --count 4 --result 6 --destiny 2 --health 5 --defense 5 --damage 2",
       "More…", "Add minions", {"Name": "Bats"}, "Add the minions"),
    gm(PARTY, "minions set Rats --count 5", "Edit: Rats", {"How many": 5}, "Save"),
    gm(FIGHT, "team Duo Gunther Ysolde --teamwork 1",
       "More…", "Form a team", {"Its name": "Duo"}, "Gunther", "Ysolde", "Form the team"),
    gm(FIGHT, "task add Dig --vs 10 --goal 20", "More…", "Add a long task",
       {"Name": "Dig", "Target number": 10, "Goal": 20}, "Add the task"),
    gm(PARTY, "task set Ritual --goal 20", "Edit: Ritual", {"Goal": 20}, "Save"),
    gm(FIGHT, "scene Cellar", "New scene", {"Title": "Cellar"}, "Start the scene"),
    gm(FIGHT, "leave Malvo", "More: Malvo", "Leave the scene", "Leave the scene"),
    gm(FIGHT, "retire Malvo", "More: Malvo", "Retire", "Retire"),
    gm(FIGHT, "rename Malvo Mal", "More: Malvo", "Rename", {"New name": "Mal"}, "Rename"),
    gm(f"{FIGHT}character add Shade --npc --hidden", "reveal Shade", "Reveal: Shade", "Reveal"),
]
ON_THE_CAST_SCREEN = [
    gm(FIGHT, "arcana set sun Warmth --heal 4 --mental --draw 1 --facet move",
       "House arcana", {"Card": "The Sun"}, "Give it a meaning",
       {"What it means": "Warmth", "From the hand,": 4, "And draws": 1, "What else": "move"},
       "It heals stability,", "Save"),
    gm(f"{FIGHT}arcana set sun Warmth", "arcana unset sun",
       "House arcana", {"Card": "The Sun"}, "Change it", "Take it away…", "Take it away"),
    gm(f"{FIGHT}leave Malvo\ndeal", "join Malvo --late --reason Ambush",
       "Bring in: Malvo", {"Why in mid-round": "Ambush"}, "Bring them in"),
    gm(f"{FIGHT}retire Malvo", "recall Malvo", "Recall: Malvo", "Recall"),
    gm(FIGHT, "seat revoke Yara", "Change: Yara", "End this seat…", "End the seat"),
]
GAMECRAFT = [
    gm(f"{DUEL}attack Ana melee --at Bram", "circumstance Ana --penalty 2",
       "Circumstances…", {"Penalty dice": 2}, "Give the dice"),
    gm(DUEL, "damage Ana 2 --soft", "Damage: Ana", {"How much": 2}, "Soft", "Deal damage"),
    gm(DUEL, "gain Ana florins 12",
       "More: Ana", "Gain something", {"What": "florins", "How many": 12}, "Add it"),
    gm(f"{DUEL}gain Ana rope 3", "lose Ana rope 2",
       "More: Ana", "Spend or lose something", {"How many": 2}, "Take it off"),
    gm(DUEL, "tag Ana pinned --rounds 2",
       "More: Ana", "Add a tag", {"The tag": "pinned", "Rounds": 2}, "Add the tag"),
    gm(f"{DUEL}tag Ana pinned", "untag Ana pinned",
       "More: Ana", "Take a tag off", "Take it off"),
    gm(DUEL, "copy Ana Twin --hidden",
       "More: Ana", "Make a copy", {"Its name": "Twin"}, "Keep hidden", "Add the copy"),
    gm(DUEL, "weapon Ana sabre --remove", "More: Ana", "Remove a weapon", "Remove it"),
    player(DUEL, "attack Ana melee --at Bram --spend power=1 --with sabre",
           "Melee", {"Spend Power": 1, "With": "sabre"}, "Attack", name="Ana"),
    player(f"{DUEL}attack Ana melee --at Bram", "defend Bram athletics --spend finesse=1",
           "Athletics", "Defend", name="Bram"),
    gm(DUEL + EXCHANGE, "roll 2 0", "Enter the marks…", {"Ana's marks": 2}, "Enter the marks"),
    gm(f"{DUEL}rule dice house\n{EXCHANGE}", "roll", "Roll with the house dice"),
    player(WON, "inflict soft", "Soft damage", "Inflict soft damage", name="Ana"),
    player(WON, "inflict penalty melee=2",
           "Penalty dice", {"Melee": 2}, "Inflict the penalties", name="Ana"),
    player(f"{WON}inflict soft", "wound Bram athletics=3 --overflow power=1",
           {"Athletics": 3, "Lose Power": 1}, "Take the wound", name="Bram"),
    gm(WOUNDED, "overrule Bram athletics=2 melee=1 --reason Fairer",
       "Overrule: Bram", {"Athletics": 2, "Melee": 1, "Why": "Fairer"}, "Overrule it"),
    gm(WOUNDED, "heal Bram athletics=1", "Heal: Bram", {"Athletics": 1, "Power": 0}, "Heal"),
    gm(WOUNDED, "refresh", "More…", "Refill pools", "Refill them"),
    gm(WOUNDED, "end-round", "End the round"),
    player(DUEL, "concede Bram --terms Mercy",
           "Concede…", {"On what terms": "Mercy"}, "Concede", name="Bram"),
    gm(DUEL, "character add Cy sailing=2 --pool finesse=3", "More…", "Add a hero",
       {"Name": "Cy", "Another skill": "sailing", "Its ranks": 2}, "Add the hero"),
    gm(DUEL, "character set Ana melee=5", "Edit: Ana", {"Melee": 5}, "Save"),
    gm(DUEL, "weapon Ana sabre --bonus 2", "More: Ana", "Change sabre", {"Extra damage": 2}, "Save"),
]
# fmt: on


def check(given, case, screen="table"):
    table = given(case.before)
    campaign = table.campaign
    typed = case.line if case.viewer == "gm" else f"{case.line} --as {case.viewer}"
    with campaign.trial():
        wanted = table.when(typed), campaign.status()
    length = len(campaign)
    Page(campaign.seen_by(case.viewer), screen=screen).do(*case.steps)
    assert len(campaign) == length + 1
    assert (list(campaign.entry(length + 1).events), campaign.status()) == wanted


@pytest.mark.parametrize("case", GODWAR + GAMECRAFT, ids=lambda case: case.line)
def test_a_move_on_the_table_screen(given, case):
    check(given, case)


@pytest.mark.parametrize("case", ON_THE_CAST_SCREEN, ids=lambda case: case.line)
def test_a_move_on_the_cast_screen(given, case):
    check(given, case, "cast")


@pytest.mark.parametrize("before", [FIGHT, DUEL], ids=["godwar", "gamecraft"])
def test_every_table_option_can_be_set_to_every_value(given, before):
    campaign = given(before).campaign
    for option in campaign.options():
        ways = {value: option.labels[value] for value in option.values if value in option.labels}
        if option.most is not None:
            ways = {"1": {"From 0": 1}}
        for value, step in ways.items():
            if campaign.status().options[option.name] != value:
                Page(campaign, screen="cast").do(f"Change: {option.title}", step, "Set it")
                assert campaign.status().options[option.name] == value


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_command_of_play_lacks_a_case(system):
    codec = codec_for(system)
    tags = {tag for tag, kind in codec.command_types.items() if kind in codec.system.deciders}
    shared = {"note", "ready", "scene", "join", "leave", "rename", "retire", "recall", "reveal"}
    shared |= {"give", "ready.foes"}
    lines = [case.line.split() for case in GODWAR + ON_THE_CAST_SCREEN]
    if system == "gamecraft":
        lines, tags = [case.line.split() for case in GAMECRAFT], tags - shared
    covered = {".".join(words[:n]) for words in lines for n in (1, 2)}
    covered |= {"weapon.remove" for words in lines if "--remove" in words}
    covered |= {f"{words[0]}.{flag[2:]}" for words in lines for flag in words}
    # A hand is typed as `deal NAME CARD…`, options are above, and an evening uploads a spreadsheet.
    assert tags - covered <= {"deal.hand", "rule", "character.import"}


def test_of_two_cards_alike_one_or_both_can_be_picked(given):
    table = given(f"{FIGHT}team Duo Gunther Ysolde --teamwork 1\ndeal Gunther 9s 7c 6w 4p 2s")
    table.play("deal Ysolde 9s 4w 5w 1p qs\nlend Ysolde Gunther 9s")
    page = Page(table.campaign.seen_by("Gunther")).tap(NINE)
    assert page.preview.startswith("1 card, worth 9.")
    page.drafts = {id: {"_cards": ["9s", "9s~"]} for id in page.drafts}
    page.draw().do("Melee", "Malvo", "Attack Malvo")
    assert table.status().queue[0].result == 18
