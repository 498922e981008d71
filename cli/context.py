"""What one run of the command works with: its options, its store and its campaign."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import typer

from cli import output
from cli.options import Options
from journal import Campaign, Forbidden, JournalError, Store, Unusable

DEFAULT_JOURNAL = "campaign.journal"
_FOR_A_PLAYERS_EXPORT = (
    *("log", "explain", "search", "recap", "previously", "disputes", "receipt", "audit"),
    *("page show", "page history", "pages", "threads", "handouts", "publish"),
)


class Context:
    """One run's options, store and campaign. The store is opened when it is first needed."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.location = options.journal or os.environ.get("JOURNAL_DB") or DEFAULT_JOURNAL
        self.campaign_name = options.campaign or os.environ.get("JOURNAL_CAMPAIGN") or None
        self.folder = Path()  # where a relative file name is looked for first
        self.public_url: str | None = None  # for the links of seats
        self.has_standard_input = False  # it is not the source of a script or of the prompt
        self.verb: str | None = None  # that was given in the shell
        self._store: Store | None = None

    def open(self, *, create: bool = False, salvage: str = "") -> Store:
        if self._store is None:
            self._store = Store(self.location, create=create, salvage=salvage)
        return self._store

    @cached_property
    def whole(self) -> Campaign:
        """The campaign as the GM has it; or as its player has it, if it is a player's export."""
        found = self.open().campaign(self.campaign_name)
        if not found.viewer.gm and self.verb not in _FOR_A_PLAYERS_EXPORT:
            raise Unusable(
                f"{self.location} is a player's export, which lacks what that command needs.",
                hint="`log`, `explain`, `search`, `recap`, `page show` and `audit` read it",
            )
        return found

    @cached_property
    def campaign(self) -> Campaign:
        """The campaign for whoever --as names."""
        whole = self.whole
        view = whole.seen_by(self.options.viewer) if self.options.viewer else whole
        if view.viewer.gm > whole.viewer.gm or not all(
            map(whole.viewer.plays, view.viewer.characters)
        ):
            raise Unusable(
                f"{self.location} was not exported for {self.options.viewer}.",
                hint="leave out --as, and it is read as whoever it was made for",
            )
        return view

    def caught_up(self) -> Store:
        """The store, once any long catching up of the read model has been done under a bar."""
        from projections.readmodel.update import is_far_behind, read_model

        store = self.open()
        if is_far_behind(store, self.campaign):
            with (
                output.progress("Catching up") as progress,
                read_model(store, self.campaign, progress),
            ):
                pass
        return store

    def use(self, campaign: Campaign) -> None:
        self.whole = self.campaign = campaign

    def system_if_any(self) -> str | None:
        with suppress(JournalError):
            return self.whole.system
        return None

    def require_gm(self, what: str) -> None:
        if self.options.viewer and self.options.viewer.strip().lower() != "gm":
            raise Forbidden(f"Only the GM can {what}.", hint="leave out --as")

    def answer(self, document: Any, show: Callable[[], object]) -> None:
        """Print the JSON document, or else show it to a person."""
        if self.options.json:
            output.json(document)
        else:
            show()

    def close(self) -> None:
        if self._store is not None:
            self._store.close()
        self._store = None
        for opened in ("whole", "campaign"):
            self.__dict__.pop(opened, None)


def context_of(ctx: typer.Context) -> Context:
    context: Context = ctx.obj
    return context
