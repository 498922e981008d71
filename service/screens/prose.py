"""Text with links to the pages that it mentions."""

from dataclasses import dataclass

from markupsafe import Markup, escape

from projections.notebook.mentions import mentions_in
from service.rendering import macro, with_cards
from service.screens.screen_context import ScreenContext


@dataclass(init=False)
class Prose:
    """While its fields stay the same, so do the links. So `fragments.once` can take it."""

    mentions_number: int
    plays: bool

    def __init__(self, context: ScreenContext) -> None:
        self._context, self._mentions = context, mentions_in(context.campaign.notebook())
        self.mentions_number, self.plays = self._mentions.number, context.plays

    def linked(self, text: str, unless: str | None = None) -> Markup:
        """A page is linked once, and the one titled `unless` not at all."""
        linked, context, link = {unless}, self._context, macro("controls.html", "page_link")

        def show(run: str) -> Markup:
            html = []
            for words, page, missing in self._mentions.pieces(run):
                # The address of a page to be written must tell no more than the link's words.
                may_write = context.viewer.gm or (self.plays and missing == words)
                title = page.title if page else missing if may_write else None
                if title and title not in linked:
                    linked.add(title)
                    html.append(link(words, context.url("story", page=title), page is None))
                else:
                    html.append(escape(words))
            return Markup("".join(html))

        return with_cards(text, show)
