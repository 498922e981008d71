"""How the command line behaves, whatever the verb: help, shared options, exit statuses and JSON."""

import re
import subprocess
import sys
from pathlib import Path

import pytest


def test_help_is_one_screen_whose_topics_hold_every_command(shell):
    first, _, topics = shell("--help").out.partition("journal help TOPIC`")
    assert len(re.findall(r"^  \w", first, re.MULTILINE)) == 12
    *named, everything = re.findall(r"^  (\w+)", topics, re.MULTILINE)

    def commands(topic):
        return set(re.findall(r"^  (\S+(?: \S+)?)  ", shell("help", topic).out, re.MULTILINE))

    assert set().union(*map(commands, named)) == commands(everything) > {"retell", "roll", "deal"}


def test_help_shows_the_campaigns_system_or_else_both(shell):
    def shown():
        listing, defend = shell("help all").out, shell("defend --help").out
        return "  deal " in listing, "  attack " in listing, "CARD" in defend, "--spend" in defend

    assert shown() == (True, True, True, True)
    shell("init One")
    assert shown() == (True, False, True, False)
    Path("campaign.journal").unlink()
    shell("init Two --system gamecraft")
    assert shown() == (False, True, False, True)


def test_shared_options_work_before_and_after_the_verb(fight, shell):
    options = '-j campaign.journal --campaign "salt road" --as gun --json'
    status = shell(f"{options} status").json
    assert status == shell(f"status {options}").json
    assert status["characters"]["Malvo"]["hand"] is None
    first = shell("--key=k --json defend Gunther dodge 4p").json
    assert shell("defend --json Gunther --key k dodge 4p").json == first


def test_the_environment_names_the_store_and_the_campaign(shell, monkeypatch):
    monkeypatch.setenv("JOURNAL_DB", "é 100% #1?.journal")
    shell("init One")
    shell("init Two")
    assert "--campaign" in shell("status").err
    monkeypatch.setenv("JOURNAL_CAMPAIGN", "two")
    assert shell("status --json").json["campaign"] == "Two"
    assert shell("status --json --campaign one").json["campaign"] == "One"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("damage Nobody 1", 1),
        ("defend Gunther dodge 4p 4p", 1),
        ("defend Gunther dodge 11s", 1),
        ("status --at 999", 1),
        ("undo --as Gunther", 1),
        ("nonsense", 2),
        ("tab-completion", 2),
        ("session", 2),
        ("attack Gunther melee --at Malvo", 2),
        ("damage Gunther lots", 2),
        ("note -x", 2),
        ("status --as", 2),
        ("status -j absent.journal", 3),
        ("status -j party.csv", 3),
    ],
)
def test_an_error_has_its_status_a_hint_and_no_effect(fight, shell, line, code):
    length, done = len(fight.campaign), shell(line)
    assert (done.code, done.out, len(fight.campaign)) == (code, "", length)
    assert "hint:" in done.err
    assert not Path("absent.journal").exists()


def test_json_has_the_promised_keys(fight, shell):
    def has(document, keys):
        return set(keys.split()) <= set(document)

    fight.play("""
        task add Ritual --vs 8 --goal 30
        assign Gunther melee 9s --at Malvo
        act Cultists --at Gunther
    """)
    entry, status = shell("resolve --json").json, shell("status --json").json
    assert has(entry, "seq at by live events")
    assert entry == shell("log --json").json[-1]
    assert has(status, "campaign system entries head round phase waiting_for")
    assert has(
        status["characters"]["Gunther"],
        "health max_health stability max_stability offset condition rounds_incapacitated "
        "hand hand_size defense sustaining peek",
    )
    assert status["minions"]["Cultists"]["health"] == [4, 4, 4, 4]
    assert has(status["tasks"]["Ritual"], "total goal state minutes")
    assert has(status["queue"][0], "actor ability cards result")
    assert has(status["announced"], "actor result target margin success tier")


def test_a_recording_command_loads_nothing_heavy(party):
    program = "import sys, cli.main; cli.main.run(['deal']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}
    assert party.status().phase == "planning"
    assert loaded.isdisjoint({"sqlite_utils", "litestar", "psycopg", "jinja2", "prompt_toolkit"})


def test_the_demo_never_overwrites_a_file(shell):
    Path("demo.journal").write_text("mine")
    assert shell("demo -j demo.journal").code == 2
    assert shell("demo --json").json["journal"].endswith("demo-2.journal")
    assert Path("demo.journal").read_text() == "mine"
