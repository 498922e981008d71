"""C1: skills, pools and sheets."""

from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.values import Pool

SIX = ["academia", "athletics", "awareness", "influence", "melee", "subterfuge"]


def test_six_skills_are_known_and_a_missing_one_has_no_ranks(table):
    skills = table.status().characters["Cole"].skills
    assert {name: s.ranks for name, s in skills.items()} == dict.fromkeys(SIX, 0) | {"melee": 2}


def test_a_skill_on_any_sheet_is_known_to_all(table, skill):
    table.refuses("attack Ana sailing --at Bram", "C1")
    table.play("character set Cole Sailing=2\nattack Ana sail --at Bram")
    assert (table.status().exchange.skill, skill("Ana", "sailing").ranks) == ("sailing", 0)


def test_a_sheet_needs_a_finesse_pool(table):
    assert "called finesse with --pool" in table.refuses("character add Dee --pool power=2", "C1")


def test_on_a_sheet_a_unique_prefix_is_the_known_name_and_anything_else_is_new(table):
    events = table.when("character set Ana mel=5 art=1 --pool pow=4 --pool luck=1")
    ranks = {"melee": 5, "influence": 3, "art": 1}
    pools = {"finesse": Pool(3, 3, 3), "power": Pool(4, 4, 4), "luck": Pool(1, 1, 1)}
    assert events[0] == e.SheetSet(table.id("Ana"), ranks, pools, ("art",))
    assert [change.what for change in events[1].changes] == [
        "Melee",
        "Art",
        "Power pool",
        "Luck pool",
    ]


def test_unclear_or_impossible_ranks_are_refused(table):
    for ranks, why in [
        ("a=1", "academia, athletics or awareness"),
        ("mel=1 melee=2", "twice"),
        ("melee=31", "30"),
    ]:
        assert why in table.refuses(f"character set Ana {ranks}")


def test_spending_lowers_the_current_amount_until_the_gm_refills_it(table, pools):
    table.play("""
        attack Ana melee --at Bram --spend power=2
        defend Bram melee --spend finesse=1
        roll 0 0
        end-round
        scene Later
    """)
    assert pools("Ana") == {"finesse": (3, 3), "power": (1, 3)}
    table.play("refresh Ana")
    assert (pools("Ana")["power"], pools("Bram")["finesse"]) == ((3, 3), (2, 3))
    table.play("refresh")
    assert pools("Bram")["finesse"] == (3, 3)


def test_a_changed_sheet_keeps_tokens_spent_and_lost(table, pools):
    table.play("""
        character set Cole --pool finesse=4
        attack Ana melee --at Cole
        defend Cole melee --spend finesse=1
        roll 3 0 --inflict hard
        wound Cole melee=3
        character set Cole --pool finesse=6
    """)
    assert pools("Cole") == {"finesse": (4, 5)}
    assert table.status().characters["Cole"].lost == {"finesse": 1}
    table.play("character set Cole --pool finesse=0")
    assert pools("Cole") == {"finesse": (0, 0)}


def test_lower_ranks_zero_a_skill_out_but_cause_no_overflow(table, hit, skill, pools):
    hit("Cole", 2)
    table.play("wound Cole melee=2\ncharacter set Cole melee=1")
    melee = skill("Cole", "melee")
    assert (melee.zeroed, melee.penalty_dice, pools("Cole")) == (True, 1, {"finesse": (2, 2)})
    hit("Cole", 1)
    table.play("wound Cole melee=1")
    assert pools("Cole") == {"finesse": (1, 1)}
