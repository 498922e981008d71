import pytest

import projections
from journal import Forbidden
from journal.rules.godwar import events as e
from journal.rules.shared.events import Overruled

CAST = """
    minions add Rats --destiny 1 --result 3 --health 2 --count 2
    character add Cy --digital
    scene Duel Ada Bo Rats
"""


@pytest.fixture
def table(dealt):
    """Ada's attack on Bo is announced, and her Melee is full."""
    table = dealt(CAST, Ada="1s 2s 3s 4s", Bo="9c 8c 7c")
    table.play("assign Ada melee 1s 2s 3s --at Bo\nresolve")
    return table


@pytest.mark.parametrize(
    ("line", "flag", "rule"),
    [
        ("boost Ada 4s", "--force", "G11"),
        ("defend Bo dodge 9c 8c 7c", "--force", "G11"),
        ("assign Ada melee 4s --late --reason late", "--force", "G11"),
        ("assign Bo craft 9c", "--late", "G10"),
        ("act Rats --at Ada", "--late", "G10"),
        ("join Cy", "--late", "scenes"),
    ],
)
def test_the_gm_sets_a_rule_aside_with_a_reason_and_it_is_marked(table, line, flag, rule):
    table.refuses(line)
    assert "--reason" in table.refuses(f"{line.replace(' --reason late', '')} {flag}")
    events = table.when(f"{line} {flag} --reason fate")
    assert (rule, "fate") in [(m.rule, m.reason) for m in events if isinstance(m, Overruled)]


def test_a_player_sets_no_rule_aside(table):
    table.refuses("boost Ada 4s --force --reason please --as Ada", error=Forbidden)
    table.refuses("assign Ada craft 4s --late --reason please --as Ada", error=Forbidden)


def test_a_latecomer_draws_at_once_and_nobody_draws_twice(table):
    table.play("join Cy --late --reason help\n" * 2)
    assert table.status().characters["Cy"].hand_size == 5


def test_the_gm_can_set_the_final_damage(table):
    ada, bo, told = table.id("Ada"), table.id("Bo"), table.status().announced
    table.refuses("apply --damage 2", rule="G20")
    assert table.when("apply --damage 2 --reason graze") == [
        Overruled(ada, "G20", "deals exactly 2 damage", "graze"),
        e.ActionApplied(told.aim, told.verdict),
        e.DamageApplied(bo, "health", 2, by=ada),
        e.TrackChanged(bo, "health", 18, 16),
    ]


def test_only_an_attack_has_damage_to_set(dealt):
    table = dealt(Ada="9s")
    table.play("assign Ada craft 9s --vs 1\nresolve")
    table.refuses("apply --damage 2 --reason why", rule="G20")


def test_a_revival_must_clear_the_threshold(table):
    table.play("apply --damage 40 --reason doom")
    table.refuses("heal Ada 5 --revive --reason why", rule="G26")
    table.refuses("heal Bo 5 --revive", rule="G26")
    assert "1 more health" in table.refuses("heal Bo 2 --revive --reason why", rule="G26")
    assert "`heal Bo 3 --reason why --revive`" in table.refuses(
        "heal Bo 9 --mental --revive --reason why"
    )
    table.play("heal Bo 3 --revive --reason why\nexpect characters.Bo.condition reeling")


def test_a_minion_is_revived_with_some_health(table):
    table.play("apply\ndamage Rats/2 2")
    assert "Rats/2 is out, and past healing" in table.refuses("heal Rats/2 1")
    assert "as in Rats/1" in table.refuses("heal Rats 1 --revive --reason why")
    table.refuses("heal Rats/2 0 --revive --reason why", rule="G34")
    table.play("heal Rats/2 1 --revive --reason why\nexpect minions.Rats.health [2,1]")


def test_the_reason_for_a_face_down_plan_is_secret_until_its_round_is_disclosed(given):
    table = given("""
        init T
        character add Ada
        character add Foe --npc --physical --effort 1
        deal Foe 9s
        assign Foe melee 9s --vs 1 --force --reason poison
        resolve --apply
        end-round
    """)
    view = table.campaign.seen_by("Ada")
    assert "past a cap" in repr(projections.recap(view).record)
    assert "poison" in repr(projections.log(table.campaign))
    assert b"poison" not in b"".join(view.export())
    table.play("disclose --round 1")
    assert "poison" in repr(projections.log(view))
