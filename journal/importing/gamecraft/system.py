"""The columns of a Gamecraft party's sheet."""

import re

from journal import Command, Status
from journal.importing.reader import Cell, Layout
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.status import Status as Table
from journal.rules.gamecraft.values import FINESSE

_WEAPON = re.compile(r"([^+={]+?)\s*[+=]\s*(\d{1,9})(?:\s+threshold[\s:]+(\d{1,9}))?", re.I)


def columns(status: Status) -> dict[str, str]:
    """A skill or pool that the campaign knows needs no prefix; a new one does, lest it be a typo."""
    assert isinstance(status, Table)
    pools = {FINESSE, *(name for one in status.characters.values() for name in one.pools or ())}
    return (
        {name: f"pool {name}" for name in sorted(pools)}
        | {name: f"skill {name}" for name in status.skills}
        | {"npc": "npc", "hidden": "hidden", "weapons": "weapons", "weapon": "weapons"}
    )


def command(sheets: list[dict[str, Cell]]) -> Command:
    characters, weapons = [], []
    for sheet in sheets:
        name = sheet["name"].text
        skills, pools = (
            {
                key.removeprefix(kind): cell.number()
                for key, cell in sheet.items()
                if key.startswith(kind)
            }
            for kind in ("skill ", "pool ")
        )
        npc = sheet["npc"].flag() if "npc" in sheet else None
        hidden = "hidden" in sheet and sheet["hidden"].flag()
        characters.append(c.AddCharacter(name, skills, pools, npc, hidden))
        for item in sheet["weapons"].items() if "weapons" in sheet else ():
            if not (found := _WEAPON.fullmatch(item)):
                raise sheet["weapons"].bad("weapons like “sabre +2 threshold 3; dagger +1”")
            weapons.append(c.SetWeapon(name, found[1], int(found[2]), int(found[3] or 1)))
    return c.ImportCharacters(tuple(characters), tuple(weapons))


_SAMPLE = """Name,Role,Skill Melee,Skill Athletics,Pool Power,Pool Finesse,Weapons,Gear
Ana,Hero,4,3,3,3,sabre +2 threshold 3,"rope, 12 florins"
Bram,Foe,3,2,2,2,club +1,
"""

SYSTEM = Layout(columns, ("skill", "pool"), command, _SAMPLE)
