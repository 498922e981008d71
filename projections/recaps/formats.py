"""A recap as plain text, Markdown, and messages for Discord. Users' words stay words in each."""

import re
import textwrap
from collections.abc import Callable, Iterator

from projections.recaps.model import Grid, Recap
from projections.recaps.outline import Block, blocks, in_a_row

DISCORD_LIMIT = 2000
_WIDTH = 78

# What GitHub, Obsidian or Discord would read as markup: anywhere, or at the start of a line.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>#|~$^&]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|:(?=\S)|^[-+=](?![\d])|(?<=\d)[.)](?=\s|$)"
    # The dot of an address. Unescaped, it starts a link, which takes in the escapes that follow.
    r"|(?P<dot>(?<=[wW]{3})\.(?=\S)|(?<=\w)\.(?=[^\W\d]{2}))"
)
# GitHub links an e-mail address however it is escaped, and knows only ASCII letters and ._+- in one.
_CUT_EMAIL = re.compile(r"(?:[^\W\0-\x7f]|\w[!#$%&'’*=?^`{|}~])[A-Za-z0-9._+-]*@(?=[\w-]+\.\w)")


def rendered(recap: Recap, format: str, *, full: bool = False) -> str:
    """As one of text, md, html and discord. A file, in md or html, always has all of it."""
    if format == "html":
        from projections.recaps.page import html

        return html(recap)
    if format == "discord":
        return "\n\n".join(discord(recap, full=full)) + "\n"
    return markdown(recap) if format == "md" else text(recap, full=full)


def _joined(recap: Recap, render: Callable[[Block], str], *, full: bool) -> Iterator[str]:
    """Each block with the gap before it: the items of a list have none."""
    previous = None
    for block in blocks(recap, full=full):
        tight = previous == block.kind and block.kind in ("item", "link")
        yield ("" if previous is None else "\n" if tight else "\n\n") + render(block)
        previous = block.kind


def text(recap: Recap, *, full: bool = False) -> str:
    def fill(words: str, first: str = "", rest: str = "") -> str:
        lines = words.split("\n")
        return "\n".join(
            textwrap.fill(
                line, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
            )
            or first.rstrip()
            for line in lines
        )

    def render(block: Block) -> str:
        if block.grid:
            return "\n".join(fill(row, "- ", "  ") for row in in_a_row(block.grid))
        if block.kind == "heading":
            return f"{block.text}\n{'=-~'[block.level - 1] * min(_WIDTH, len(block.text))}"
        margins = {"quote": ("  | ", "  | "), "item": ("- ", "  "), "link": ("- ", "  ")}
        return (
            block.text if block.kind == "code" else fill(block.text, *margins.get(block.kind, ()))
        )

    return "".join(_joined(recap, render, full=full)) + "\n"


def _escaped(line: str) -> str:
    line = line.strip()

    def escape(found: re.Match[str]) -> str:
        if found[0] in ".)" and not found["dot"] and not line[: found.start()].isdecimal():
            return found[0]  # only a number that starts the line would make a list
        return f"\\{found[0]}"

    return _MARKUP.sub(escape, line)


def _quoted(words: str, escape: Callable[[str], str], line_end: str) -> str:
    return f"{line_end}\n".join(f"> {escape(line)}" for line in words.split("\n"))


def markdown_words(line: str) -> str:
    """One line of plain text, written so that Markdown shows it as it is."""
    line = _CUT_EMAIL.sub("\\g<0>\u2060", line)  # no link is better than one to a stranger
    # Obsidian opens a tag even after a backslash, so these two are written as entities.
    return _escaped(line).replace("\\<", "&lt;").replace("\\>", "&gt;")


def markdown(recap: Recap) -> str:
    escape = markdown_words

    def table(grid: Grid) -> str:
        rows = [[*map(escape, row)] for row in (grid.columns, *grid.rows)]
        rows.insert(1, ["---", *["---:"] * (len(grid.columns) - 1)])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def render(block: Block) -> str:
        if block.grid:
            return table(block.grid)
        if block.kind == "quote":
            return _quoted(block.text, escape, "  ")
        words, anchor = (
            escape(block.text),
            re.sub(r"[^\w\- ]", "", block.text.lower()).replace(" ", "-"),
        )
        return {
            "heading": f"{'#' * block.level} {words}",
            "aside": f"*{words}*",
            "item": f"- {words}",
            "link": f"- [{words}](#{anchor})",
            "code": f"`{block.text}`",
        }.get(block.kind, words)

    return "".join(_joined(recap, render, full=True)) + "\n"


def for_discord(line: str) -> str:
    return _escaped(line).replace("@", "@\u200b")  # with this, no mention works


def discord(recap: Recap, *, full: bool = False) -> list[str]:
    """Numbered messages, each short enough to post."""

    def render(block: Block) -> str:
        if block.grid:
            return "\n".join(f"- {for_discord(row)}" for row in in_a_row(block.grid))
        words = for_discord(block.text)
        return {
            "quote": _quoted(block.text, for_discord, ""),
            "heading": f"{'#' * block.level} {words}",
            "aside": f"*{words}*",
            "item": f"- {words}",
            "link": f"- {words}",
            "code": f"`{block.text}`",
        }.get(block.kind, words)

    return in_messages(recap, render, full=full)


def in_messages(recap: Recap, render: Callable[[Block], str], *, full: bool = False) -> list[str]:
    room, chunks = DISCORD_LIMIT - 20, [""]  # the rest is for the message's number
    for piece in (
        piece for block in _joined(recap, render, full=full) for piece in _pieces(block, room // 2)
    ):
        # A heading stays with what follows it.
        wanted = utf16_length(piece) + (300 if piece.lstrip().startswith("#") else 0)
        if chunks[-1] and utf16_length(chunks[-1]) + wanted > room:
            chunks.append("")
        chunks[-1] += piece
    return [f"({n}/{len(chunks)})\n{chunk.strip()}" for n, chunk in enumerate(chunks, 1)]


def utf16_length(words: str) -> int:
    """As Discord counts: in UTF-16 units."""
    return len(words.encode("utf-16-le")) // 2


def _pieces(block: str, most: int) -> Iterator[str]:
    """Cut at a line's end or a space where there is one, and never inside an escape."""
    while len(block) > most - 4:
        cut = (
            max(block.rfind("\n", 2, most - 4), 0)
            or max(block.rfind(" ", 4, most - 4), 0)
            or most - 4
        )
        cut = len(block[:cut].rstrip("\\@")) or cut - cut % 2
        quoted = block[:cut].rpartition("\n")[2].startswith(">") and block[cut] != "\n"
        yield block[:cut]
        block = "\n> " + _escaped_start(block[cut:].lstrip(" ")) if quoted else block[cut:]
    yield block


def _escaped_start(words: str) -> str:
    return f"\u200b{words}" if re.match(r"[-+\d]", words) else words
