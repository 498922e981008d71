"""Which files an edition has, and in what order they are made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar
from urllib.parse import quote

from journal.meta.notebook.index import Page
from projections.publishing.edition import Edition, Evening, evening
from projections.readmodel.update import Progress
from projections.recaps.model import Recap


class Layout(ABC):
    """One format. Its paths are known before any file is made, and have `/` on every system."""

    CONTENTS: ClassVar[str]
    THREADS: ClassVar[str]

    def __init__(self, edition: Edition, sessions: dict[int, str], pages: dict[Page, str]) -> None:
        self.edition, self.sessions, self.pages = edition, sessions, pages

    @abstractmethod
    def session(self, number: int, story: Recap) -> str: ...

    @abstractmethod
    def page(self, page: Page) -> str: ...

    @abstractmethod
    def threads(self) -> str: ...

    @abstractmethod
    def contents(self, evenings: list[Evening]) -> str: ...

    def assets(self) -> dict[str, str]:
        return {}

    def extras(self) -> dict[str, Callable[[], str]]:
        """Further files, each with what makes it."""
        return {}

    def paths(self) -> list[str]:
        own = (*self.extras(), *self.assets(), self.THREADS, self.CONTENTS)
        return [*self.sessions.values(), *self.pages.values(), *own]

    def files(self, progress: Progress | None = None) -> Iterator[tuple[str, bytes]]:
        """One at a time, so that a long campaign is never in memory as a whole."""
        total = len(self.paths())
        for done, (path, text) in enumerate(self._texts(), 1):
            yield path, text.encode()
            if progress:
                progress(done, total)

    def _texts(self) -> Iterator[tuple[str, str]]:
        evenings = []
        for number, path in self.sessions.items():
            story = self.edition.recap(number)
            evenings.append(evening(story))
            yield path, self.session(number, story)
        yield from ((path, self.page(page)) for page, path in self.pages.items())
        yield from ((path, make()) for path, make in self.extras().items())
        yield from self.assets().items()
        yield self.THREADS, self.threads()
        yield self.CONTENTS, self.contents(evenings)


def address(path: str, here: str) -> str:
    """The relative address of one file in another."""
    return "../" * here.count("/") + quote(path)
