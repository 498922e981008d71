"""`forecast` and `rehearse` at the command line."""

import os
import signal
import subprocess
import time
from pathlib import Path

import msgspec
import pytest

from cli.interpreter import Interpreter
from journal import Store
from journal.rules.engine.copying import by_name, from_names
from journal.simulation.random_play import simulate
from journal.workers import usable_cores
from tests.harness import COMMAND, ROOT, environment


def test_a_forecast_tells_and_draws_the_odds_side_by_side(shell, party):
    said = shell("forecast Gun 'The Salt' --runs 20 --seed 1 --rule initiative=total").out
    for words in ("Gunther against The Salt Bishop", "give or take", "Changed", "█", "Left out"):
        assert words in said
    answer = shell("forecast --runs 20 --json").json
    assert answer["win"] + answer["loss"] + answer["undecided"] == pytest.approx(1)
    assert set(answer["characters"]["Pim"]) == {"down", "dead"}
    assert shell("forecast --as Pim").code == 1
    assert "initiative=total" in shell("forecast --rule initiative").err


def test_the_prompt_forecasts_a_task(party, capsys):
    party.play("task add Cipher --vs 15 --goal 40 --hidden")
    prompt = Interpreter(party.context)
    prompt.handle_line("forecast --task Cipher --using knowledge --runs 10")
    assert "Cipher, by Ysolde and Brother Anselm" in capsys.readouterr().out


def _alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(not Path("/proc").is_dir() or usable_cores() < 2, reason="needs Linux, 2 cores")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_stopped_forecast_leaves_no_process(party, tmp_path, how):
    with subprocess.Popen(
        [COMMAND, "forecast", "--runs", "100000"],
        cwd=tmp_path,
        env=environment(),
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while not (workers := children.read_text().split()):
            assert process.poll() is None
            time.sleep(0.05)
        time.sleep(0.3)
        os.killpg(process.pid, getattr(signal, how))
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    time.sleep(0.2)
    assert not any(map(_alive, workers))


def test_a_rehearsal_has_the_cast_and_other_shuffles(shell, party):
    party.play((ROOT / "examples/house-arcana.play").read_text("utf-8"))
    party.play("damage Pim 3\nrule ties succeed\nteam Pair Gun Pim --teamwork 2\ndeal\nend-round")
    assert shell("rehearse try.journal").code == 0
    real, copy = (shell(f"status --json {flag}").json for flag in ("", "-j try.journal"))
    for key in ("options", "arcana", "minions", "teams", "roster"):
        assert copy[key] == real[key]
    assert copy["characters"]["Pim"]["health"] == real["characters"]["Pim"]["health"] == 13
    assert "Salt Bishop" not in shell("export -j try.journal --as Pim").out
    # Entry 2 made the real party's ids, and here it makes Newt's.
    assert shell("character add Newt -j try.journal").code == 0
    shell("rehearse again.journal")
    hands = []
    for file in ("try.journal", "again.journal"):
        shell(f"deal -j {file}")
        hands.append(shell(f"hands --json -j {file}").json["Gunther"])
    assert hands[0] != hands[1]
    for line in ("verify", "log", "recap", "explain 1", "diff 1", "search Newt", "sheet Pim"):
        assert shell(f"{line} -j try.journal").code == 0, line


def test_a_rehearsal_never_replaces_a_file(shell, party, tmp_path):
    (tmp_path / "empty").touch()
    for name in ("campaign.journal", "party.csv", "empty", "."):
        assert "exists already" in shell(f"rehearse {name}").err
    assert shell("rehearse no/such.journal").code == 2
    assert shell("rehearse mine.journal --as Pim").code == 1
    assert not (tmp_path / "mine.journal").exists()


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_any_state_can_be_rehearsed_even_in_mid_round(tmp_path, system):
    with Store(tmp_path / "s.journal", create=True) as store:
        campaign = simulate(store, system, rounds=3, seed=2)
        while not campaign.status().in_round:
            campaign.undo()
        state = campaign.bare_state()
        stored = msgspec.json.decode(msgspec.json.encode(by_name(state)))
        assert from_names(stored, type(state)) == state
        rehearsal = store.rehearse(campaign)
        assert rehearsal.name == f"{campaign.name} (rehearsal)"
        assert store.rehearse(rehearsal).name == f"{campaign.name} (rehearsal 2)"
        state.campaign = rehearsal.name
        assert store.campaign(rehearsal.id).bare_state() == state
        assert not rehearsal.status().in_round
        assert rehearsal.verify().entries == 1
