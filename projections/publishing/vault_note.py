"""One file of a vault, built up block by block."""

import json
import re
from collections.abc import Iterator

from journal.meta.notebook.index import Page
from projections.notebook.pages import Seen
from projections.notebook.threads import Thread
from projections.publishing.edition import Run
from projections.publishing.layout import Layout, address
from projections.publishing.vault_text import Own, cell, line, lines
from projections.recaps.model import Grid
from projections.recaps.outline import Block

SECRET = " *(secret)*"

# Nothing can be escaped between [[ and ]], so words with one of these get a Markdown link.
_UNFIT = re.compile(r"[\\`*_\[\]<>#|~$^%={}\x00-\x1f]|:\S|&#?\w+;")


def name_of(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".md")


class Note:
    def __init__(self, vault: Layout, path: str, title: str) -> None:
        self._vault, self._edition, self._path = vault, vault.edition, path
        self._parts, self._in_a_list = [f"# {line([title])}"], False
        self.add(self._edition.warning and f"> [!warning] {self._edition.warning}")

    def text(self, **properties: str | list[str] | None) -> str:
        """JSON is YAML too. Its escapes keep a plug-in from reading a value as markup."""
        values = ((k, json.dumps(v, ensure_ascii=False)) for k, v in properties.items() if v)
        front = "".join(f"{key}: {value}\n" for key, value in values)
        front = re.sub("[<>`$%]", lambda sign: f"\\u{ord(sign[0]):04x}", front)
        return (front and f"---\n{front}---\n\n") + "".join(self._parts) + "\n"

    # Links

    def link(self, path: str, shown: str) -> Own:
        name = name_of(path)
        if _UNFIT.search(shown):
            return Own(f"[{line([shown])}]({address(path, self._path)})")
        return Own(f"[[{name}]]" if shown == name else f"[[{name}|{shown}]]")

    def page(self, page: Page) -> Own:
        return self.link(self._vault.pages[page], page.title)

    def session(self, number: int) -> Own:
        return self.link(self._vault.sessions[number], f"Session {number}")

    def place(self, where: Seen | Run) -> list[str]:
        return [self.session(where.session), f", {where.scene}" if where.scene else ""]

    def words(self, text: str) -> Iterator[str]:
        """With a link for each mention of another page."""
        for piece in self._edition.pieces(text):
            path = self._vault.pages[piece.page] if piece.page else self._path
            yield piece.text if path == self._path else self.link(path, piece.text)

    # Blocks

    def add(self, *blocks: str | None) -> None:
        for block in filter(None, blocks):
            self._parts += ["\n\n", block]
            self._in_a_list = False

    def item(self, text: str) -> None:
        self._parts += ["\n- " if self._in_a_list else "\n\n- ", text]
        self._in_a_list = True

    def threads(self, heading: str, threads: list[Thread]) -> None:
        self.add(f"## {heading}" if threads else None)
        for thread in threads:
            rows = [lines(thread.text, self.words, "  ") + SECRET * thread.secret]
            if thread.outcome:
                rows.append(f"**How it ended:** {lines(thread.outcome, self.words, '  ')}")
            closed = self._edition.closed_in(thread)
            when: list[str] = ["Opened in ", self.session(thread.session)]
            when += [", closed in ", self.session(closed)] if closed else []
            when += self.words(f" · about {', '.join(thread.about)}" if thread.about else "")
            self.item("  \n  ".join([*rows, line(when)]))

    def block(self, block: Block) -> None:
        """A block of a recap."""
        if block.grid:
            self.add(self._table(block.grid))
        elif block.kind == "quote":
            self.add(f"> {lines(block.text, self.words, '> ')}")
        elif block.kind == "item":
            self.item(lines(block.text, self.words, "  "))
        elif block.kind == "code":
            self.add(f"`{block.text}`")
        else:
            words = line(self.words(block.text))
            forms = {"heading": f"{'#' * block.level} {words}", "aside": f"*{words}*"}
            self.add(forms.get(block.kind, words))

    def _table(self, grid: Grid) -> str:
        rows = [
            [line([column]) for column in grid.columns],
            ["---", *["---:"] * (len(grid.columns) - 1)],
            *(
                [cell(self.words(who)), *(line([each]) for each in cells)]
                for who, *cells in grid.rows
            ),
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
