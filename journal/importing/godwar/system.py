"""The columns of a GodWar party's sheet."""

import re
from collections.abc import Iterator
from typing import Any

from journal import Command, Status, Unusable
from journal.importing.reader import Cell, Layout
from journal.rules.godwar import commands as c
from journal.rules.godwar.specialties import specialty
from journal.rules.godwar.status import Status as Table
from journal.rules.godwar.values import ABILITIES, TRACKS
from journal.text import fold, listed

_NUMBERS = ("destiny", "effort", "armor")
_FLAGS = ("npc", "physical", "hidden")
_OF_MINIONS = ("result", "count", "actions", "defense", "damage")
_OF_CHARACTERS = (*ABILITIES, "effort", "specialties", "weapons", "stability")
_WEAPON = re.compile(r"(.+?)(?:\s*[+=]\s*(\d{1,9}))?(\s+mental)?(?:\s+default[\s:]+(\w+))?", re.I)


def columns(status: Status) -> dict[str, str]:
    plain = (
        *ABILITIES,
        *_NUMBERS,
        *_FLAGS,
        *TRACKS,
        *_OF_MINIONS,
        "minions",
        "specialties",
        "weapons",
    )
    others = {"armour": "armor", "specialty": "specialties", "weapon": "weapons"}
    others |= {"defence": "defense", "minion": "minions"}
    return {name: name for name in plain} | others


def command(sheets: list[dict[str, Cell]]) -> Command:
    characters, weapons = [], []
    minions = tuple(_minions(sheet) for sheet in sheets if _is_minions(sheet))
    for sheet in (sheet for sheet in sheets if not _is_minions(sheet)):
        name = sheet["name"].text
        if "count" in sheet and sheet["count"].number() != 1:
            raise Unusable(
                f"{name} has a Count, which only minions have.",
                hint="give minions a Result; or leave the Count empty, and copy the character",
            )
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
    return c.ImportCharacters(tuple(characters), tuple(weapons), minions)


def _is_minions(sheet: dict[str, Cell]) -> bool:
    return sheet["minions"].flag() if "minions" in sheet else "result" in sheet


def _minions(sheet: dict[str, Cell]) -> c.MinionsGiven:
    keys = (*_OF_MINIONS, "destiny", "health", "armor")
    numbers = {key: sheet[key].number() for key in keys if key in sheet}
    hidden = "hidden" in sheet and sheet["hidden"].flag()
    return c.MinionsGiven(sheet["name"].text, hidden=hidden, **numbers)


def remarks(sheet: dict[str, Cell], status: Status) -> Iterator[str]:
    assert isinstance(status, Table)
    name, is_minions = sheet["name"].text, _is_minions(sheet)
    others = _OF_CHARACTERS if is_minions else _OF_MINIONS
    if unused := [key.title() for key in others if key in sheet and key != "count"]:
        kind = "minions have" if is_minions else "a character has"
        yield f"{name}: skipped {listed(unused)}, which {kind} no use for."
    one = next((one for n, one in status.characters.items() if fold(n) == fold(name)), None)
    for track in (track for track in TRACKS if one and track in sheet):
        full, text = getattr(one, f"max_{track}"), sheet[track].text
        try:
            agrees = Cell(track, text.rpartition("/")[2].strip()).number() == full  # as in 10/14
        except Unusable:
            agrees = False
        if not agrees:
            yield (
                f"{name}: the file says {track.title()} {text[:40]!r}, but by the rules the "
                f"abilities give {full}, and that is used."
            )


_SAMPLE = """Name,Role,Destiny,Armor,Melee,Ranged,Dodge,Magic,Toughness,Willpower,Weapons,Gear
Gunther,Hero,5,2,4,1,2,,3,2,longsword +3 default melee,"rope, 12 florins"
Ysolde,Hero,5,,1,,2,4,2,4,ember +4 default magic,
Malvo,Foe,5,1,4,,3,,3,3,sabre +2 default melee,
"""

SYSTEM = Layout(columns, (), command, _SAMPLE, remarks)
