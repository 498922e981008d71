import pytest

from journal.rules.godwar import events as e
from journal.rules.godwar.values import Sheet, Weapon
from journal.rules.shared.events import Added


def test_tracks_come_from_the_ratings(given):
    table = given("init T")
    ratings = {"toughness": 3, "melee": 1, "athletics": 2, "survival": 4}
    ratings |= {"willpower": 2, "magic": 5, "medicine": 1, "knowledge": 3}
    events = table.when("character add Ada " + " ".join(f"{a}={n}" for a, n in ratings.items()))
    ada = table.id("Ada")
    assert events == [
        Added(ada, "character", "Ada"),
        e.RoleSet(ada),
        e.SheetSet(ada, Sheet(ratings), 29, 29, 28, 28),
    ]


def test_a_blank_sheet_has_destiny_five_and_tracks_of_one(given):
    ada = given("init T\ncharacter add Ada\ndeal").status().characters["Ada"]
    assert (ada.max_health, ada.max_stability, ada.hand_size) == (1, 1, 5)


def test_effort_follows_destiny_until_it_is_set(given):
    table = given("init T\ncharacter add Ada\ncharacter add Bo --effort 2")
    table.play("character set Ada --destiny 7\ncharacter set Bo --destiny 7\ndeal")
    assert [c.hand_size for c in table.status().characters.values()] == [7, 2]


def test_abilities_are_the_fifteen_and_match_by_prefix(given):
    table = given("init T\ncharacter add Ada MEL=2\nexpect characters.Ada.max_health 4")
    table.refuses("character add Bo juggling=2", rule="G5")
    assert "mechanics, medicine or melee" in table.refuses("character add Bo me=2")


def test_damage_stays_when_ratings_change_and_between_scenes(dealt):
    dealt(Ada="9s").play("""
        damage Ada 7
        character set Ada toughness=4
        expect characters.Ada.health 21
        end-round
        scene Later
        expect characters.Ada.health 21
        character set Ada toughness=0 melee=0
        expect characters.Ada.health -5
        expect characters.Ada.condition downed
    """)


def test_a_non_player_character_of_destiny_three_is_a_minion(given):
    table = given("init T\ncharacter add Ada --destiny 3\ncharacter add Foe --npc --destiny 4")
    assert "minions add Rat" in table.refuses("character add Rat --npc --destiny 3", rule="G8")
    table.refuses("character set Ada --npc", rule="G8")
    table.refuses("character set Foe --destiny 3", rule="G8")
    table.play("deal\nexpect characters.Ada.hand_size 3")


def test_naming_a_weapon_again_replaces_it(given):
    table = given("init T\ncharacter add Ada\nweapon Ada Axe --bonus 2 --mental")
    table.play("weapon Ada AXE --bonus 3")
    assert table.status().characters["Ada"].weapons == [Weapon("Axe", 3)]


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("character add Bo melee={}", 30),
        ("character add Bo --destiny {}", 30),
        ("character add Bo --effort {}", 30),
        ("character add Bo --armor {}", 100_000),
        ("weapon Ada Axe --bonus {}", 100_000),
        ("damage Ada {}", 100_000),
        ("heal Ada {}", 100_000),
        ("task add Wall --vs {} --goal 5", 100_000),
        ("task add Wall --vs 5 --goal {}", 100_000),
        ("minions add Rats --destiny 1 --result 1 --health 1 --count {}", 500),
    ],
)
def test_a_number_may_reach_its_limit_but_not_pass_it(given, line, most):
    table = given("init T\ncharacter add Ada")
    assert f"at most {most:,}" in table.refuses(line.format(most + 1))
    assert table.when(line.format(most))


def test_names_and_reasons_are_limited_and_printable(dealt):
    table = dealt(Ada="9s")
    for line in ("character add {}", "weapon Ada {}", "sustain Ada {} 9s"):
        table.refuses(line.format("x" * 81))
        table.refuses(line.format("a\x1bb"))
        assert table.when(line.format("x" * 80))
    table.refuses("damage Ada 1 --reason " + "x" * 20_001)


def test_at_most_five_hundred_are_in_play_and_the_retired_do_not_count(given):
    table = given("init T")
    crowd = [{"type": "character.add", "name": f"N{number}"} for number in range(500)]
    table.campaign.do({"type": "character.import", "characters": crowd})
    assert "500" in table.refuses("minions add Rats --destiny 1 --result 1 --health 1")
    assert table.when("retire N0\ncharacter add Ada")
