"""Lines of the log, as every screen shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.logbook.entries import LogEntry, folded
from projections.wording.lines import Line

_MOST_LINES = 24


class LogRow(NamedTuple):
    seq: int
    lines: list[Line]
    set_aside: bool
    heading: str | None = None
    time: str | None = None


def rows(entries: Iterable[LogEntry]) -> list[LogRow]:
    return [
        LogRow(
            entry.seq,
            shortened([*entry.lines, *entry.details]),
            bool(entry.parent) and not entry.live,
        )
        for entry in folded(entries)
        if entry.lines
    ]


def shortened(lines: list[Line]) -> list[Line]:
    """In a crowd, a deal has a line for each. How it starts and ends says most."""
    half = _MOST_LINES // 2
    if len(lines) <= _MOST_LINES + 1:
        return lines
    gap = Line(f"… {len(lines) - _MOST_LINES} more lines. Open the entry to read them.", "sums")
    return [*lines[:half], gap, *lines[-half:]]


def by_whom(by: str, seat: str | None) -> str:
    if by == "gm":
        return "the GM" if seat in (None, "GM") else f"{seat}, as GM"
    return f"{seat} ({by})" if seat and seat != by else by
