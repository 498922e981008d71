"""Text as a page shows it: with cards drawn, and with links to the pages that it mentions."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from projections.notebook.mentions import Mentions, mentions_in
from projections.recaps.model import Face
from projections.wording import card_marks, links
from service.screens.screen_context import ScreenContext


class PageLink(NamedTuple):
    text: str
    url: str
    missing: bool = False


class Prose:
    def __init__(self, context: ScreenContext) -> None:
        self._context = context

    def plain(self, text: str) -> Iterator[str | Face]:
        return self._with_cards(links.plain(text))

    def linked(self, text: str, unless: str | None = None) -> Iterator[str | Face | PageLink]:
        """A page is linked once, and the one titled `unless` not at all."""
        linked = {unless}
        for run in self._with_cards(text):
            if not isinstance(run, str):
                yield run
                continue
            for words, page, missing in self._mentions.pieces(run):
                # The address of a page to be written must tell no more than the link's words.
                may_write = self._context.viewer.gm or (self._context.plays and missing == words)
                title = page.title if page else missing if may_write else None
                if title and title not in linked:
                    linked.add(title)
                    yield PageLink(words, self._context.url("story", page=title), page is None)
                else:
                    yield words

    @cached_property
    def version(self) -> tuple[int, bool]:
        """While it stays the same, so do the links."""
        return self._mentions.number, self._context.plays

    def _with_cards(self, text: str) -> Iterator[str | Face]:
        for piece, is_card in card_marks.pieces(text.replace(" -> ", " → ")):
            yield (self._context.system.face(piece) or "") if is_card else piece

    @cached_property
    def _mentions(self) -> Mentions:
        return mentions_in(self._context.campaign.notebook())
