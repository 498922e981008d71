"""Reading a party from a spreadsheet's CSV or from TOML, as people really keep them."""

import csv
import io
import re
import tomllib
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from pathlib import PurePath
from typing import Any, NamedTuple

from journal import Campaign, Command, JournalError, Status, Unusable
from journal.text import fold, listed, suggest
from projections.sheet_import.encodings import text_of
from projections.systems import projections_of

_NAME_COLUMNS = ("name", "character", "character name")
_TOTALS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")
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


Row = tuple[str, list[tuple[str, str]]]  # where it is, and its headers with their texts


def read(
    data: bytes,
    file_name: str,
    campaign: Campaign,
    *,
    encoding: str | None = None,
    key: str | None = None,
) -> Command:
    """One command for all of the file's characters, checked against the rules row by row.

    Nothing is recorded. `key` is the one that the command will be given with, if any.
    """
    layout, suffix = projections_of(campaign.system).sheet_layout(), PurePath(file_name).suffix
    text, columns = text_of(data, file_name, encoding), layout.columns(campaign.status())
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # pasted from a chat, fences and all
    is_toml = suffix.lower() == ".toml" or re.search(r"(?m)^\s*\[\[?[^],;]+\]\]?\s*$", text[:2000])
    known = {_plain(spelling): column for spelling, column in columns.items()}
    known |= dict.fromkeys(map(_plain, _NAME_COLUMNS), "name")
    sheets = []
    with campaign.trial():
        repeated = key and campaign.batch(lambda _: None, key=key)  # then they are there already
        for where, pairs in (
            _toml_rows(text, file_name)
            if is_toml and suffix.lower() != ".csv"
            else _csv_rows(text, file_name)
        ):
            try:
                if cells := _cells(pairs, known, layout.prefixes):
                    command = layout.command([cells])
                    if not repeated:
                        campaign.do(command)
                    sheets.append(cells)
            except JournalError as error:
                error.message = f"{file_name}, {where}: {error.message}"
                raise
    if not sheets:
        raise Unusable(
            f"{file_name} has no character in it.", hint="put one in each row under the header"
        )
    return layout.command(sheets)


def _plain(header: str) -> str:
    return re.sub(r"[\W_]+", "", fold(header))


def _cells(
    pairs: list[tuple[str, str]], known: dict[str, str], prefixes: tuple[str, ...]
) -> dict[str, Cell]:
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
        column = _column(header, known, prefixes)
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


def _column(header: str, known: dict[str, str], prefixes: tuple[str, ...]) -> str:
    fits = len(header) <= _LONGEST_ITEM
    if fits and (column := known.get(_plain(header))):
        return column
    for prefix in prefixes if fits else ():
        if found := re.fullmatch(rf"{prefix}s?[\s:._-]+(.+)|(.+?)[\s:._-]+{prefix}", fold(header)):
            return f"{prefix} {found[1] or found[2]}"
    names = [*dict.fromkeys(known.values()), *(f"{prefix} NAME" for prefix in prefixes)]
    raise Unusable(
        f"there is no column called {header.strip()[:80]!r}.",
        hint=suggest(header[:80], [name.rpartition(" ")[2] for name in known.values()])
        or f"the columns are {listed(names)}",
    )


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
    """`[[character]]` tables with a name each, or a table named after each character."""
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Unusable(f"{file_name}, line {line}: a key has too many dots.", hint="mend that line")
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Unusable(f"{file_name} is not valid TOML: {error}.", hint="mend that line") from None
    group = next((v for k, v in document.items() if _plain(k) in ("character", "characters")), None)
    sheets = document if group is None or len(document) > 1 else group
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
        yield f"character {number} ({sheet.get('name', 'no name')})", list(_flattened(sheet))


def _flattened(sheet: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in sheet.items():
        if isinstance(value, dict):
            prefix = "" if _plain(key) == "abilities" else f"{key} "
            yield from ((prefix + name, str(inner)) for name, inner in value.items())
        else:
            yield key, "; ".join(map(str, value)) if isinstance(value, list) else str(value)
