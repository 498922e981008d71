"""An edition as a static site: relative links, one stylesheet and no network. Only a replay has a script."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from markupsafe import Markup, escape

from journal.meta.notebook.index import Page
from projections.notebook import markup
from projections.publishing.edition import RECEIPT_NOTE, Edition, Evening
from projections.publishing.file_names import Names, for_web
from projections.publishing.layout import Layout, address
from projections.recaps.model import Recap
from projections.recaps.page import emblems, environment, stylesheet
from projections.replays import page as replay_page

_STYLE = "style.css"
_LINK = Markup('<a class="mention" href="{}">{}</a>')


class Site(Layout):
    CONTENTS = "index.html"
    THREADS = "threads.html"

    def __init__(self, edition: Edition) -> None:
        names = Names(["index"], "-")  # a host would serve that one for the folder
        super().__init__(
            edition,
            {number: f"sessions/{number}.html" for number in edition.sessions},
            {p: f"pages/{names.free(for_web(p.title))}.html" for p in edition.notebook.pages},
        )
        self._moved = self._former_addresses()
        self._templates = environment(Path(__file__).with_name("templates"))

    def assets(self) -> dict[str, str]:
        sheets = ("keepsake.css", "recap.css", "site.css")
        own = (self._templates.get_template(sheet).render() for sheet in sheets)
        return {_STYLE: "\n".join([stylesheet(), *own]) + "\n"}

    def extras(self) -> dict[str, Callable[[], str]]:
        replays = {_replay_of(n): partial(self._replay, n) for n in self.sessions}
        return replays | {path: partial(self._forward, path) for path in self._moved}

    def _replay(self, number: int) -> str:
        story = address(self.sessions[number], _replay_of(number))
        return replay_page.html(self.edition.replay(number), story) + "\n"

    def _former_addresses(self) -> dict[str, Page]:
        """A page that was renamed is still found where it was published."""
        former = {f"pages/{for_web(t)}.html": p for t, p in self.edition.notebook.former_titles()}
        taken = {"pages/index.html", *self.pages.values()}
        return {path: page for path, page in former.items() if path not in taken}

    def _forward(self, here: str) -> str:
        page = self._moved[here]
        return self._render(
            "site_moved.html", here, page.title, now=address(self.pages[page], here)
        )

    def session(self, number: int, story: Recap) -> str:
        replay = address(_replay_of(number), self.sessions[number])
        turns = (("prev", number - 1), ("next", number + 1))
        return self._render(
            "site_session.html",
            self.sessions[number],
            self.edition.sessions[number],
            recap=story,
            emblems=emblems(story),
            replay=replay,
            watch=lambda _, entry: f"{replay}#e{entry}",
            turns=[(way, to) for way, to in turns if to in self.sessions],
        )

    def page(self, page: Page) -> str:
        here, article = self.pages[page], self.edition.article(page)
        words = partial(self._words, here)
        texts = [(heading, markup.as_html(text, words)) for heading, text in article.texts]
        return self._render("site_page.html", here, page.title, article=article, texts=texts)

    def threads(self) -> str:
        groups = self.edition.threads()
        return self._render("site_threads.html", self.THREADS, "Threads", groups=groups)

    def contents(self, evenings: list[Evening]) -> str:
        return self._render(
            "site_contents.html",
            self.CONTENTS,
            "Contents",
            evenings=evenings,
            shelves=self.edition.shelves(),
            receipt_note=RECEIPT_NOTE,
        )

    def _render(self, template: str, here: str, title: str, **values: object) -> str:
        common = {"site": self, "edition": self.edition, "title": title, "style": _STYLE}
        linking = {"to": partial(address, here=here), "words": partial(self._words, here)}
        return self._templates.get_template(template).render(common | linking | values) + "\n"

    def _words(self, here: str, text: str) -> Markup:
        """Escaped, with a link for each mention of another page."""
        return Markup().join(
            _LINK.format(address(self.pages[piece.page], here), piece.text)
            if piece.page and self.pages[piece.page] != here
            else escape(piece.text)
            for piece in self.edition.pieces(text)
        )


def _replay_of(session: int) -> str:
    return f"replays/{session}.html"
