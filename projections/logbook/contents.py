"""A campaign's table of contents, and a page of its log from any point, at any length."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from journal import Campaign, Entry
from journal.log import history
from journal.meta.events import HeadMoved
from journal.rules.shared.events import SceneStarted
from projections.logbook.entries import LogEntry, concerns, described, is_in_the_log
from projections.logbook.positions import Position, position_of
from projections.logbook.revisions import head_move_in, revisions

_STRETCH = 250  # entry numbers read at a time
_FARTHEST = 10_000  # that one page looks through, when few entries pass its filter


class Scene(NamedTuple):
    number: int
    title: str | None
    first: int  # its first entry in this session
    rounds: int  # opened by the end of this session


class Page(NamedTuple):
    entries: list[LogEntry]
    earlier: int | None  # where the page before it ends, if there is one
    later: int | None  # where the page after it starts


class Version(NamedTuple):
    """A line of play that was left."""

    head: int
    left_at: Entry
    move: HeadMoved
    position: Position


def scenes_of(campaign: Campaign, session: int) -> list[Scene]:
    span, found = campaign.session_range(session), []
    end = span.stop - 1
    while end in span and (header := campaign.header(end)).scene:
        opening = campaign.entry(header.scene)
        started = next(event for event in opening.events if isinstance(event, SceneStarted))
        found.append(
            Scene(started.number, started.title, max(opening.seq, span.start), header.round)
        )
        end = opening.header.parent
    return found[::-1]


def page(
    campaign: Campaign, size: int, *, start: int | None, end: int | None, who: str | None
) -> Page:
    """The live line from `start` on, or up to `end`, or else its latest; with `who`, their part."""
    length = len(campaign)
    if start is None:
        last = min(end or length, length)
        first = max(1, last - _FARTHEST)
        read = campaign.entries(within=range(first, last + 1), newest_first=True)
    else:
        first, last = start, min(length, start + _FARTHEST)
        read = _forwards(campaign, first, last)
    wanted = (
        entry for entry in read if is_in_the_log(entry) and (who is None or concerns(entry, who))
    )
    found = list(islice(wanted, size + 1))
    if len(found) > size:
        beyond = found.pop().seq
        first, last = (beyond + 1, last) if start is None else (first, beyond - 1)
    shown = {
        entry.seq: entry
        for entry in (*found, *(revisions(campaign, first, last) if who is None else ()))
    }
    return Page(
        list(described(campaign, [shown[seq] for seq in sorted(shown)], live=True)),
        first - 1 or None,
        last + 1 if last < length else None,
    )


def _forwards(campaign: Campaign, first: int, last: int) -> Iterator[Entry]:
    for start in range(first, last + 1, _STRETCH):
        yield from campaign.entries(within=range(start, min(start + _STRETCH, last + 1)))


def versions(campaign: Campaign, before: int | None = None) -> Iterator[Version]:
    """The lines that were left and have not been returned to, the latest first."""
    seen = set()
    for stop in range(before or len(campaign) + 1, 1, -_FARTHEST):
        moves = campaign.events(
            "head.moved", live=False, after=max(0, stop - _FARTHEST - 1), before=stop
        )
        for seq, _ in reversed(list(moves)):
            move = _move_at(campaign, seq)
            if move.set_aside and move.left not in seen and not campaign.is_live(move.left):
                seen.add(move.left)
                yield Version(
                    move.left, campaign.entry(seq), move, position_of(campaign, move.left)
                )


def set_aside_by(campaign: Campaign, seq: int) -> tuple[int, HeadMoved] | None:
    """The latest move of the head that took an entry of play off the live line."""
    for number, _ in reversed(list(campaign.events("head.moved", live=False, after=seq))):
        move = _move_at(campaign, number)
        if move.left >= seq and any(e.seq == seq for e in campaign.line(move.left, off=move.head)):
            return number, move
    return None


def _move_at(campaign: Campaign, seq: int) -> HeadMoved:
    revision = head_move_in(campaign.entry(seq))
    assert revision is not None
    return revision.move


def next_on_line(campaign: Campaign, seq: int, head: int) -> int | None:
    """The first entry that the viewer sees anything of, after one on the line to `head`."""
    header = campaign.header
    end = header(head)
    for depth in range(header(seq).depth + 1, end.depth + 1):
        if campaign.entry(found := history.ancestor(header, end, depth).seq).events:
            return found
    return None
