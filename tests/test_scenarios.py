"""Play scripts with worked results. Each checks itself with `expect` and `refused`."""

import pytest

from tests.harness import SCRIPTS


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_script_plays_as_worked_out_and_verifies(shell, script):
    assert shell("run", script)[::2] == (0, "")
    assert shell("verify --json").json["entries"] == shell("status --json").json["entries"]
    assert shell("log --all").code == 0
