"""The last line of defense: a fault in the program itself."""

import subprocess
import sys

from tests.harness import environment

BROKEN = "from cli import main; main.run = lambda words: 1 / 0; main.main()"


def test_a_fault_is_named_without_a_traceback_unless_one_is_asked_for():
    plain, debugging = (
        subprocess.run(
            [sys.executable, "-c", BROKEN],
            env=environment(JOURNAL_DEBUG=flag),
            capture_output=True,
            text=True,
        )
        for flag in ("", "1")
    )
    assert (plain.returncode, "ZeroDivisionError" in plain.stderr) == (3, True)
    assert ["Traceback" in done.stderr for done in (plain, debugging)] == [False, True]


def test_a_url_given_for_a_file_is_not_echoed_with_its_password(given, shell):
    given("init Private", "campaign.journal")
    for verb in ("backup", "verify", "import", "restore"):
        done = shell(f"{verb} postgresql://gm:hunter2@127.0.0.1:1/games")
        assert done.code and "hunter2" not in done.err + done.out
