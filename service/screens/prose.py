"""Text with links to the pages that it mentions."""

from dataclasses import dataclass

from markupsafe import Markup, escape

from projections.notebook.mentions import mentions_in
from service.live.fragments import once
from service.rendering import macro, with_cards
from service.screens.screen_context import ScreenContext, address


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
        linked, context = {unless}, self._context

        def show(run: str) -> Markup:
            html = []
            for words, page, missing in self._mentions.pieces(run):
                # The address of a page to be written must tell no more than the link's words.
                may_write = context.viewer.gm or (self.plays and missing == words)
                title = page.title if page else missing if may_write else None
                if title and title not in linked:
                    linked.add(title)
                    html.append(once(_link, context.campaign.id, words, title, page is None))
                else:
                    html.append(escape(words))
            return Markup("".join(html))

        return with_cards(text, show)


def _link(campaign_id: str, words: str, title: str, missing: bool) -> Markup:
    url = address(campaign_id, "story", page=title)
    return macro("controls.html", "page_link")(words, url, missing)
