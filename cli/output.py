"""The terminal. Users' text is always text here, never markup, and rich loads only if needed."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from journal import JournalError, Status, StorageError, Unusable
from journal.database_file import application_id
from journal.files import replacing
from journal.text import listed, printable
from projections.wording.lines import Line

if TYPE_CHECKING:
    from rich.console import Console

STYLES = {
    "plain": "",
    "heading": "bold",
    "story": "italic",
    "good": "green",
    "bad": "red",
    "sums": "dim",
    "notice": "yellow",
}
# A database URL that was given where a file belongs is echoed as a path, password and all.
_PASSWORD = re.compile(r"(:/{1,2}[^\s:/@]*:)\S{1,500}(?=@)")
_WORD = re.compile(r" *(?:`[^`]*`|[^ ])+")

Cell = str | Line


@cache
def console() -> "Console":
    from rich.console import Console

    width = None if sys.stdout.isatty() or "COLUMNS" in os.environ else 80
    return Console(markup=False, emoji=False, highlight=False, width=width)


def say(*lines: Cell, margin: str = "", hanging: str | None = None) -> None:
    """Print lines, wrapped on a terminal. `margin` goes before the first, `hanging` the rest."""
    hanging = " " * len(margin) if hanging is None else hanging
    for line in lines:
        line = Line(line) if isinstance(line, str) else line
        for piece in wrapped("  " * line.item + line.text, len(hanging)):
            style = STYLES[line.tone] or ("cyan" if line.secret else "")
            if sys.stdout.isatty():
                from rich.text import Text

                console().print(Text.assemble((margin, "dim"), (piece, style)), soft_wrap=True)
            else:
                sys.stdout.write(f"{margin}{piece}".rstrip() + "\n")
            margin = hanging


def wrapped(text: str, margin: int = 0) -> Iterator[str]:
    for paragraph in printable(text).split("\n"):
        if not sys.stdout.isatty() or not paragraph.strip():
            yield paragraph
            continue
        from rich.text import Text

        words = paragraph.lstrip(" ")
        indent = paragraph[: len(paragraph) - len(words)][:8]
        width = max(20, console().width - margin - len(indent))
        yield from (indent + piece.plain.rstrip() for piece in Text(words).wrap(console(), width))


def grid(
    columns: Sequence[str], rows: Iterable[Sequence[Cell]], *, keep_empty: bool = False
) -> None:
    """Cells wrap and are never cut. A column with nothing in it is left out."""
    from rich.table import Table
    from rich.text import Text

    cells = [[Line(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    used = [n for n in range(len(columns)) if keep_empty or any(row[n].text for row in cells)]
    layout = Table(box=None, pad_edge=False, header_style="bold dim", show_header=any(columns))
    for n in used:
        layout.add_column(Text(printable(columns[n])), overflow="fold")
    for row in cells:
        layout.add_row(*(Text(printable(row[n].text), STYLES[row[n].tone]) for n in used))
    if used and console().legacy_windows:
        console().print(layout)  # captured, its colours would be escape codes, which print as text
    elif used:
        with console().capture() as captured:
            console().print(layout)
        sys.stdout.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())


def off_stage(status: Status) -> list[Line]:
    away = [
        member.name + (" (hidden)" if member.hidden else "")
        for member in status.roster
        if not member.present and not member.retired and member.kind != "task"
    ]
    return [Line(f"Off stage: {listed(away, most=8)}.", "sums")] if away else []


def json(document: Any) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(msgspec.json.encode(document) + b"\n")


def warn(text: str) -> None:
    sys.stdout.flush()
    lines = printable(_PASSWORD.sub(r"\1…", text)).split("\n")
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns
        lines = [piece for line in lines for piece in _broken(line, width)]
    print("\n".join(lines), file=sys.stderr)


def _broken(line: str, width: int) -> Iterator[str]:
    """Between words, and never inside a `command`, which may be copied."""
    piece = ""
    for word in _WORD.findall(line):
        if piece and len(piece + word) > width:
            yield piece
            piece, word = "", word.lstrip(" ")
        piece += word
    yield piece


def complain(error: JournalError) -> None:
    warn(str(error))


@contextmanager
def progress(label: str, every: int = 100) -> Iterator[Callable[[int, int | None], None] | None]:
    """A bar on standard error, where there is someone to watch it."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)

        def advance(done: int, total: int | None) -> None:
            if done % every == 0:
                bar.update(task, completed=done, total=total)

        yield advance


def write_file(path: Path, chunks: Iterable[bytes], *, private: bool = True) -> None:
    """Replace a file only once the new one is whole, and never replace a database."""
    try:
        if path.is_dir() or not path.parent.is_dir():
            raise Unusable(f"{path} cannot be written.", hint="name a file in a folder that exists")
        if application_id(path) is not None:
            raise Unusable(
                f"{path} is a database, and was left as it is.", hint="choose a new name"
            )
        is_pipe_or_device = path.exists() and not path.is_file()
        whole = replacing(path, follow_link=True, private=private)
        with nullcontext(path) if is_pipe_or_device else whole as draft, draft.open("wb") as file:
            file.writelines(chunks)
    except OSError as error:
        raise StorageError(
            f"{path} could not be written: {error.strerror}.",
            hint="choose a place that has room, and that you may write to",
        ) from None
