"""`journal play`: the line editor, with the table always in view above it."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import typer
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from cli import output
from cli.context import Context
from cli.interpreter import Interpreter
from cli.words import LONGEST_COMMAND, text_of
from journal import Unusable
from journal.text import printable, quoted
from projections.sheets.summaries import waiting
from projections.wording.lines import Line

_POLL = 0.25
_MENU_ROWS = 6  # kept free under the line, so that the menu does not cover the hands
# The word at the cursor, which may be a name in quotation marks that are still open.
_WORD = re.compile(r"""(?:[^\s;"]|"[^"]*(?:"|$))*""")
_STYLES = {"bad": "ansired", "notice": "ansiyellow", "heading": "bold", "sums": "ansibrightblack"}


def _fitted(lines: list[Line], rows: int) -> list[Line]:
    """As many lines as the rows hold once wrapped. The announcement is the last to be left out."""
    heights = [len(list(output.wrapped(line.text))) for line in lines]
    if sum(heights) <= rows:
        return lines
    kept, rows = set(), rows - 1
    for n in sorted(range(len(lines)), key=lambda n: lines[n].tone != "notice"):
        rows -= heights[n]
        if rows < 0:
            break
        kept.add(n)
    more = Line(f"… and {len(lines) - len(kept)} more: see `status`", "sums")
    return [*(lines[n] for n in sorted(kept)), more]


class Prompt(Completer):
    """The line editor. The `Interpreter` acts on what is typed."""

    def __init__(self, context: Context) -> None:
        self._interpreter = Interpreter(context)

    def run(self) -> None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            for raw in sys.stdin.buffer:
                try:
                    line = text_of(raw, "That line")
                except Unusable:
                    output.say(Line("That line is not text, so it did nothing.", "notice"))
                    continue
                if not self._interpreter.handle_line(line):
                    break
                output.say(waiting(self._interpreter.status))
            return
        output.say(
            Line(
                f"{self._interpreter.campaign.name}: `help` shows the shorthand, Ctrl-D leaves.",
                "sums",
            )
        )
        session: PromptSession[str] = PromptSession(
            self._table,
            history=self._history(),
            completer=self,
            complete_while_typing=False,
            erase_when_done=True,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=_MENU_ROWS,
        )
        while True:
            try:
                line = session.prompt(pre_run=self._listen)
                output.say(Line(f"> {line[:LONGEST_COMMAND]}", "heading"))
                if not self._interpreter.handle_line(line):
                    return
            except KeyboardInterrupt:
                dropped = session.default_buffer.text.strip()
                if dropped and [dropped] != session.history.get_strings()[-1:]:
                    session.history.append_string(dropped)
            except EOFError:
                return

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor
        typed = next(word[0] for word in _WORD.finditer(text) if word.end() == len(text))
        for word in self._interpreter.completions(
            text[: len(text) - len(typed)], typed.replace('"', "")
        ):
            sigil = word[0] if word[0] in "@+/" else ""
            gap = "" if word.endswith(("=", "/")) else " "
            yield Completion(
                sigil + quoted(word[len(sigil) :]) + gap, -len(typed), display=printable(word)
            )

    def _table(self) -> StyleAndTextTuples:
        status, size = self._interpreter.status, get_app().output.get_size()
        place = f"round {status.round}" if status.in_round else "between rounds"
        lines: list[Line] = self._interpreter.shorthand.glance(status)
        lines = _fitted(lines, max(3, size.rows - 8))
        rule = f"── {status.scene_title or status.campaign}, {place} ".ljust(size.columns - 1, "─")
        lines = [Line(rule, "sums"), *lines, Line(waiting(status), "heading")]
        return [
            *(
                (_STYLES.get(line.tone, ""), f"{piece}\n")
                for line in lines
                for piece in output.wrapped(line.text)
            ),
            ("bold", "> "),
        ]

    def _listen(self) -> None:
        async def for_news() -> None:
            while True:
                await asyncio.sleep(_POLL)
                if self._interpreter.has_news():
                    await run_in_terminal(self._interpreter.catch_up)

        get_app().create_background_task(for_news())

    def _history(self) -> History:
        """Kept for each campaign and viewer apart, since a line may name secret cards."""
        campaign = self._interpreter.campaign
        whose = "gm" if campaign.viewer.gm else "-".join(campaign.viewer.characters) or "table"
        with suppress(OSError):
            folder = Path(typer.get_app_dir("ttrpg-journal"))
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = folder / f"{campaign.id}-{whose}.history"
            path.touch(mode=0o600)
            return FileHistory(path)
        return InMemoryHistory()
