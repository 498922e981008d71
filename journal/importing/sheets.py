"""From a file's rows to one command: choosing among them, and checking each against the rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs

from journal import Campaign, Command, JournalError, Unusable, systems
from journal.errors import retry
from journal.importing.encodings import text_of
from journal.importing.gear import possessions_in
from journal.importing.reader import Cell, Columns, Layout, rows_in
from journal.text import fold, listed, pick


class Checked(NamedTuple):
    command: Command
    remarks: list[str]  # what was skipped, or disagrees with the rules


class Sheets:
    """The characters and minions in a file. Nothing here records anything."""

    def __init__(
        self, data: bytes, file_name: str, campaign: Campaign, encoding: str | None = None
    ) -> None:
        self._file_name, self._campaign = file_name, campaign
        layout: Layout = systems.load("journal.importing", campaign.system)
        self._layout = layout
        text = text_of(data, file_name, encoding)
        self._columns = Columns(layout.columns(campaign.status()), layout.prefixes)
        self._rows: list[tuple[str, dict[str, Cell]]] = []
        for where, pairs in rows_in(text, file_name):
            with self._at(where):
                if cells := self._columns.cells(pairs):
                    self._rows.append((where, cells))
        if not self._rows:
            raise Unusable(
                f"{file_name} has no character in it.", hint="put one in each row under the header"
            )
        self.names = list(dict.fromkeys(cells["name"].text for _, cells in self._rows))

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
        return Checked(self._command(sheets, update), [*self._skipped(), *remarks])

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
