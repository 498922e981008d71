"""Events hold outcomes, so a corrected rule cannot reach back into an old campaign."""

import shutil
from pathlib import Path

from journal.rules.godwar.decide import damage

STRIKE = """
    init Fresh
    character add Ada --physical --effort 1 melee=1 toughness=9
    deal Ada 5s
    assign Ada melee 5s --at Ada
    resolve --apply
"""


def test_changing_the_damage_formula_leaves_an_old_campaign_as_it_was(shell, given, monkeypatch):
    shutil.copy(Path(__file__).with_name("format-1-godwar.journal"), "campaign.journal")
    before = [shell(line) for line in ("status --json", "log --all", "recap --all --secrets")]
    unchanged = given(STRIKE).status().characters["Ada"].health

    monkeypatch.setattr(damage, "_base", lambda state, aim: (("errata", 11),))

    assert given(STRIKE).status().characters["Ada"].health == unchanged - 10
    assert shell("rebuild").code == shell("verify").code == 0
    assert [
        shell(line) for line in ("status --json", "log --all", "recap --all --secrets")
    ] == before
