import pytest

from journal.rules.godwar import events as e

ARMED = """
    character set Ada ranged=2 perception=5
    character set Bo --armor 3
    weapon Ada Axe --bonus 2
    weapon Ada Curse --bonus 1 --mental
"""


def test_damage_is_base_plus_margin_less_armor(dealt):
    table = dealt(ARMED, Ada="9s", Bo="4c")
    ada, bo = table.id("Ada"), table.id("Bo")
    table.play("assign Ada melee 9s --at Bo --with Axe\ndefend Bo dodge 4c\nresolve")
    told = table.status().announced
    assert table.when("apply") == [
        e.ActionApplied(told.aim, told.verdict),
        e.DamageReckoned((("Melee", 3), ("Athletics", 1), ("Axe", 2)), 5, 3, 8),
        e.DamageApplied(bo, "health", 8, by=ada),
        e.TrackChanged(bo, "health", 18, 10),
    ]


@pytest.mark.parametrize(
    ("action", "health", "stability"),
    [
        ("melee 6s", 3 + 1 + 6 - 3, 0),
        ("ranged 6s --with Axe", 2 + 5 + 2 + 6 - 3, 0),
        ("craft 6s --with Axe", 2 + 6 - 3, 0),
        ("magic 6s --with Curse", 0, 1 + 6),
        ("melee 6s --with Curse", 0, 3 + 1 + 1 + 6),
        ("melee 6s --vs 6", 0, 0),
        ("interaction 6s --resist willpower", 0, 0),
    ],
)
def test_the_ability_and_the_weapon_decide_the_base_and_the_track(dealt, action, health, stability):
    table = dealt(ARMED, Ada="6s", Bo="")
    table.play(f"assign Ada {action} --at Bo\nresolve --apply")
    bo = table.status().characters["Bo"]
    assert (18 - bo.health, 14 - bo.stability) == (health, stability)


def test_armor_never_makes_damage_negative(dealt):
    table = dealt("character set Bo --armor 50", Ada="6s", Bo="")
    table.play("damage Bo 1\nassign Ada melee 6s --at Bo\nresolve --apply")
    assert table.status().characters["Bo"].health == 17


def test_an_opposed_action_names_what_resists_it(dealt):
    dealt(Ada="6s", Bo="").refuses("assign Ada magic 6s --at Bo", rule="G20")


def test_a_default_weapon_needs_no_naming_and_one_may_aim_at_oneself(dealt):
    dealt("weapon Ada Bolt --bonus 4 --default magic", Ada="6s").play("""
        assign Ada magic 6s --at Ada
        resolve --apply
        expect characters.Ada.health 8
    """)


def test_healing_stops_at_the_maximum(dealt):
    table = dealt(Ada="6s")
    ada = table.id("Ada")
    table.play("damage Ada 3 --mental")
    assert table.when("heal Ada 9 --mental --reason tea") == [
        e.Healed(ada, "stability", 9, reason="tea"),
        e.TrackChanged(ada, "stability", 11, 14),
    ]


@pytest.mark.parametrize(
    ("toughness", "blow"), [(2, "{}"), (2, "{} --mental"), (0, "{}"), (0, "{} --mental")]
)
def test_death_comes_at_minus_ten_times_toughness_of_at_least_one(given, toughness, blow):
    table = given(f"init T\ncharacter add Ada toughness={toughness} willpower={toughness}")
    fatal = {2: 10 + 20, 0: 1 + 10}[toughness]
    table.play(f"damage Ada {blow.format(fatal - 1)}\nexpect characters.Ada.condition downed")
    table.play(f"damage Ada {blow.format(1)}\nexpect characters.Ada.condition dead")
    for line in ("damage Ada 1", "heal Ada 99", "rest Ada"):
        table.refuses(line, rule="G26")


def test_an_offset_does_not_hold_off_death(dealt):
    dealt(Ada="10s 10c 10w").play("""
        damage Ada 37
        offset Ada 10s 10c 10w
        damage Ada 1
        expect characters.Ada.condition dead
    """)


def test_rest_heals_the_living_fully_between_rounds(dealt):
    table = dealt(Ada="1s", Bo="1c")
    ada = table.id("Ada")
    table.play("defend Ada dodge 1s\ndamage Ada 20\ndamage Bo 99")
    table.refuses("rest")
    table.play("end-round")
    assert table.when("rest --time 7d") == [
        e.Rested((ada,), 7 * 24 * 60),
        e.TrackChanged(ada, "health", -2, 18),
        e.ConditionChanged(ada, "standing", "downed"),
    ]
