"""The columns and cells of a party's sheet, as people really fill them in."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from journal import Command, Status, Unusable
from journal.text import did_you_mean, fold

_NAME_COLUMNS = ("name", "character", "character name")
OWNED = {
    **dict.fromkeys(("xp", "exp", "experience", "experience points"), "xp"),
    **dict.fromkeys(("gear", "equipment", "inventory", "possessions"), "gear"),
}
# Everyday words look like these, such as Wealth and Country. A skipped one changes no character.
_HARMLESS = ("name", "xp", "gear", "health", "stability", "count", "actions", "minions")
# The ratings of other games. Int is no slip for Intimidation.
_OF_OTHER_GAMES = ("str", "dex", "con", "int", "wis", "cha", "intelligence")
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")
_LONGEST_ITEM = 1000  # a header, or one of a cell's list: the patterns that read them backtrack
YES = ("yes", "y", "true", "x", "1", "1.0", "1,0", "✓")
NO = ("no", "n", "false", "0", "0.0", "0,0")


class Cell(NamedTuple):
    column: str  # as the layout calls it
    text: str

    def number(self) -> int:
        text = self.text.lstrip("'=").strip('"').removeprefix("+")
        # Not 1.000 or 1,000, which is a thousand to half of the world.
        if found := re.fullmatch(r"(\d{1,9})(?:[.,]0{0,2}|[.,]0{4,})?", text):
            return int(found[1])
        scientific = re.fullmatch(r"\d(?:[.,]\d{1,20})?[eE]\+?0?\d", text)
        if scientific and (value := float(text.replace(",", "."))).is_integer():
            return int(value)
        raise self.bad("a whole number, 0 or more")

    def flag(self) -> bool:
        if fold(self.text) not in YES + NO:
            raise self.bad("yes or no")
        return fold(self.text) in YES

    def items(self) -> list[str]:
        items = [item.strip() for item in re.split(r"[;,\n]", self.text) if item.strip()]
        if any(len(item) > _LONGEST_ITEM for item in items):
            raise self.bad(f"items of at most {_LONGEST_ITEM:,} characters")
        return items

    def bad(self, wanted: str) -> Unusable:
        return Unusable(
            f"column {self.column} holds {self.text[:80]!r}.", hint=f"it takes {wanted}"
        )


class Layout(NamedTuple):
    """The columns of one system's sheets, and the command that their cells make."""

    columns: Callable[[Status], dict[str, str]]  # from each spelling of a header to its column
    prefixes: tuple[str, ...]  # such as `pool`: a header `pool luck` is then a column too
    command: Callable[[list[dict[str, Cell]]], Command]
    sample: str  # a small CSV file to start from
    # What to point out about a row, given the table with that row taken in.
    remarks: Callable[[dict[str, Cell], Status], Iterable[str]] = lambda sheet, status: ()


Row = tuple[str, list[tuple[str, str]]]  # where it is, and its headers with their texts


def plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))


class Columns:
    """Finds the column that a header means, and remembers the headers that mean none."""

    def __init__(self, spellings: dict[str, str], prefixes: tuple[str, ...]) -> None:
        self._known = {plain(word): column for word, column in (spellings | OWNED).items()}
        self._known |= dict.fromkeys(map(plain, _NAME_COLUMNS), "name")
        self._prefixes = prefixes
        self.skipped: dict[str, None] = {}

    def known(self, header: str) -> str | None:
        """The column that is spelt just so."""
        return self._known.get(plain(header)) if len(header) <= _LONGEST_ITEM else None

    def cells(self, pairs: list[tuple[str, str]]) -> dict[str, Cell]:
        cells: dict[str, Cell] = {}
        seen = set()
        for header, text in pairs:
            text = text.replace("\xa0", " ").strip()
            if not header.strip():
                if text:
                    raise Unusable(
                        f"{text[:80]!r} is under no header.", hint="name its column, or remove it"
                    )
                continue
            if (column := self._column(header.strip())) is None:
                continue
            if column in seen:
                raise Unusable(f"there are two columns for {column}.", hint="keep one")
            seen.add(column)
            if text and (column == "name" or text not in ("-", "–", "—")):
                cells[column] = Cell(column, text)
        if cells and "name" not in cells:
            raise Unusable("the name is missing.", hint="give one, or remove the row")
        if cells and plain(cells["name"].text) in _TOTALS:
            raise Unusable(
                f"{cells['name'].text!r} looks like a row of totals.",
                hint="remove the row; someone of that name can be added by hand",
            )
        return cells

    def _column(self, header: str) -> str | None:
        if header in self.skipped:
            return None
        if len(header) <= _LONGEST_ITEM:
            if column := self.known(header):
                return column
            for prefix in self._prefixes:
                pattern = rf"{prefix}s?[\s:._-]+(.+)|(.+?)[\s:._-]+{prefix}"
                if found := re.fullmatch(pattern, fold(header)):
                    return f"{prefix} {found[1] or found[2]}"
            self._refuse_a_slip(header)
        self.skipped[header] = None
        return None

    def _refuse_a_slip(self, header: str) -> None:
        """To skip a misspelt Melee would make a wrong sheet, and a misspelt Hidden tell a secret."""
        typed = plain(header)
        meant = {
            column.rpartition(" ")[2]: None
            for word, column in self._known.items()
            if column not in _HARMLESS and _could_be(typed, word)
        }
        if meant and typed not in _OF_OTHER_GAMES:
            raise Unusable(
                f"there is no column called {header[:80]!r}.",
                hint=f"{did_you_mean(list(meant))} If not, give it a name that is less alike",
            )


def _could_be(typed: str, word: str) -> bool:
    """Meele and Will could be abilities. Wealth is not Stealth."""
    if len(typed) > 2 and word.startswith(typed):
        return True
    return SequenceMatcher(None, typed, word).ratio() >= (0.75 if typed[:1] == word[0] else 0.8)
