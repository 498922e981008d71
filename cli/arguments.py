"""Arguments and options that many verbs share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from journal import Command, Unusable
from journal.rules.shared.commands import RemoveWeapon
from journal.text import fold


def argument(metavar: str, help: str) -> Any:
    """The metavar also says what completes it: see completion.py."""
    return typer.Argument(metavar=metavar, help=help, show_default=False)


def option(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


Who = Annotated[str, argument("NAME", "A name, or the start of any word of it.")]
NewName = Annotated[str, argument("NAME", "Any printable text, up to 80 characters.")]
Npc = Annotated[bool | None, option("--npc/--pc", None, "The GM's, with a secret sheet; or not.")]
WeaponName = Annotated[str, argument("WEAPON", "Its name. Naming it again replaces it.")]
Remove = Annotated[bool, option("--remove", None, "Take it away.")]
Reason = Annotated[str | None, option("--reason", "TEXT", "Why, for the log.")]
Hidden = Annotated[bool, option("--hidden", None, "Keep it from the players until `reveal`.")]
Terms = Annotated[str | None, option("--terms", "TEXT", "What was agreed.")]
Late = Annotated[bool, option("--late", None, "The GM allows it now; needs --reason.")]
Corrects = Annotated[int | None, option("--corrects", "N", "The old entry that this puts right.")]
At = Annotated[int | None, option("--at", "N", "As it was just after entry N.")]
Round = Annotated[int | None, option("--round", "R", "A round of the scene.")]
Scene = Annotated[
    str | None, option("--scene", "TITLE", "The round's scene, or its number; else this one.")
]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write it to this file.")
]
Preview = Annotated[bool, option("--dry-run", None, "Show what would happen, and record nothing.")]


def numbers(words: Iterable[str] | None, example: str, *, add_up: bool = False) -> dict[str, int]:
    """From words such as `melee=4`."""
    found: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for word in words or ():
        typed, _, rest = (part.strip() for part in word.rpartition("="))
        number = re.fullmatch(r"([+-]?\d+)\s*,?", rest)
        if not typed or not number:
            raise Unusable(
                f"{word[:100]!r} is not a name and a number.",
                hint=f"write it like {example}, and put a name of several words in quotes",
            )
        if len(number[1].lstrip("+-")) > 18:
            raise Unusable(
                f"The number for {typed[:80]} is too large.", hint=f"write it like {example}"
            )
        name = spellings.setdefault(fold(typed), typed)
        if name in found and not add_up:
            raise Unusable(f"{name} is given twice.", hint="keep one")
        found[name] = found.get(name, 0) + int(number[1])
    return found


def removal(name: str, weapon: str, *, with_numbers: bool) -> Command:
    if with_numbers:
        raise Unusable("A weapon is changed or removed, not both.", hint="give --remove alone")
    return RemoveWeapon(name, weapon)


def positive(number: int | None, flag: str) -> int | None:
    if number is not None and number < 1:
        raise Unusable(f"{flag} counts from 1.", hint=f"give {flag} 1 or more")
    if number is not None and number >= 2**53:
        raise Unusable(f"The number for {flag} is too large.", hint="give one of at most 15 digits")
    return number
