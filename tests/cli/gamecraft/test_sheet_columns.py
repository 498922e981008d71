"""A Gamecraft party from CSV and TOML."""

from pathlib import Path

import pytest

from journal.rules.gamecraft.values import Weapon

CSV = """Name,Melee,Skill: Sailing,Finesse,Luck pool,NPC,Weapons
Dee,4,1,3,2,yes,"rapier +2 threshold 3; dirk +1"
"""
TOML = """[[character]]
name = "Dee"
npc = true
skills = { melee = 4, sailing = 1 }
pools = { finesse = 3, luck = 2 }
weapons = ["rapier +2 threshold 3", "dirk +1"]
"""


@pytest.mark.parametrize(("file", "text"), [("party.csv", CSV), ("party.toml", TOML)])
def test_a_sheet_gives_skills_pools_and_weapons(table, shell, file, text):
    Path(file).write_text(text)
    assert shell("character import", file).code == 0
    dee = table.status().characters["Dee"]
    assert {n: s.ranks for n, s in dee.skills.items() if s.ranks} == {"melee": 4, "sailing": 1}
    assert {name: pool.total for name, pool in dee.pools.items()} == {"finesse": 3, "luck": 2}
    assert (dee.npc, dee.weapons) == (True, [Weapon("rapier", 2, 3), Weapon("dirk", 1)])


def test_what_the_campaign_knows_needs_no_prefix(table, shell):
    Path("party.csv").write_text("Name,Poisons,Finesse,Power,Hidden\nDee,2,1,4,x\n")
    assert shell("character import party.csv").code == 0
    dee = table.status().characters["Dee"]
    assert (dee.skills["poisons"].ranks, dee.pools["power"].total, dee.hidden) == (2, 4, True)


def test_a_bad_sheet_adds_nobody(table, shell):
    for text, code, why in [
        ("Name,Mellee,Finesse\nDee,1,1", 2, "melee"),
        ("Name,Finesse,Weapons\nDee,1,dirk", 2, "sabre +2 threshold 3"),
        ("Name,Melee,Finesse\nDee,1,1\nEve,1,", 1, "row 3: Every character has a Finesse pool"),
    ]:
        Path("party.csv").write_text(text)
        done = shell("character import party.csv")
        assert (done.code, "Dee" in table.status().characters) == (code, False)
        assert why in done.err
