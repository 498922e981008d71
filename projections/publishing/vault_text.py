"""Users' text as Markdown for Obsidian, in which nothing but our own markup is markup.

Obsidian and its plug-ins give a meaning to far more than CommonMark does, and run some of it. So a
page's text is never copied: it is parsed, and written again from its words.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from urllib.parse import quote

from markdown_it.token import Token

from projections.notebook.markup import parsed
from projections.recaps.formats import markdown_words

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Where our markup goes, with any neighbour that would make an embed or another link of it.
_GAP = re.compile(r"(!|\\\[)?\0(\()?")
_ENTITIES = {"!": "&#33;", "\\[": "&#91;", "(": "&#40;", None: ""}
_BREAK = "  "  # at the end of a line


class Own(str):
    """Markup of ours. Any other string is words."""


Words = Callable[[str], Iterable[str]]  # a text as its words, and the links in it


def line(parts: Iterable[str]) -> str:
    """Escaped as a whole, since what is markup depends on what stands beside it."""
    parts = list(parts)
    own = (part for part in parts if isinstance(part, Own))
    words = "".join("\0" if isinstance(p, Own) else _CONTROLS.sub(" ", p) for p in parts)

    def filled(gap: re.Match[str]) -> str:
        before, after = _ENTITIES[gap[1]], _ENTITIES[gap[2]]
        markup = next(own)
        if not markup.startswith("["):
            before = gap[1] or ""
        return before + markup + (after if markup.endswith("]") else gap[2] or "")

    return _GAP.sub(filled, markdown_words(words))


def lines(text: str, words: Words, margin: str = "") -> str:
    """Plain text with its line breaks. `margin` starts each line but the first."""
    return f"{_BREAK}\n{margin}".join(line(words(each)) for each in text.split("\n"))


def rewritten(text: str, words: Words) -> str:
    """A page's CommonMark. Code becomes plain lines, since a plug-in would run it."""
    written: list[str] = []
    margins: list[str] = []  # one for each quote and list item that is open
    heading, gap = "", False

    def add(block: list[str]) -> None:
        nonlocal gap
        for each in block:
            written.append("".join(margins) + each)
            margins[:] = [m if m == "> " else " " * len(m) for m in margins]
        gap = True

    tokens = iter(parsed(text))
    for token in tokens:
        if gap and token.nesting >= 0 and token.type != "inline":
            written.append("".join(margins).rstrip())
            gap = False
        match token.type:
            case "blockquote_open":
                margins.append("> ")
            case "list_item_open":
                margins.append(f"{token.info}{token.markup} ")
            case "blockquote_close" | "list_item_close":
                margins.pop()
            case "heading_open":
                heading = "#" * min(6, int(token.tag[1]) + 2) + " "
            case "inline":
                found = [line(parts) for parts in _inline(token.children or [], words)]
                add([heading + " ".join(found)] if heading else _broken(found))
                heading = ""
            case "paragraph_close" if token.hidden:  # in a tight list
                gap = False
            case "bullet_list_close" | "ordered_list_close" if not margins:
                gap = True
            case "fence" | "code_block":
                add(_broken([_indented(each) for each in token.content.rstrip().split("\n")]))
            case "table_open":
                add(list(_table(takewhile(lambda each: each.type != "table_close", tokens), words)))
            case "hr":
                add(["___"])
    return "\n".join(written)


def cell(parts: Iterable[str]) -> str:
    """The bar in a link would end the cell."""
    return line(
        Own(p.replace("|", "\\|")) if isinstance(p, Own) and p.startswith("[[") else p
        for p in parts
    )


def _table(tokens: Iterable[Token], words: Words) -> Iterator[str]:
    cells: list[str] = []
    for token in tokens:
        if token.type == "tr_open":
            cells = []
        elif token.type == "inline":
            cells.append(" ".join(map(cell, _inline(token.children or [], words))))
        elif token.type in ("tr_close", "thead_close"):
            yield f"| {' | '.join(cells if token.type == 'tr_close' else ['---'] * len(cells))} |"


def _broken(block: list[str]) -> list[str]:
    return [each + _BREAK for each in block[:-1]] + block[-1:]


def _indented(code: str) -> str:
    code = code.expandtabs(4)
    return "&nbsp;" * (len(code) - len(code.lstrip(" "))) + line([code])


def _inline(tokens: list[Token], words: Words) -> Iterator[list[str]]:
    parts: list[str] = []
    target = None  # of the link that is open
    for token in tokens:
        match token.type:
            case "softbreak" | "hardbreak":
                yield parts
                parts = []
            case "link_open":
                target = quote(str(token.attrs["href"]), safe=":/?#@&=+,;%!'")
                parts.append(Own("["))
            case "link_close":
                parts.append(Own(f"]({target})"))
                target = None
            case "em_open" | "em_close" | "strong_open" | "strong_close":
                parts.append(Own(token.markup))
            case "text" if target is None:
                parts += words(token.content)
            case _:
                parts.append(token.content)
    yield parts
