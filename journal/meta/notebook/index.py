"""The notebook as the GM or the players have it: written pages, joined with the roster's.

The players' index is made from nothing that is secret, so no answer of it can tell them of a page
that they do not know.
"""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import count

from msgspec import Struct, structs

from journal.errors import NotFound, give
from journal.meta.notebook.events import Side
from journal.meta.notebook.obsidian import note_name
from journal.meta.notebook.state import NotebookState, Thread, Version
from journal.rules.shared.events import Kind
from journal.rules.shared.state import Member
from journal.text import UnknownName, fold, loosely, matches, pick

_KINDS: dict[Kind, str] = {"character": "person", "group": "faction", "task": "task"}
_FOLLOWING = ("latest", "pages", "names", "by_version", "_loose_names")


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

    def __init__(
        self,
        state: NotebookState,
        roster: tuple[Owner, ...],
        gone: frozenset[tuple[int, int]],
        *,
        gm: bool,
    ) -> None:
        """`gone` is what has been taken back: see `Gate.gone`."""
        self.gm = gm
        self._state, self._roster, self._gone = state, roster, gone

    def is_made_with(self, roster: tuple[Owner, ...], gone: frozenset[tuple[int, int]]) -> bool:
        return (self._roster, self._gone) == (roster, gone)

    def followed_by(self, state: NotebookState) -> "Notebook":
        """The index after one more entry. If it can, it takes over what this one has worked out."""
        after = Notebook(state, self._roster, self._gone, gm=self.gm)
        if "names" in vars(self):
            _ = self.by_version
            worked_out = {name: vars(self).pop(name) for name in _FOLLOWING if name in vars(self)}
            vars(after).update(worked_out)
            if all(map(after._takes, filter(self._is_theirs, state.newest))):
                return after
        return Notebook(state, self._roster, self._gone, gm=self.gm)

    def _takes(self, version: Version) -> bool:
        """Put a version in its place, unless it moves, frees or contests a name."""
        page = self.called(version.title) or Page(version.title)
        old, names = self.latest.get(version.page), (version.title, *version.aliases)
        if not (
            version.has_text
            and self.stands(version)
            and len(self.latest) == len(self.by_version)  # no side is without a page
            and page.sides.get(version.side) is old
            and (old or len(self._state.versions[version.page]) == 1)
            and set(old.aliases if old else ()) <= set(version.aliases)
            and version.who == (page.owner and page.owner.id)
            and {(v.title, v.who) for v in (version, *page.sides.values())}
            == {(page.title, version.who)}
            and all(self.called(name) in (None, page) for name in names)
        ):
            return False
        was_listed, rank = bool(page.owner or page.sides), _rank(page)
        page.sides[version.side] = self.latest[version.page] = version
        self.by_version[version.page] = page
        if not was_listed or rank != _rank(page):
            if was_listed:
                self.pages.remove(page)
            insort(self.pages, page, key=_rank)
        self.names.update(dict.fromkeys(map(fold, names), page))
        loose = vars(self).get("_loose_names", {})
        if any(loose.setdefault(loosely(name), page) is not page for name in names):
            vars(self).pop("_loose_names", None)
        return True

    @cached_property
    def threads(self) -> dict[int, Thread]:
        """Oldest first."""
        return {
            each.id: structs.replace(
                each, turns=tuple(turn for turn in each.turns if (turn[0], 0) not in self._gone)
            )
            for each in sorted(self._state.threads.values(), key=lambda each: each.opened)
            if (self.gm or not each.secret) and (each.opened, 0) not in self._gone
        }

    @property
    def histories(self) -> list[tuple[Version, ...]]:
        """Each side's versions, those that were taken back too. Not every reader may see each."""
        return [each for each in self._state.versions.values() if self._is_theirs(each[0])]

    def stands(self, version: Version) -> bool:
        return (version.entry, version.page) not in self._gone

    @cached_property
    def latest(self) -> dict[int, Version]:
        """By side, the latest version that stands, unless it is empty."""
        found = (next(filter(self.stands, reversed(each)), None) for each in self.histories)
        return {version.page: version for version in found if version and not version.is_empty}

    def _is_theirs(self, version: Version) -> bool:
        return self.gm or version.side == "public"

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
        versions = self.latest.values()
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

    def versions_of(self, name: str, counts: Callable[[Version], bool]) -> list[Version]:
        """Oldest first, of every side that is or was on the page with this name."""
        page = self.called(name)
        names = {fold(each) for each in ((page.title, *page.aliases) if page else (name,))}
        found: list[Version] = []
        for versions in self.histories:
            side = versions[0].page
            if side in self.by_version:
                found += filter(counts, versions) if self.by_version[side] is page else ()
            elif any(_was_on(version, page, names) for version in versions):
                theirs = list(filter(counts, versions))
                found += theirs if theirs and _was_on(theirs[-1], page, names) else ()
        return sorted(found, key=lambda version: version.entry)

    def former_titles(self) -> Iterator[tuple[str, Page]]:
        """Each with the page that had it, unless it was taken back."""
        yield from ((name, page) for page in self.pages if page.owner for name in page.owner.former)
        for versions in self.histories:
            if page := self.by_version.get(versions[0].page):
                yield from (
                    (v.title, page) for v in versions if v.title != page.title and self.stands(v)
                )

    def cleared(self, counts: Callable[[Version], bool]) -> list[str]:
        """The titles that no page has any longer, and that have a version which counts."""
        gone = (each for each in self.histories if each[0].page not in self.by_version)
        last = (next(filter(counts, reversed(each)), None) for each in gone)
        titles = {fold(v.title): v.title for v in last if v and not self.called(v.title)}
        return list(titles.values())

    def history(self, typed: str, counts: Callable[[Version], bool]) -> tuple[str, list[Version]]:
        """A page's title and versions. It is found as by `find`, and so is a page that is gone."""
        gone = [] if self.called(typed) else matches(typed, ((t, t) for t in self.cleared(counts)))
        is_meant = len(gone) == 1 and (
            fold(gone[0][0]) == fold(typed)
            or not matches(typed, ((p.title, p) for p in self.pages))
        )
        title = gone[0][0] if is_meant else self.find(typed).title
        return title, self.versions_of(title, counts)

    def called(self, name: str) -> Page | None:
        return self.names.get(fold(name))

    def linked(self, title: str) -> Page | None:
        """The page that a link means. Its title may lack its accents, or be written as in Obsidian."""
        for name in dict.fromkeys((title, note_name(title))):
            if page := self.called(name) or self._loose_names.get(loosely(name)):
                return page
        return None

    @cached_property
    def _loose_names(self) -> dict[str, Page]:
        aliases = {loosely(name): page for page in reversed(self.pages) for name in page.aliases}
        return aliases | {loosely(page.title): page for page in reversed(self.pages)}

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


def _rank(page: Page) -> int:
    """The roster's pages come first, and then those that everyone knows."""
    return 0 if page.owner else 1 if "public" in page.sides else 2


def _was_on(version: Version, page: Page | None, names: set[str]) -> bool:
    return fold(version.title) in names or bool(
        page and page.owner and page.owner.id == version.who
    )


class NoSuchPage(NotFound):
    """No title or alias that the viewer knows starts that way."""
