"""From a file's rows to one command: choosing among them, and checking each against the rules."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs

from journal import Campaign, Command, JournalError, Unusable, systems
from journal.errors import retry
from journal.importing import grids, toml_rows, workbooks
from journal.importing.encodings import decoded
from journal.importing.gear import possessions_in
from journal.importing.reader import Cell, Columns, Layout, Row
from journal.importing.sides import with_sides
from journal.text import fold, listed, pick


def layout_of(system: str) -> Layout:
    found: Layout = systems.load("journal.importing", system)
    return found


class Checked(NamedTuple):
    command: Command
    remarks: list[str]  # what was skipped, or disagrees with the rules


class Sheets:
    """The characters and minions in a file. Nothing here records anything."""

    def __init__(
        self, data: bytes, file_name: str, campaign: Campaign, encoding: str | None = None
    ) -> None:
        self._file_name, self._campaign = file_name, campaign
        self._layout = layout = layout_of(campaign.system)
        self._columns = Columns(layout.columns(campaign.status()), layout.prefixes)
        self.guessed: str | None = None  # the encoding of a file that does not say
        self._rows: list[tuple[str, dict[str, Cell]]] = []
        for where, pairs in with_sides(list(self._read(data, encoding)), file_name):
            with self._at(where):
                if cells := self._columns.cells(pairs):
                    self._rows.append((where, cells))
        if not self._rows:
            raise Unusable(
                f"{file_name} has no character in it.", hint="put one in each row under the header"
            )
        self.names = list(dict.fromkeys(cells["name"].text for _, cells in self._rows))

    def _read(self, data: bytes, encoding: str | None) -> Iterator[Row]:
        name, columns = self._file_name, self._columns
        if workbooks.is_workbook(data):
            parties = (grids.party_in(grid, columns) for grid in workbooks.grids_in(data, name))
            # A list of players has a Name too, so a sheet with other known columns comes first.
            party = max(filter(None, parties), key=lambda each: each.fit[0] > 1, default=None)
        else:
            text, self.guessed = decoded(data, name, encoding)
            text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # pasted from a chat, fences and all
            if toml_rows.is_toml(text, name):
                return toml_rows.rows_in(text, name)
            party = grids.party_in_csv(text, name, columns)
        if party is None:
            raise Unusable(
                f"{name} has no header row with a Name column.",
                hint="start it with a row such as Name,Melee,Dodge",
            )
        return grids.rows_of(party, name, columns)

    def checked(
        self,
        only: Sequence[str] = (),
        update: bool = False,
        hidden: bool = False,
        key: str | None = None,
    ) -> Checked:
        """One command for all, or for `only` some. `key` is the one that it will be given with."""
        campaign, named = self._campaign, [(name, name) for name in self.names]
        wanted = {pick(typed, named, f"row of {self._file_name}", roster=()) for typed in only}
        hiding = {"hidden": Cell("hidden", "yes")} if hidden else {}
        rows = [(w, c | hiding) for w, c in self._rows if not only or c["name"].text in wanted]
        with campaign.trial():
            # With a key that was used, they are there already.
            if not (key and campaign.batch(lambda _: None, key=key)):
                self._try(rows, update)
            sheets, after = [cells for _, cells in rows], campaign.status()
        remarks = [remark for sheet in sheets for remark in self._layout.remarks(sheet, after)]
        return Checked(self._command(sheets, update), [*self._guess(), *self._skipped(), *remarks])

    def _try(self, rows: list[tuple[str, dict[str, Cell]]], update: bool) -> None:
        roster = self._campaign.roster()
        in_play = {fold(m.name) for m in roster if m.kind != "task" and not m.retired}
        seen: dict[str, str] = {}
        for where, cells in rows:
            name = cells["name"].text
            with self._at(where):
                if update and (first := seen.setdefault(fold(name), where)) != where:
                    raise Unusable(f"{name} is in {first} too.", hint="keep one")
                try:
                    self._campaign.do(self._command([cells], update))
                except JournalError as error:
                    if not update and fold(name) in in_play:
                        error.hint = "choose another name, or update those who exist"
                        error.remedies = (retry(update=True),)
                    raise

    def _command(self, sheets: list[dict[str, Cell]], update: bool) -> Command:
        owned = tuple(each for sheet in sheets for each in possessions_in(sheet))
        return structs.replace(self._layout.command(sheets), possessions=owned, update=update)

    def _guess(self) -> Iterator[str]:
        if self.guessed:
            names = listed(sorted(self.names, key=str.isascii), most=8)
            yield (
                f"The file's encoding was guessed to be {self.guessed}. So the names read {names}. "
                "If they look wrong, choose another encoding."
            )

    def _skipped(self) -> Iterator[str]:
        if headers := [repr(header[:80]) for header in self._columns.skipped]:
            text = f"Skipped, as no sheet has a place for it: {listed(headers, most=20)}."
            if ways := listed([f"{word.title()} NAME" for word in self._layout.prefixes], "or"):
                text += f" To take in a new one, call its column {ways}."
            yield text

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        try:
            yield
        except JournalError as error:
            error.message = f"{self._file_name}, {where}: {error.message}"
            raise


def read(
    data: bytes,
    file_name: str,
    campaign: Campaign,
    *,
    encoding: str | None = None,
    key: str | None = None,
) -> Command:
    """One command that adds everyone in the file."""
    return Sheets(data, file_name, campaign, encoding).checked(key=key).command
