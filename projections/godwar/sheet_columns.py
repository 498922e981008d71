"""The columns of a GodWar party's sheet."""

import re
from typing import Any

from journal import Command, Status
from journal.rules.godwar import commands as c
from journal.rules.godwar.values import ABILITIES
from projections.godwar.specialties import specialty
from projections.sheet_import.reader import Cell, Layout

_NUMBERS = ("destiny", "effort", "armor")
_FLAGS = ("npc", "physical", "hidden")
_WEAPON = re.compile(r"(.+?)(?:\s*[+=]\s*(\d{1,9}))?(\s+mental)?(?:\s+default[\s:]+(\w+))?", re.I)


def columns(status: Status) -> dict[str, str]:
    plain = (*ABILITIES, *_NUMBERS, *_FLAGS, "specialties", "weapons")
    others = {"armour": "armor", "specialty": "specialties", "weapon": "weapons"}
    return {name: name for name in plain} | others


def command(sheets: list[dict[str, Cell]]) -> Command:
    characters, weapons = [], []
    for sheet in sheets:
        name = sheet["name"].text
        given: dict[str, Any] = {key: sheet[key].number() for key in _NUMBERS if key in sheet}
        given |= {key: sheet[key].flag() for key in _FLAGS if key in sheet}
        if "specialties" in sheet:
            given["specialties"] = tuple(map(specialty, sheet["specialties"].items()))
        ratings = {ability: sheet[ability].number() for ability in ABILITIES if ability in sheet}
        characters.append(c.AddCharacter(name, ratings, **given))
        for item in sheet["weapons"].items() if "weapons" in sheet else ():
            if not (found := _WEAPON.fullmatch(item)) or re.search(r"[+={]", found[1]):
                raise sheet["weapons"].bad("weapons like “sword +2 default melee; hex +4 mental”")
            weapons.append(
                c.SetWeapon(name, found[1], int(found[2] or 0), bool(found[3]), found[4])
            )
    return c.ImportCharacters(tuple(characters), tuple(weapons))


LAYOUT = Layout(columns, (), command)
