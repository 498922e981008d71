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
