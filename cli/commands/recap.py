"""Recaps, and questions to the read model."""

import csv
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import typer

from cli import output
from cli.arguments import Output, argument, option, positive
from cli.context import context_of
from cli.verb import Verbs
from journal.text import counted, printable
from projections.wording.lines import Line

if TYPE_CHECKING:
    from projections.recaps.model import Previously, Recap

verbs = Verbs("Afterwards", "afterwards")

Format = Literal["text", "md", "html", "discord"]
_BY_SUFFIX: dict[str, Format] = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html"}
_SHOWN = 1000  # rows of a query on a terminal


@verbs.runs("recap")
def recap(
    ctx: typer.Context,
    session: Annotated[
        int | None, option("--session", "S", "One session; else the latest.")
    ] = None,
    since: Annotated[int | None, option("--since", "S", "From this session on.")] = None,
    all: Annotated[bool, option("--all", None, "The whole chronicle, with its contents.")] = False,
    format: Annotated[
        Format | None,
        option("--format", "text|md|html|discord", "Else by the file's ending, or text."),
    ] = None,
    file: Output = None,
    secrets: Annotated[
        bool, option("--secrets", None, "With all that only the GM may see.")
    ] = False,
    public: Annotated[
        bool, option("--public", None, "Only what the whole table saw, whoever asks.")
    ] = False,
    full: Annotated[bool, option("--full", None, "With the figures, luck and record.")] = False,
) -> None:
    """Tell the evening's story. It is safe to hand to players unless --secrets."""
    from projections.recaps import formats
    from projections.recaps.compose import recap
    from projections.recaps.readers import view_for

    context = context_of(ctx)
    first, later = positive(session, "--session"), positive(since, "--since")
    story = recap(
        context.campaign, session=first, since=later, all=all, secrets=secrets, public=public
    )
    format = format or _BY_SUFFIX.get(file.suffix.lower() if file else "", "text")
    if context.options.json:
        document = formats.discord(story, full=full) if format == "discord" else story
        text = msgspec.json.encode(document).decode() + "\n"
    elif format == "text" and file is None:
        show_recap(story, full=full)
        return
    else:
        text = formats.rendered(story, format, full=full)
    if file is None or str(file) == "-":
        sys.stdout.write(text)
    else:
        reader = view_for(context.campaign, secrets=secrets, public=public).viewer
        output.write_file(file, [text.encode()], private=reader.gm or bool(reader.characters))
        context.answer({"file": str(file)}, lambda: output.say(f"Wrote the recap to {file}."))


@verbs.runs("previously")
def previously(
    ctx: typer.Context,
    since: Annotated[
        int | None, option("--since", "S", "From this session on; else the last one.")
    ] = None,
    format: Annotated[
        Literal["text", "discord"], option("--format", "text|discord", "Else text.")
    ] = "text",
    secrets: Annotated[bool, option("--secrets", None, "The GM's preparation sheet.")] = False,
) -> None:
    """Say where we left off, in one message. It is safe to post unless --secrets."""
    from projections.recaps.previously import previously

    context = context_of(ctx)
    told = previously(context.campaign, since=positive(since, "--since"), secrets=secrets)
    if context.options.json:
        output.json(told)
    elif format == "text":
        show_previously(told)
    else:
        sys.stdout.write(told.discord + "\n")


def show_previously(told: "Previously") -> None:
    if not sys.stdout.isatty():
        sys.stdout.write(told.text + "\n")
        return
    output.say(Line(told.title, "heading"))
    if told.audience:
        output.say(Line(told.audience, "notice"))
    for section in told.sections:
        output.say("")
        if section.heading:
            output.say(Line(section.heading, "heading"))
        for line in section.lines:
            output.say(line, margin="• ")


def show_recap(recap: "Recap", *, full: bool = False) -> None:
    from projections.recaps import formats, outline

    if not sys.stdout.isatty():
        sys.stdout.write(formats.text(recap, full=full))
        return
    previous = None
    for block in outline.blocks(recap, full=full):
        if previous and previous != "heading" and not (previous == block.kind in ("item", "link")):
            output.say("")
        if block.grid:
            output.grid(block.grid.columns, block.grid.rows)
        elif block.kind == "code":
            print(block.text)
        elif block.kind == "quote":
            output.say(Line(block.text, "story"), margin="  │ ", hanging="  │ ")
        elif block.kind in ("item", "link"):
            output.say(block.text, margin="• ")
        else:
            heading = block.kind == "heading"
            output.say(
                Line(
                    block.text,
                    "heading" if heading else "sums" if block.kind == "aside" else "plain",
                )
            )
        previous = block.kind


@verbs.runs("search")
def search(
    ctx: typer.Context,
    text: Annotated[
        list[str], argument("TEXT", "Words that must all be there; word* is a prefix.")
    ],
    all: Annotated[bool, option("--all", None, "Also in play that was set aside.")] = False,
    limit: Annotated[int, option("--limit", "N", "At most this many; else 30.")] = 30,
) -> None:
    """Find words in the pages, the threads, the notes and the narration."""
    from projections.readmodel.searching import search

    context = context_of(ctx)
    hits = search(
        context.caught_up(),
        context.campaign,
        " ".join(text),
        all=all,
        limit=positive(limit, "--limit") or 1,
    )
    rows = [
        (
            str(hit.seq),
            str(hit.session),
            f"Page: {hit.page}" if hit.page else hit.scene or "",
            "" if hit.live else "set aside",
            hit.text,
        )
        for hit in hits
    ]
    columns = ("Entry", "Session", "Where", "", "")
    context.answer(
        hits, lambda: output.grid(columns, rows) if rows else output.say("Nothing found.")
    )


@verbs.runs("sql")
def sql(
    ctx: typer.Context,
    query: Annotated[str, argument("QUERY", "One SELECT. docs/queries.md has the tables.")],
    as_csv: Annotated[bool, option("--csv", None, "Print CSV.")] = False,
) -> None:
    """Query the campaign's tables, as the GM."""
    from projections.readmodel.queries import sql

    context = context_of(ctx)
    columns, rows = sql(context.caught_up(), context.campaign, query)
    if context.options.json:
        output.json([dict(zip(columns, row, strict=True)) for row in rows])
    elif as_csv:
        sheet = io.StringIO()
        csv.writer(sheet, lineterminator="\n").writerows(
            map(_inert, row) for row in (columns, *rows)
        )
        sys.stdout.write(sheet.getvalue())
    else:
        cells = (["" if cell is None else str(cell) for cell in row] for row in rows[:_SHOWN])
        output.grid(columns, cells, keep_empty=True)
        more = (
            f"; the first {_SHOWN:,} are shown, and --csv prints them all" if rows[_SHOWN:] else ""
        )
        output.say(Line(f"{counted(len(rows), 'row')}{more}.", "sums"))


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    if not isinstance(cell, str):
        return cell
    return "'" * (cell.lstrip()[:1] in tuple("=+-@＝＋－＠") or cell[:1] == "\t") + printable(cell)


@verbs.runs("tables")
def tables(
    ctx: typer.Context, file: Annotated[Path, argument("FILE", "Where to write it.")]
) -> None:
    """Write the campaign's tables as a plain SQLite file, for Datasette and the like."""
    from projections.readmodel.queries import write_tables

    context = context_of(ctx)
    write_tables(context.caught_up(), context.campaign, file)
    story = f"Wrote the tables to {file}. They hold the GM's secrets."
    context.answer({"file": str(file)}, lambda: output.say(story))
