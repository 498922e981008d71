"""Reading a party from a spreadsheet's CSV or from TOML, as people really keep them."""

import csv
import io
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, repeat
from pathlib import PurePath
from typing import Any, NamedTuple

from journal import Command, Status, Unusable
from journal.text import did_you_mean, fold

_NAME_COLUMNS = ("name", "character", "character name")
OWNED = {
    **dict.fromkeys(("xp", "exp", "experience", "experience points"), "xp"),
    **dict.fromkeys(("gear", "equipment", "inventory", "possessions"), "gear"),
}
# Everyday words look like these, such as Wealth and Country. A skipped one changes no character.
_HARMLESS = ("name", "xp", "gear", "health", "stability", "count", "actions", "minions")
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")
_KINDS = {"character": "character", "characters": "character"} | dict.fromkeys(
    ("minion", "minions"), "minions"
)
_END = "\uffff"  # a last row that only a quotation mark left open can swallow
_LONGEST_ITEM = 1000  # a header, or one of a cell's list: the patterns that read them backtrack
# tomllib takes quadratic time and memory over the parts of one key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){50}""")
_YES = ("yes", "y", "true", "x", "1", "1.0", "1,0", "✓")
_NO = ("no", "n", "false", "0", "0.0", "0,0")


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
        if fold(self.text) not in _YES + _NO:
            raise self.bad("yes or no")
        return fold(self.text) in _YES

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
    # What to point out about a row, given the table with that row taken in.
    remarks: Callable[[dict[str, Cell], Status], Iterable[str]] = lambda sheet, status: ()


Row = tuple[str, list[tuple[str, str]]]  # where it is, and its headers with their texts


def rows_in(text: str, file_name: str) -> Iterator[Row]:
    suffix = PurePath(file_name).suffix.lower()
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # pasted from a chat, fences and all
    is_toml = suffix == ".toml" or re.search(r"(?m)^\s*\[\[?[^],;]+\]\]?\s*$", text[:2000])
    return (_toml_rows if is_toml and suffix != ".csv" else _csv_rows)(text, file_name)


def _plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))


class Columns:
    """Finds the column that a header means, and remembers the headers that mean none."""

    def __init__(self, spellings: dict[str, str], prefixes: tuple[str, ...]) -> None:
        self._known = {_plain(word): column for word, column in (spellings | OWNED).items()}
        self._known |= dict.fromkeys(map(_plain, _NAME_COLUMNS), "name")
        self._prefixes = prefixes
        self.skipped: dict[str, None] = {}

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
        if cells and _plain(cells["name"].text) in _TOTALS:
            raise Unusable(
                f"{cells['name'].text!r} looks like a row of totals.",
                hint="remove the row; someone of that name can be added by hand",
            )
        return cells

    def _column(self, header: str) -> str | None:
        if header in self.skipped:
            return None
        if len(header) <= _LONGEST_ITEM:
            if column := self._known.get(_plain(header)):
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
        typed = _plain(header)
        meant = {
            column.rpartition(" ")[2]: None
            for word, column in self._known.items()
            if column not in _HARMLESS and _could_be(typed, word)
        }
        if meant:
            raise Unusable(
                f"there is no column called {header[:80]!r}.",
                hint=f"{did_you_mean(list(meant))} If not, give it a name that is less alike",
            )


def _could_be(typed: str, word: str) -> bool:
    """Meele and Will could be abilities. Wealth is not Stealth."""
    if len(typed) > 2 and word.startswith(typed):
        return True
    return SequenceMatcher(None, typed, word).ratio() >= (0.75 if typed[:1] == word[0] else 0.8)


def _csv_rows(text: str, file_name: str) -> Iterator[Row]:
    """The header is the first row with a name column, by the delimiter that makes it widest."""
    readings, failure = [], None
    names = set(map(_plain, _NAME_COLUMNS))
    for delimiter in ",;\t|":
        try:
            lines = io.StringIO(f"{text}\n{_END}")
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            failure = error
            continue
        headers = [n for n, row in enumerate(rows[:100]) if names.intersection(map(_plain, row))]
        readings += [(sum(map(bool, rows[n])), -n, rows) for n in headers]
    if not readings:
        raise Unusable(
            f"{file_name} has no header row with a Name column{f' ({failure})' if failure else ''}.",
            hint="start it with a row such as Name,Melee,Dodge",
        )
    _, start, rows = max(readings, key=lambda reading: reading[:2])
    header = rows[-start]
    if rows.pop() != [_END]:
        raise Unusable(
            f"{file_name}, row {len(rows) + 1}: a quotation mark is never closed.",
            hint="close it, or write it twice inside a quoted cell",
        )
    # As a row of empty cells, so that a bad header names its own row.
    yield f"row {1 - start}", [(title, "") for title in header]
    for number, row in enumerate(rows[1 - start :], 2 - start):
        if row != header and not (row and row[0].startswith("#") and not any(row[1:])):
            yield f"row {number}", list(zip(chain(header, repeat("")), row, strict=False))


def _toml_rows(text: str, file_name: str) -> Iterator[Row]:
    """`[[character]]` and `[[minions]]` tables with a name each, or a table named after each."""
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Unusable(
            f"{file_name}, line {line}: a key has too many dots.", hint="correct that line"
        )
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Unusable(
            f"{file_name} is not valid TOML: {error}.", hint="correct that line"
        ) from None
    kinds = {key: _KINDS.get(_plain(key)) for key in document}
    if not all(kinds.values()):
        yield from _toml_sheets(document, "character", file_name)
        return
    for key, sheets in document.items():
        yield from _toml_sheets(sheets, kinds[key] or "", file_name)


def _toml_sheets(sheets: Any, kind: str, file_name: str) -> Iterator[Row]:
    if isinstance(sheets, dict) and isinstance(sheets.get("name"), str):
        sheets = [sheets]
    if isinstance(sheets, dict):
        sheets = [
            {"name": name, **sheet} if isinstance(sheet, dict) else sheet
            for name, sheet in sheets.items()
        ]
    if not isinstance(sheets, list) or not all(isinstance(sheet, dict) for sheet in sheets):
        raise Unusable(
            f"{file_name} holds something other than characters.",
            hint="start each with [[character]]",
        )
    for number, sheet in enumerate(sheets, 1):
        pairs = _flattened(sheet | {"minions": "yes"} if kind == "minions" else sheet)
        yield f"{kind} {number} ({sheet.get('name', 'no name')})", list(pairs)


def _flattened(sheet: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in sheet.items():
        if isinstance(value, dict) and OWNED.get(_plain(key)) == "gear":
            yield key, "; ".join(f"{thing}={amount}" for thing, amount in value.items())
        elif isinstance(value, dict):
            prefix = "" if _plain(key) == "abilities" else f"{key} "
            yield from ((prefix + name, str(inner)) for name, inner in value.items())
        else:
            yield key, "; ".join(map(str, value)) if isinstance(value, list) else str(value)
