import pytest

from journal import Unusable
from journal.rules.godwar import events as e
from journal.rules.godwar.decide.tasks import read_time
from journal.rules.shared.events import RoundEnded

WALL = "task add Wall --vs 6 --goal 5"


def test_each_action_adds_its_margin_and_the_round_costs_its_time_once(dealt):
    table = dealt(WALL, Ada="9s 2s")
    wall = table.id("Wall")
    table.play("assign Ada craft 9s --task Wall\nassign Ada magic 2s --task Wall")
    assert table.when("resolve --apply")[-1] == e.TaskAdvanced(wall, 3, 3, 5)
    assert table.when("resolve --apply")[-1] == e.TaskAdvanced(wall, -4, -1, 5)
    assert table.when("end-round") == [RoundEnded(1), e.TaskTimed(wall, 480, 480)]
    assert table.when("deal Ada 1c 2c\nend-round")[-1] == RoundEnded(2)
    assert table.status().tasks["Wall"].margins == [-1]


@pytest.mark.parametrize(("vs", "state"), [(5, "complete"), (15, "failed")])
def test_a_task_closes_at_the_goal_or_at_minus_the_goal_and_drops_its_actions(dealt, vs, state):
    table = dealt(WALL, Ada="10s 1s")
    table.play(f"""
        assign Ada craft 10s --task Wall --vs {vs}
        assign Ada craft 1s --task Wall
        resolve --apply
        expect tasks.Wall.state {state}
        expect queue []
        expect characters.Ada.hand '["1s"]'
        end-round
        expect tasks.Wall.minutes 480
        deal Ada 1c 2c
    """)
    table.refuses("assign Ada craft 1c --task Wall", rule="G18")


@pytest.mark.parametrize(
    ("margin", "percent", "minutes"),
    [
        (0, "", 90),
        (5, "", 90),
        (6, "", 81),
        (11, "", 67),
        (16, "", 67),
        (21, "", 67),
        (21, "--percent 50", 45),
    ],
)
def test_hastening_cuts_the_time_by_its_tier_and_adds_nothing(dealt, margin, percent, minutes):
    dealt(f"{WALL} --round-time 1h30m", Ada="10s 10c 10w").play(f"""
        assign Ada craft 10s 10c 10w --task Wall --hasten --vs {30 - margin}
        resolve
        apply {percent}
        end-round
        expect tasks.Wall.total 0
        expect tasks.Wall.minutes {minutes}
    """)


def test_only_the_rounds_best_hastening_counts(dealt):
    table = dealt(WALL, Ada="10s 9s 7c 6c")
    table.play("""
        assign Ada craft 10s 9s --task Wall --hasten
        assign Ada magic 7c 6c --task Wall --hasten
        resolve
    """)
    table.refuses("apply --percent 50", rule="G16")
    table.play("apply\nresolve --apply\nend-round\nexpect tasks.Wall.minutes 360")


def test_a_tasks_numbers_change_between_rounds(dealt):
    table = dealt(WALL, Ada="10s")
    table.play("assign Ada craft 10s --task Wall\nresolve --apply")
    table.refuses("task set Wall --goal 4", rule="G27")
    table.play("end-round")
    assert table.when("task set Wall --goal 4 --round-time 2d") == [
        e.TaskSet(table.id("Wall"), 6, 4, 2880, "complete")
    ]


def test_times_are_days_hours_and_minutes():
    assert [read_time(t) for t in ("2d", "8h", "1h30m", "1.5 hours")] == [2880, 480, 90, 90]
    for typed in ("8", "soon", "-1h", "1h30"):
        with pytest.raises(Unusable, match="1h30m"):
            read_time(typed)
