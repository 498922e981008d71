"""Real cards at the prompt: a round is told in totals."""

from cli.interpreter import Interpreter

PARTY = """
    init Light
    rule decks unrecorded
    character add Gunther melee=4 toughness=4
    character add Ysolde ranged=3 toughness=3
    character add Bran melee=3 toughness=3
    character add Ada melee=2 toughness=3
    character add Malvo --npc melee=4 toughness=20
    minions add Cultists --count 4 --destiny 1 --result 5 --health 9 --defense 3
"""
ROUND = [
    "deal",
    "ma 23 @gu 12",
    "gu 16 @ma 7",
    "ys 14 @ma 7",
    "br 11 @cu",
    "ad 6 @ma 7",
    "cu @ys 4",
    "",
]


def typed(table, lines):
    prompt = Interpreter(table.context)
    for line in lines:
        length = len(table.campaign)
        prompt.handle_line(line)
        assert len(table.campaign) > length, line
    return table.status()


def test_an_ordinary_round_takes_eight_lines_and_at_most_110_keys(given):
    table = given(PARTY)
    status = typed(table, ROUND)
    assert len(ROUND) == 8 and sum(len(line) + 1 for line in ROUND) <= 110
    assert (status.round, status.in_round) == (1, False)
    blows = [(v.aim.ability, v.verdict.margin) for _, v in table.campaign.events("action.applied")]
    assert blows == [
        ("melee", 11),
        ("melee", 9),
        ("ranged", 7),
        ("melee", 8),
        ("melee", -1),
        (None, 4),
    ]


def test_defenses_offsets_and_falls_have_a_shorthand(given):
    table = given(PARTY)
    status = typed(table, ["deal", "ad dod 4", "ma mel 22 @ad", "ad offset 9"])
    ada = status.characters["Ada"]
    assert (ada.health, ada.offset["health"], ada.condition) == (-3, 9, "standing")
    assert typed(table, ["ma 10 @ad", "ad downed"]).characters["Ada"].condition == "downed"


def test_the_audit_says_that_the_cards_are_unchecked(given, shell):
    typed(given(PARTY, "campaign.journal"), ROUND)
    for viewer in ("gm", "Ada"):
        done = shell(f"audit --as {viewer}")
        assert done.code == 0 and "Unrecorded cards" in done.out


def test_orders_with_no_flag_shows_them_and_records_nothing(given, shell):
    table = given(PARTY, "campaign.journal")
    length = len(table.campaign)
    assert shell("orders Ada --json").json == {
        "defend": "ask",
        "boost": "failing",
        "offset": "ask",
        "away": False,
    }
    assert len(table.campaign) == length and shell("orders Ada --as Bran").code == 1
