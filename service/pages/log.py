"""Lines of the log, as every screen shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.lines import Line
from projections.logbook import LogEntry


class LogRow(NamedTuple):
    seq: int
    lines: list[Line]
    set_aside: bool
    heading: str | None = None
    time: str | None = None


def rows(entries: Iterable[LogEntry]) -> list[LogRow]:
    return [
        LogRow(entry.seq, [*entry.lines, *entry.details], bool(entry.parent) and not entry.live)
        for entry in entries
        if entry.lines
    ]


def by_whom(by: str, seat: str | None) -> str:
    if by == "gm":
        return "the GM" if seat in (None, "GM") else f"{seat}, as GM"
    return f"{seat} ({by})" if seat and seat != by else by
