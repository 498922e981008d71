"""A page's text as HTML. It is CommonMark with tables, callouts and links to pages, and no HTML."""

import re
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from journal.meta.notebook.obsidian import PICTURE, with_wiki_links

_ALLOWED = re.compile(r"https?://|mailto:", re.IGNORECASE)
_BELOW = 2  # the levels of heading that the page around the text has


_CALLOUT = re.compile(
    r"^(?P<margin>[ \t]*(?:>[ \t]?)+)\[!(?P<kind>[\w-]{1,40})[^]\n]{0,80}\][+-]?(?P<title>.*)",
    re.MULTILINE,
)
_EMBED = re.compile(
    r"!\[\[(?P<note>[^\[\]|\n]{1,400})(?:\|[^\[\]\n]{0,400})?\]\]"
    r"|!\[(?P<words>[^\[\]|\n]{0,400})(?:\|[^\[\]\n]{0,40})?\]\((?P<file>[^()\n]{1,2000})\)"
)
_TO_A_HEADING = re.compile(r"\[\[([^\[\]|#\n]{1,200})(?<! )#([^\[\]|\n]{1,190})\]\]")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ALLOWED.match(url.strip()))


@cache
def _parser() -> MarkdownIt:
    """A line break is kept, as people who type on a phone expect."""
    options = {"html": False, "breaks": True, "xhtmlOut": False}
    return _Parser("commonmark", options).enable("table").disable("image")


def tidied(text: str) -> str:
    """A picture leaves its name, and a callout is a quotation with its title in bold."""
    text = _CALLOUT.sub(_title, _EMBED.sub(_placeholder, with_wiki_links(text)))
    return _TO_A_HEADING.sub(r"[[\1#\2|\1 (\2)]]", text)


def parsed(text: str) -> list[Token]:
    text = tidied(text)
    tokens, room = _parser().parse(text), 3 * len(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a cell's alignment, which no page's policy allows
        # A reference repeats its address wherever it is used, so the addresses share a limit.
        kept, is_cut = [], False
        for child in token.children or ():
            if child.type == "link_open":
                room -= sum(len(str(value)) for value in child.attrs.values())
                is_cut = room < 0
            if not (is_cut and child.type in ("link_open", "link_close")):
                kept.append(child)
        token.children = kept
    return tokens


def _title(callout: re.Match[str]) -> str:
    title = callout["title"].strip(" *\t") or callout["kind"].capitalize()
    return f"{callout['margin']}**{title}**"


def _placeholder(embed: re.Match[str]) -> str:
    """Another note that is embedded becomes a link to it."""
    if embed["note"] and not PICTURE.search(embed["note"].strip()):
        return embed[0][1:]
    name = embed["note"] or embed["words"] or unquote(embed["file"])
    name = re.sub(r"[\\`*_<\[\]|]", r"\\\g<0>", name.strip().rstrip("\\").rpartition("/")[2])
    return f"*(Picture: {name})*"


def as_html(text: str, words: Callable[[str], Markup]) -> Markup:
    """`words` escapes a run of plain text, and makes the links in it."""
    markdown, tokens = _parser(), parsed(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + _BELOW)}"
        _link(token.children or [], words)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Markup(
        html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace(
            "</table>", "</table></div>"
        )
    )


def _link(inline: list[Token], words: Callable[[str], Markup]) -> None:
    in_a_link = False
    for token in inline:
        if token.type in ("link_open", "link_close"):
            in_a_link = token.type == "link_open"
            token.attrs |= {"rel": "noopener noreferrer"} if in_a_link else {}
        elif token.type == "text" and not in_a_link:
            token.type, token.content = "html_inline", str(words(token.content))
