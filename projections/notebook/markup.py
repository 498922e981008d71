"""A page's text as HTML. It is CommonMark without HTML or pictures, and with links to pages."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_ALLOWED = re.compile(r"https?://|mailto:", re.IGNORECASE)
_BELOW = 2  # the levels of heading that the page around the text has


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ALLOWED.match(url.strip()))


@cache
def parser() -> MarkdownIt:
    """A line break is kept, as people who type on a phone expect."""
    return _Parser("commonmark", {"html": False, "breaks": True, "xhtmlOut": False}).disable(
        "image"
    )


def as_html(text: str, words: Callable[[str], Markup]) -> Markup:
    """`words` escapes a run of plain text, and makes the links in it."""
    markdown = parser()
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + _BELOW)}"
        _link(token.children or [], words)
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _link(inline: list[Token], words: Callable[[str], Markup]) -> None:
    in_a_link = False
    for token in inline:
        if token.type in ("link_open", "link_close"):
            in_a_link = token.type == "link_open"
            token.attrs |= {"rel": "noopener noreferrer"} if in_a_link else {}
        elif token.type == "text" and not in_a_link:
            token.type, token.content = "html_inline", str(words(token.content))
