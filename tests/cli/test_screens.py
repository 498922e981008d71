"""What a person reads: the table, the projections, the log's graph and the replay."""

import io
import re

import pytest


def test_status_for_a_usual_party_fits_one_screen(party, shell, capsys):
    party.play("task add Ritual --vs 8 --goal 30\ndeal")
    for name, one in party.status().characters.items():
        if one.hand:
            party.play(f'assign "{name}" melee {one.hand[0]} --at Cultists')
            party.play(f'defend "{name}" dodge {one.hand[1]}')
    party.play("act Cultists --at Gunther\nresolve")
    lines = shell("status").out.splitlines()
    assert sum(-(-len(line) // 80) for line in lines) <= 24
    assert all(len(line) <= 80 for line in lines[:8])


@pytest.mark.parametrize("verb", ["status", "hands", "health"])
def test_a_long_name_wraps_and_is_never_cut(given, shell, verb):
    given(f"init T --seed 1\ncharacter add {'Ж' * 80}\ndeal", "campaign.journal")
    table = re.split(r"Next|Waiting|\n[a-z-]+: ", shell(verb).out)[0]
    assert (table.count("Ж"), max(map(len, table.splitlines())) <= 80) == (80, True)


@pytest.mark.parametrize(
    "text", ["[bold]Ox[/bold]", "[/]", ":fire:", r"a\[b]\e[0m", "-Ox", "--json"]
)
def test_markup_and_dashes_stay_text(shell, text):
    shell("init T")
    assert shell("character add --", text).code == shell("note --", text).code == 0
    for verb in ("status", "health", "log", "log --all", "explain 3", "diff 1"):
        assert text in shell(verb).out, verb


def test_an_escape_is_refused_and_never_echoed(party, shell):
    for verb in ("note", "character add", "retire", "run", ""):
        done = shell(verb, "\x1b[2Jx")
        assert (done.code in (1, 2), "\x1b" in done.out + done.err) == (True, False), verb


@pytest.fixture
def scarred(given):
    return given(
        """
        init T
        character add Ada knowledge=2 toughness=2 --effort 2 --physical
        task add Ritual --vs 8 --goal 30
        deal Ada 9s 2c
        assign Ada knowledge 9s 2c --task Ritual
        resolve --apply
        end-round
        damage Ada 14
        deal Ada 1s 1c
        """,
        "campaign.journal",
    )


def test_each_projection_shows_now_or_an_earlier_entry(scarred, shell):
    assert shell("hands --at 4 --json").json["Ada"]["hand"] == ["9s", "2c"]
    assert "Knowledge action: 9s 2c" in shell("hands --at 5").out
    assert shell("health --at 7 --json").json["Ada"]["health"] == 10
    assert ("10/10" in shell("health --at 7").out, "10/10" in shell("health").out) == (True, False)
    assert shell("tasks --json").json["Ritual"]["margins"] == [3]
    assert ("3/30" in shell("tasks").out, "0/30" in shell("tasks --at 3").out) == (True, True)
    assert shell("countdowns --at 7 --json").json == {}
    assert shell("countdowns --at 7").out == "Nobody is incapacitated.\n"
    down = shell("countdowns --json").json["Ada"]
    assert f"{down['good']} of {down['of']} cards" in shell("countdowns").out


def test_the_audit_log_draws_the_line_that_was_set_aside(given, shell):
    given("init T\nnote one\nnote two\nundo\nnote three", "campaign.journal")
    rows = re.findall(r"(?m)^(\d) ([│●○↶◆ ]+?) +\d{4}-", shell("log --all").out)
    assert rows == [("1", "●"), ("2", "●"), ("3", "│ ○"), ("4", "│ ↶"), ("5", "●")]
    assert "├─╮" in shell("log --all").out
    assert "two" not in shell("log").out


def test_replay_steps_through_the_table_until_told_to_stop(scarred, shell, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\nq\n"))
    shown = shell("replay --from 4 --step").out
    assert re.findall(r"· entry (\d+)", shown) == ["4", "5"]
    assert [entry["seq"] for entry in shell("replay --from 4 --to 6 --json").json] == [4, 5, 6]
