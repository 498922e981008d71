import pytest

from journal.rules.godwar import events as e

RATS = (
    "minions add Rats --destiny 2 --result 6 --health 5 --count 3 --defense 2 --damage 1 --armor 3"
)


@pytest.fixture
def table(dealt):
    return dealt(f"{RATS}\nweapon Ada Curse --mental", Ada="9s 4s")


def health(table):
    return table.status().minions["Rats"].health


def test_each_further_member_adds_destiny_and_base_damage_counts_once(table):
    table.play("act Rats --at Ada\ndefend Ada dodge 4s\nresolve\nexpect announced.result 10")
    assert table.when("apply")[1] == e.DamageReckoned((("base", 1),), 6, 0, 7)


def test_only_those_still_up_join_in(table):
    table.play("act Rats --vs 5\ndamage Rats/1 5\nexpect queue.0.result 8")
    table.play("resolve\nexpect announced.result 8")


def test_declarations_add_up_to_members_times_actions(table):
    table.play("act Rats --vs 5 --count 2")
    assert "--count 1" in table.refuses("act Rats --vs 5", rule="G33")
    table.play("minions set Rats --actions 2")
    table.refuses("act Rats --vs 5 --count 4", rule="G33")
    table.play("act Rats --vs 5\nact Rats --vs 5 --count 1")
    table.refuses("act Rats --vs 5 --count 1", rule="G33")


def test_a_group_withdraws_its_latest_action_and_no_cards(table):
    table.play("act Rats --vs 5")
    table.refuses("withdraw Rats 9s", rule="G33")
    assert table.when("withdraw Rats") == [
        e.ActionCancelled(table.id("Rats"), 8, None, "withdrawn")
    ]


@pytest.mark.parametrize(
    ("attack", "after"),
    [
        ("melee 9s --at Rats", [2, 2, 3]),  # 4 + 7 − 3 armor = 8
        ("melee 9s --at Rats/2", [5, 0, 5]),
        ("magic 9s --at Rats --with Curse", [2, 3, 3]),  # 7, and no armor
    ],
)
def test_damage_is_divided_evenly_with_the_remainder_in_roster_order(table, attack, after):
    table.play(f"assign Ada {attack}\nresolve --apply")
    assert health(table) == after


def test_those_who_are_out_take_no_share_and_excess_is_lost(table):
    table.play("damage Rats/1 5\ndamage Rats/2 4\ndamage Rats 7")
    assert health(table) == [0, 0, 2]
    table.refuses("assign Ada melee 9s --at Rats/1", rule="G18")
    table.refuses("assign Ada melee 9s --at Rats/4", rule="G34")
    assert "Rats/1 is out" in table.refuses("damage Rats/1 1", rule="G34")


def test_a_group_that_is_out_neither_acts_nor_is_aimed_at(table):
    table.play("act Rats --at Ada\nassign Ada melee 9s --at Rats\ndamage Rats 15")
    assert table.status().queue == []


def test_minions_may_attack_other_minions(table):
    table.play("""
        minions add Cat --destiny 1 --result 11 --health 9
        act Cat --at Rats
        resolve --apply
    """)
    assert health(table) == [3, 3, 3]


def test_healing_a_group_heals_each_member_who_is_up(table):
    table.play("damage Rats/1 5\ndamage Rats/2 4\ndamage Rats/3 1\nheal Rats 2")
    assert health(table) == [0, 3, 5]


def test_reinforcements_join_a_group_whose_damage_stays(table):
    table.play("damage Rats/1 5\ndamage Rats/2 1\nminions set Rats --count 4 --health 7")
    assert health(table) == [0, 6, 7, 7]
    table.refuses("minions set Rats --count 3", rule="G33")


SWARM = """
    init Swarm
    character add Ada toughness=9 --effort 0
    minions add Rats --destiny 2 --result 7 --health 3 --count 4 --actions {}
    deal
"""


@pytest.mark.parametrize(
    ("actions", "declared", "played", "left"),
    [
        (1, [1, 1, 1, 1], 0, [1, 1]),
        (1, [1, 3], 0, [1, 1]),
        (2, [4, 3, 1], 0, [2, 2]),
        (1, [3, 1], 1, []),
        (2, [3, 2, 2], 1, [1]),
    ],
)
def test_the_fallen_take_their_actions_with_them(given, actions, declared, played, left):
    acts = "".join(f"act Rats --vs 1 --count {count}\n" for count in declared)
    table = given(SWARM.format(actions) + acts + "resolve --apply\n" * played)
    table.play("damage Rats/1 3\ndamage Rats/2 3")
    queue = sorted(table.status().queue, key=lambda action: action.aim.number)
    assert [action.aim.count for action in queue] == left
