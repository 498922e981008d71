"""Healing as an action (G41)."""

import pytest

import projections
from journal import Unusable

WARD = """
    init Ward
    rule decks physical
    character add Oda medicine=3 willpower=2 toughness=2 --effort 3
    character add Bo toughness=2 willpower=2 --effort 1
    character add Malvo --npc melee=2 toughness=2 --effort 2
    minions add Porters --count 2 --destiny 1 --result 3 --health 9
    damage Bo 14
    damage Oda 6 --mental
    damage Malvo 9
    damage Porters 10
    deal Oda 9c 8c 2c
    deal Bo 1s
    deal Malvo 10s 9s
"""


@pytest.mark.parametrize(
    ("aim", "path", "value"),
    [
        ("--heal Bo --vs 14", "characters.Bo.condition", "incapacitated"),
        ("--heal Bo --vs 12", "characters.Bo.condition", "standing"),
        ("--heal Bo --vs 12", "characters.Bo.health", 1),
        ("--heal Bo --vs 0", "characters.Bo.health", 10),
        ("--heal Bo --vs 17", "characters.Bo.health", -4),
        ("--heal Bo --vs 30", "characters.Bo.health", -4),
        ("--heal Oda --mental --vs 13", "characters.Oda.stability", 14),
        ("--heal Porters/2 --vs 14", "minions.Porters.health", [4, 7]),
    ],
)
def test_a_success_gives_back_its_margin_up_to_the_maximum(given, aim, path, value):
    table = given(f"{WARD}\nassign Oda medicine 9c 8c {aim}\nresolve --apply")
    kind, name, field = path.split(".")
    assert getattr(getattr(table.status(), kind)[name], field) == value


def test_it_waits_for_a_number_meets_no_defense_and_can_be_boosted(given):
    table = given(f"{WARD}\ndefend Malvo melee 10s\nassign Oda medicine 9c --heal Malvo --as Oda")
    table.refuses("resolve", "G15")
    table.play("resolve --vs 8\nboost Oda 2c\napply")
    assert table.status().characters["Malvo"].health == 8
    told = " ".join(line.text for line in projections.log(table.campaign.seen_by("Oda"))[-1].lines)
    assert "3 health healed for Malvo" in told
    assert "5 -> 8" not in told


def test_the_dead_are_past_it_even_if_they_die_meanwhile(given):
    table = given(f"{WARD}\nassign Oda medicine 9c --heal Bo --vs 1\ndispatch Bo")
    assert table.status().queue == []
    assert "Bo is dead" in table.refuses("assign Oda medicine 9c --heal Bo")


@pytest.mark.parametrize("aim", ["--heal Bo --at Malvo", "--mental", "--at Malvo --mental"])
def test_it_is_an_aim_of_its_own(given, aim):
    given(WARD).refuses(f"assign Oda medicine 9c {aim}", error=Unusable)


def test_the_recap_tells_only_what_came_back(given, shell):
    healed = "assign Oda medicine 9c 8c --heal Oda --mental --vs 1\nresolve --apply"
    given(f"{WARD}\n{healed}", "campaign.journal")
    assert "recovers 6 stability" in " ".join(shell("recap").out.split())


def test_the_recap_tells_it_once(given, shell):
    given(
        f"{WARD}\nassign Oda medicine 9c 8c --heal Bo --vs 10\nresolve --apply", "campaign.journal"
    )
    story = " ".join(shell("recap").out.split())
    assert "Oda tends to Bo, who recovers 7 health and is back on their feet." in story
    assert story.count("back on their feet") + story.count("back up") == 1
