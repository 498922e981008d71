"""Finding a party in a grid of cells. Its characters may be in rows or in columns."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat, zip_longest
from typing import NamedTuple

from journal.errors import Unusable
from journal.importing.reader import Columns, Row

Grid = list[list[str]]
MOST_ROWS = 10_000

_SEARCHED = 100  # the header is among the first so many rows, or columns
_END = "\uffff"  # a last row that only a quotation mark left open can swallow


class Party(NamedTuple):
    grid: Grid
    header: int  # its place in the grid
    turned: bool  # a character has a column, and not a row
    fit: tuple[int, int]  # how many headers are known, and how many there are


def party_in_csv(text: str, file_name: str, columns: Columns) -> Party | None:
    """By the delimiter that gives the best header."""
    found = []
    for delimiter in ",;\t|":
        rows = csv.reader(
            io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True
        )
        try:
            grid = list(islice(rows, MOST_ROWS + 2))
        except csv.Error as error:
            raise Unusable(f"{file_name} is not CSV: {error}.", hint="save it again") from None
        is_closed = len(grid) > MOST_ROWS + 1 or grid[-1] == [_END]
        if party := party_in([row for row in grid if row != [_END]], columns):
            found.append((party, 0 if is_closed else len(grid)))
    party, open_at = max(found, key=lambda each: each[0].fit, default=(None, 0))
    if open_at:
        raise Unusable(
            f"{file_name}, row {open_at}: a quotation mark is never closed.",
            hint="close it, or write it twice inside a quoted cell",
        )
    return party


def party_in(grid: Grid, columns: Columns) -> Party | None:
    """The header is the row or column with a Name that has the most known headers."""
    sideways = map(list, zip_longest(*grid[:_SEARCHED], fillvalue=""))
    found = [
        Party(grid, at, turned, fit)
        for turned, lines in ((False, grid), (True, sideways))
        for at, line in enumerate(islice(lines, _SEARCHED))
        if (fit := _fit(_with_name(line, columns) if turned else line, columns))
    ]
    # A column of names under a lone Name is no header, however long it is.
    return max(found, key=lambda p: (p.fit[0], not p.turned, p.fit[1]), default=None)


def rows_of(party: Party, file_name: str, columns: Columns) -> Iterator[Row]:
    lines, word = party.grid, "column" if party.turned else "row"
    most = _SEARCHED if party.turned else MOST_ROWS
    if any(map(any, lines[most:])) or (party.turned and max(map(len, lines)) > MOST_ROWS):
        raise Unusable(
            f"{file_name} has more than {most:,} rows or {MOST_ROWS:,} columns.",
            hint="keep just the characters who are wanted",
        )
    if party.turned:
        lines = list(map(list, zip_longest(*lines[:most], fillvalue="")))
        lines[party.header] = _with_name(lines[party.header], columns)
    header, below = lines[party.header], lines[party.header + 1 :]
    numbered = 0 if header[0].strip() else _counts_up(row[0] for row in below if row)
    # The header comes as a row of empty cells, so that a bad one names its own row.
    yield f"{word} {party.header + 1}", [(title, "") for title in header]
    for number, row in enumerate(below, party.header + 2):
        if row != header and not (row and row[0].startswith("#") and not any(row[1:])):
            cells = list(zip(chain(header, repeat("")), row, strict=False))
            yield f"{word} {number}", cells[numbered:]


def _fit(header: list[str], columns: Columns) -> tuple[int, int] | None:
    known = set(filter(None, map(columns.known, header)))
    return (len(known), sum(map(bool, header))) if "name" in known else None


def _with_name(header: list[str], columns: Columns) -> list[str]:
    """With characters in columns, the corner above the headers is often empty, or says Stat."""
    known = [columns.known(title) for title in header]
    first = next((at for at, column in enumerate(known) if column), 0)
    if "name" in known or not first or len(set(filter(None, known))) < 2:
        return header
    return [*header[: first - 1], "Name", *header[first:]]


def _counts_up(cells: Iterable[str]) -> bool:
    """Whether they are the rows' own numbers, which many programs write under no header."""
    numbers = [text for cell in cells if (text := cell.strip().removesuffix("."))]
    return all(n.isdecimal() and len(n) < 10 for n in numbers) and len(set(numbers)) == len(numbers)
