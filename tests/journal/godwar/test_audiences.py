"""Who is told what: everyone, some characters' players with the GM, or the GM alone."""

import pytest

from journal.messages import tag_of

CAST = """
    character set Foe --npc
    minions add Rats --destiny 1 --result 3 --health 2
    team Us Ada Bo --teamwork 1
"""


def told(table, line):
    """Each event's tag, with its audience as `all`, `gm` or names."""
    names = {member.id: member.name for member in table.status().roster}
    entry = table.campaign.entry(table.play(line)[-1])
    return [
        f"{tag_of(event)} {to if isinstance(to, str) else '+'.join(names[who] for who in to)}"
        for event, to in zip(entry.events, entry.audiences, strict=True)
    ]


@pytest.fixture
def table(dealt):
    return dealt(CAST, Ada="9s ks star", Bo="2c", Foe="9w 1w")


@pytest.mark.parametrize(
    ("script", "audiences"),
    [
        ("character set Ada melee=4", "character.sheet-set all, sheet.changed all"),
        (
            "character set Foe melee=4",
            "character.sheet-set gm, sheet.changed gm, sheet.touched all",
        ),
        ("weapon Foe Axe", "character.weapon-set gm, sheet.touched all"),
        ("minions set Rats --result 4", "minions.set gm, sheet.changed gm, sheet.touched all"),
        ("assign Ada craft 9s", "action.declared Ada, cards.assigned Ada"),
        ("act Rats --at Ada", "action.declared gm"),
        ("defend Ada dodge 9s", "cards.assigned Ada"),
        ("assign Ada craft 9s\nassist Bo Ada 2c", "cards.assigned Bo+Ada"),
        ("assign Ada craft 9s\nwithdraw Ada 9s", "cards.withdrawn Ada, action.cancelled Ada"),
        ("assign Ada craft ks\npower Ada ks --facet move", "power.used Ada"),
        ("power Ada star --effect hope", "power.used all"),
        ("sustain Ada Ward 9s", "effect.sustained all, cards.sustained Ada"),
        ("lend Ada Bo 9s", "loan.made all, cards.lent Ada+Bo"),
        ("assign Ada craft 9s --vs 1\nresolve", "plans.revealed all, action.resolved all"),
        ("assign Ada craft 9s --vs 1\nresolve\ndefend Bo dodge 2c", "cards.reassigned all"),
        ("damage Ada 1", "damage.applied all, track.changed all"),
        ("damage Foe 18", "damage.applied all, track.changed gm, condition.changed all"),
        ("damage Foe 18\noffset Foe", "cards.offset all, condition.changed all"),
        ("damage Rats 2", "damage.applied all, minions.changed gm, minions.counted all"),
        (
            "assign Foe melee 1w --at Ada\nresolve\napply",
            "action.applied all, damage.reckoned gm, damage.applied all, track.changed all",
        ),
        (
            "damage Bo 30\nend-round --draw Bo=5s",
            "round.ended all, death.odds-reckoned Bo, death.drawn all",
        ),
    ],
)
def test_each_event_has_its_audience(table, script, audiences):
    assert told(table, script) == audiences.split(", ")


def test_a_hands_size_is_public_its_cards_are_private_and_the_pile_is_sealed(given):
    table = given("init T\ncharacter add Ada")
    assert told(table, "deal")[2:] == ["hand.dealt all", "cards.dealt Ada"]
    assert "sealed" in table.campaign.entry(len(table.campaign)).header.audiences


def test_others_see_a_hand_as_dealt_until_plans_turn_face_up(table):
    table.play("assign Ada craft 9s --vs 1\ndefend Ada dodge ks")
    seen = table.status("Bo")
    ada, foe = seen.characters["Ada"], seen.characters["Foe"]
    assert (ada.hand, ada.hand_size, ada.defense, ada.discards, ada.peek) == (None, 3, *[None] * 3)
    assert (seen.queue, foe.health, foe.sheet, seen.minions["Rats"].health) == ([], *[None] * 3)
    table.play("resolve")
    ada = table.status("Bo").characters["Ada"]
    assert (ada.hand, ada.hand_size, ada.defense) == (None, 1, {"dodge": 5})


def test_the_hidden_leave_no_trace_in_what_the_table_is_told(given):
    table = given("init T\ncharacter add Ada")
    entries = table.play("""
        character add Shade toughness=2 --hidden
        minions add Shadows --destiny 1 --result 1 --health 2 --hidden
        task add Shading --vs 1 --goal 1 --hidden
        weapon Shade Knife
        team Shady Ada Shade --teamwork 1
        rest Shade
        rest Ada Shadows
        damage Shade 1
        shuffle Shade
    """)
    seen = [table.campaign.seen_by("Ada").entry(seq) for seq in entries]
    assert [entry.command for entry in seen] == [None] * len(seen)
    assert [event.resting for entry in seen for event in entry.events] == [(table.id("Ada"),)]
    assert "Shad" not in repr(table.status("Ada"))


def test_a_revealed_player_characters_sheet_and_weapons_are_told(given):
    table = given("init T\ncharacter add Ada --hidden\nweapon Ada Axe")
    assert told(table, "reveal Ada") == [
        "roster.revealed all",
        "character.role-set all",
        "character.sheet-set all",
        "character.weapon-set all",
    ]
