import shutil

import pytest

from tests.harness import ROOT

PARTY = """
init "Salt Road" --seed 5
character import party.csv
character import foes.toml
minions add Cultists --destiny 2 --result 8 --health 4 --count 4 --defense 6 --damage 2
"""


@pytest.fixture
def examples(tmp_path):
    for name in ("party.csv", "foes.toml"):
        shutil.copy(ROOT / "examples" / name, tmp_path)


@pytest.fixture
def party(given, examples):
    """The shipped party and foes with some minions, in the journal that commands use by default."""
    return given(PARTY, "campaign.journal")


@pytest.fixture
def fight(party):
    """An open round, with hands that are known because they come from real decks."""
    party.play("""
        character set Gunther --physical
        character set Ysolde --physical
        character set Brother --physical
        character set Malvo --physical
        scene Ambush Gunther Ysolde "Brother Anselm" Malvo Cultists
        deal Gunther 9s 7c 6w 4p tower
        deal Ysolde 8c 5c 3w 2w 1p 6s
        deal Brother 2c 3c 4c 5w 6p
        deal Malvo 10s 8s 3p 2p 1c 4w
    """)
    return party
