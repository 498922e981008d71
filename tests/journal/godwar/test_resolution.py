import pytest

from journal.rules.godwar import events as e
from journal.rules.godwar.arithmetic import target_number
from journal.rules.godwar.cards import plain_value
from journal.rules.godwar.values import Aim, Verdict


def test_difficulties_have_their_published_numbers():
    names = ("easy", "Average", "difficult", "very difficult", "nigh-impossible", "impossible")
    assert [target_number(name) for name in names] == [5, 10, 15, 25, 40, 60]


@pytest.mark.parametrize("typed", ["-3", "2.5", "tricky"])
def test_a_target_is_a_whole_number_or_a_difficulty(dealt, typed):
    assert "average" in dealt(Ada="9s").refuses(f"assign Ada craft 9s --vs={typed}", rule="G15")


def test_success_needs_a_result_above_the_target_and_each_five_is_a_tier(dealt):
    table = dealt(Ada="10s 10c 10w")
    table.play("assign Ada craft 10s 10c 10w")
    tiers = {-1: None, 0: None, 1: "basic", 5: "basic", 6: "success", 10: "success", 11: "major"}
    tiers |= {15: "major", 16: "amazing", 20: "amazing", 21: "astounding", 30: "astounding"}
    for margin, tier in tiers.items():
        table.play(f"resolve --vs {30 - margin}")
        told = table.status().announced
        assert (told.margin, told.tier, told.success) == (margin, tier, margin > 0)
        table.play("undo")


def test_an_action_gets_its_target_number_exactly_once(dealt):
    table = dealt(Ada="9s 8s")
    table.play("assign Ada craft 9s --vs 3\nassign Ada craft 8s")
    table.refuses("resolve --vs 4", rule="G15")
    table.play("resolve --apply")
    assert "--draw" in table.refuses("resolve", rule="G15")


def test_a_drawn_target_is_the_plain_values_of_the_gms_cards(dealt):
    table = dealt(Ada="9s")
    table.play("assign Ada craft 9s")
    (drawn,) = [event for event in table.when("resolve --draw 3") if isinstance(event, e.TargetSet)]
    assert len(set(drawn.cards)) == 3
    assert table.status().announced.target == sum(map(plain_value, drawn.cards))


@pytest.mark.parametrize(
    ("action", "target"),
    [
        ("melee 9s", 1),
        ("magic 9s --with Curse", 2),
        ("melee 9s --resist melee", 3),
        ("interaction 9s --resist interaction", 0),
        ("melee 9s --vs 7", 7),
    ],
)
def test_dodge_and_willpower_resist_unless_the_action_says_otherwise(dealt, action, target):
    dealt("weapon Ada Curse --mental", Ada="9s", Bo="1c 2c 3c").play(f"""
        defend Bo dodge 1c
        defend Bo willpower 2c
        defend Bo melee 3c
        assign Ada {action} --at Bo
        resolve
        expect announced.target {target}
    """)


def test_a_boost_or_a_defense_works_the_announcement_out_again(dealt):
    table = dealt(Ada="4s 9s 1s 2s", Bo="6c 10c")
    ada, bo = table.id("Ada"), table.id("Bo")
    aim = Aim(8, ada, "melee", bo, harms="health", resist="dodge")
    table.play("assign Ada melee 4s --at Bo")
    table.refuses("boost Ada 9s", rule="G17")
    table.play("resolve")
    assert table.when("defend Bo dodge 6c") == [
        e.CardsReassigned(bo, ("6c",), "dodge", 6),
        e.ActionRevised(aim, Verdict(4, 6, "defense", -2, None, ("4s",), (4,))),
    ]
    assert table.when("boost Ada 9s") == [
        e.ActionBoosted(ada, ("9s",), "melee", 8),
        e.ActionRevised(aim, Verdict(13, 6, "defense", 7, "success", ("4s", "9s"), (4, 9))),
    ]
    table.refuses("boost Ada 1s 2s", rule="G11")
    table.refuses("boost Bo 10c", rule="G17")
    table.refuses("defend Ada dodge 4s", rule="G12")


def test_an_announcement_is_settled_before_the_gm_does_anything_else(dealt):
    table = dealt(Ada="9s 8s")
    table.refuses("apply", rule="G17")
    table.refuses("resolve", rule="G17")
    table.play("assign Ada craft 9s --vs 1\nassign Ada craft 8s --vs 1\nresolve")
    for line in ("resolve", "damage Ada 1", "heal Ada 1", "dispatch Ada", "shuffle Ada"):
        table.refuses(line, rule="G17")


def test_an_action_at_the_dead_is_dropped_and_its_cards_go_back(dealt):
    table = dealt(Ada="9s", Bo="", Cy="2w")
    ada, bo, cy = map(table.id, ("Ada", "Bo", "Cy"))
    table.play("assign Ada melee 9s --at Bo\nassist Cy Ada 2w")
    assert table.when("damage Bo 38") == [
        e.DamageApplied(bo, "health", 38),
        e.TrackChanged(bo, "health", 18, -20),
        e.ConditionChanged(bo, "dead", "standing"),
        e.ActionCancelled(ada, 9, "melee", "target"),
        e.CardsReturned(ada, ("9s",)),
        e.CardsReturned(cy, ("2w",)),
    ]
    table.refuses("assign Ada melee 9s --at Bo", rule="G18")


def test_an_action_at_someone_who_has_only_fallen_stands(dealt):
    dealt(Ada="9s", Bo="").play("""
        assign Ada melee 9s --at Bo
        damage Bo 18
        resolve --apply
        expect characters.Bo.health -13
    """)
