"""A recap as a flat run of blocks, for the formats that are plain text."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from projections.recaps.model import Grid, Recap


class Block(NamedTuple):
    kind: Literal["heading", "aside", "paragraph", "quote", "item", "link", "grid", "code"]
    text: str = ""
    level: int = 0
    grid: Grid | None = None


def blocks(recap: Recap, *, full: bool = True) -> Iterator[Block]:
    """Unless `full`, one line stands for the figures and the record."""
    several = len(recap.chapters) > 1
    yield Block("heading", recap.campaign, 1)
    yield Block("aside", recap.title if several else f"{recap.title} · {recap.chapters[0].date}")
    if recap.audience:
        yield Block("aside", recap.audience)
    if several:
        yield Block("heading", "Contents", 2)
        yield from (Block("link", chapter.heading) for chapter in recap.chapters)
    for chapter in recap.chapters:
        if several:
            yield from (Block("heading", chapter.heading, 2), Block("aside", chapter.date))
        yield from (
            Block("paragraph", each) for each in (chapter.summary or "").split("\n") if each.strip()
        )
        for scene in chapter.scenes:
            if scene.title:
                yield Block("heading", scene.title, 2 + several)
            for passage in scene.passages:
                label = f"{passage.label}: " if passage.label else ""
                yield Block(
                    "paragraph" if passage.kind == "story" else "quote", label + passage.text
                )
    if recap.standing:
        yield Block("heading", "Where we stand", 2)
        yield from (Block("item", text) for text in recap.standing)
    if recap.threads:
        yield Block("heading", "Open threads", 2)
        yield from (Block("item", text) for text in recap.threads)
    if recap.edited:
        yield Block("aside", recap.edited_note)
    if not full:
        yield from (Block("aside", f"{recap.in_brief} The receipt:"), Block("code", recap.receipt))
        return
    if recap.figures.rows:
        yield from (Block("heading", recap.figures_heading, 2), Block("grid", grid=recap.figures))
        if recap.figures.footnote:
            yield Block("aside", recap.figures.footnote)
    yield Block("heading", "The record", 2)
    yield from (Block("item", text) for text in recap.record)
    if not recap.record:
        yield Block("paragraph", recap.nothing_on_record)
    yield from (Block("aside", recap.receipt_note), Block("code", recap.receipt))


def in_a_row(grid: Grid) -> Iterator[str]:
    """A table's rows as sentences, where there are no tables."""
    for name, *cells in grid.rows:
        told = (
            f"{column.lower()} {cell}"
            for column, cell in zip(grid.columns[1:], cells, strict=True)
            if cell != "-"
        )
        yield f"{name}: {', '.join(told)}"
