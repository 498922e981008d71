"""The notebook as the GM or the players have it: written pages, joined with the roster's.

The players' index is made from nothing that is secret, so no answer of it can tell them of a page
that they do not know.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count

from msgspec import Struct

from journal.errors import NotFound, give
from journal.meta.notebook.events import Side
from journal.meta.notebook.state import NotebookState, Thread, Version
from journal.rules.events import Kind
from journal.rules.state import Member
from journal.text import UnknownName, fold, pick

_KINDS: dict[Kind, str] = {"character": "person", "group": "faction", "task": "task"}


class Owner(Struct, frozen=True, gc=False):
    """What the index needs of a member of the roster."""

    id: str
    kind: Kind
    name: str
    former: tuple[str, ...]
    hidden: bool


def owners(roster: Iterable[Member], *, gm: bool) -> tuple[Owner, ...]:
    return tuple(
        Owner(m.id, m.kind, m.name, m.former + m.hidden_former if gm else m.former, m.hidden)
        for m in roster
        if gm or not m.hidden
    )


class Page(Struct, eq=False):
    title: str
    owner: Owner | None = None
    sides: dict[Side, Version] = {}

    @property
    def kind(self) -> str | None:
        chosen = (version.kind for version in self._public_first() if version.kind)
        return next(chosen, _KINDS[self.owner.kind] if self.owner else None)

    @property
    def aliases(self) -> list[str]:
        names = [alias for version in self._public_first() for alias in version.aliases]
        if self.owner:
            names += [*self.owner.former, *(version.title for version in self._public_first())]
        others = {fold(name): name for name in names if fold(name) != fold(self.title)}
        return list(others.values())

    @property
    def is_public(self) -> bool:
        return bool(self.owner and not self.owner.hidden) or self.has_text("public")

    def has_text(self, side: Side) -> bool:
        return side in self.sides and self.sides[side].has_text

    def _public_first(self) -> Iterator[Version]:
        return (self.sides[side] for side in ("public", "held", "secret") if side in self.sides)


class Notebook:
    """The pages and threads that the GM may see, or else those that everyone may."""

    def __init__(self, state: NotebookState, roster: Iterable[Owner], *, gm: bool) -> None:
        self.gm = gm
        self._state, self._roster = state, roster

    @cached_property
    def threads(self) -> dict[int, Thread]:
        return {n: each for n, each in self._state.threads.items() if self.gm or not each.secret}

    @cached_property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads.values() if not thread.closed]

    @cached_property
    def pages(self) -> list[Page]:
        owned = {owner.id: Page(owner.name, owner) for owner in self._roster}
        by_title = {
            fold(name): owned[owner.id] for owner in self._roster for name in owner.former
        } | {fold(page.title): page for page in owned.values()}
        found = list(owned.values())
        versions = (v for v in self._state.versions.values() if self.gm or v.side == "public")
        for version in sorted(versions, key=lambda v: (v.who not in owned, v.side != "public")):
            page = owned.get(version.who or "") or by_title.get(fold(version.title))
            if page is None or version.side in page.sides:
                titles = (version.title + f" ({n})" * (n > 1) for n in count(1))
                page = Page(next(title for title in titles if fold(title) not in by_title))
                by_title[fold(page.title)] = page
                found.append(page)
            page.sides[version.side] = version
        return [p for p in found if p.owner or any(v.has_text for v in p.sides.values())]

    @cached_property
    def names(self) -> dict[str, Page]:
        """By folded title and alias. A title wins over an alias, and an older alias over a newer."""
        aliases = {fold(name): page for page in reversed(self.pages) for name in page.aliases}
        return aliases | {fold(page.title): page for page in self.pages}

    @cached_property
    def by_version(self) -> dict[int, Page]:
        """By the entry of each side's first version."""
        return {version.page: page for page in self.pages for version in page.sides.values()}

    def called(self, name: str) -> Page | None:
        return self.names.get(fold(name))

    def find(self, typed: str, field: str = "title") -> Page:
        """By a title or alias, or else by the start of a title or of one of its words."""
        if page := self.called(typed):
            return page
        try:
            return pick(
                typed,
                ((page.title, page) for page in self.pages),
                "page",
                if_none="the notebook is empty",
                to_add=give("page.write", "text", title=typed),
                field=field,
                roster=(),
            )
        except UnknownName as error:
            raise NoSuchPage(
                error.message, hint=error.hint, field=field, remedies=error.remedies
            ) from None


class NoSuchPage(NotFound):
    """No title or alias that the viewer knows starts that way."""
