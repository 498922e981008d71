"""The end of the log, as the Table shows it. After plain play, only the new entries are read."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec import structs

import projections
from journal import Campaign, Entry
from journal.rules.shared.events import (
    Added,
    Renamed,
    Revealed,
    RoundEnded,
    RoundOpened,
    SceneStarted,
)
from projections.logbook.entries import UNSEEN, described, latest, lines_in_the_log
from projections.logbook.revisions import head_move_in, in_a_line
from projections.wording.lines import Line, Names
from projections.wording.narration import narrate, only
from service.live.cache import SharedCache
from service.live.fragments import once
from service.screens import log

ROWS = 14
_MOST_NEW = 50  # entries
_LOOK_BACK = 200  # a crowd of foes may all have planned in secret since
_RECENT = 8
_OUTCOMES = 3


class Feed(NamedTuple):
    """Its lists are newest first."""

    seq: int
    receipt: str
    rows: list[log.LogRow]
    latest: Line | None  # for the strip
    outcomes: list[list[Line]]  # since the round opened, for the stage
    recent: list[Entry]  # the play that the viewer sees
    settled: list[int]  # the last two entries with an outcome


class _News(NamedTuple):
    """What one entry of play adds to a feed."""

    row: log.LogRow | None
    brief: Line | None
    outcome: list[Line]


_feeds = SharedCache[Feed](3000)  # by campaign and viewer


def feed(campaign: Campaign, names: Names) -> Feed:
    key = (campaign.id, campaign.viewer)
    known = _feeds.get(key)
    if known and known.receipt == campaign.receipt():
        return known
    if known and (newer := _play_since(campaign, known)):
        return _feeds.put(key, _extended(campaign, known, newer, names))
    found = afresh(campaign, names)
    return found if _going_back(campaign) else _feeds.put(key, found)


def afresh(campaign: Campaign, names: Names) -> Feed:
    last = campaign.header()
    line = islice(campaign.line(last.seq), _LOOK_BACK)
    played = list(islice((entry for entry in line if entry.events), _MOST_NEW))
    told = projections.log(campaign, last=latest(campaign, 4 * ROWS))
    entries = [campaign.entry(each.seq) for each in told]
    # An undo or rewind is not on the live line, but the table should see why play went back.
    if (back := _going_back(campaign)) and all(each.seq != back.seq for each in entries):
        entries.insert(sum(each.seq < back.seq for each in entries), back)
    entries.sort(key=_when_it_was_whole)
    kept = [short for entry in entries if (short := _lasting(entry))]
    rows = log.rows(list(described(campaign, kept, live=True))[::-1])[:ROWS]
    outcomes = _outcomes(((entry, _news(campaign.system, entry, names)) for entry in played), [])
    return Feed(
        last.seq,
        campaign.receipt(),
        rows,
        _latest(campaign),
        outcomes,
        played[:_RECENT],
        _settled(played),
    )


def _when_it_was_whole(entry: Entry) -> float:
    """An amendment is the news, and not the entries that it kept."""
    revision = None if entry.header.is_play else head_move_in(entry)
    return revision.end + 0.5 if revision and revision.amended else entry.seq


def _extended(campaign: Campaign, known: Feed, newer: list[Entry], names: Names) -> Feed:
    told = [(entry, _news(campaign.system, entry, names)) for entry in newer]
    rows = known.rows
    for _, news in told:
        if news.row and not (rows and news.row.lines == rows[0].lines == [UNSEEN]):
            rows = [news.row, *rows[: ROWS - 1]]
    told = [(entry, news) for entry, news in reversed(told) if entry.events]
    seen = [entry for entry, _ in told]
    return Feed(
        newer[-1].seq,
        campaign.receipt(),
        rows,
        next((news.brief for _, news in told if news.brief), known.latest),
        _outcomes(told, known.outcomes),
        [*seen, *known.recent][:_RECENT],
        [*_settled(seen), *known.settled][:2],
    )


def _news(system: str, entry: Entry, names: Names) -> _News:
    """Without its command, an entry is the same for most seats."""
    return once(_told, system, structs.replace(entry, command=None), names)


def _told(system: str, entry: Entry, names: Names) -> _News:
    short, outcome = _lasting(entry), []
    lines = lines_in_the_log(system, short, names) if short else []
    if not any(isinstance(event, Added | Revealed) for event in entry.events):
        parts = (only(entry, weight) for weight in ("effect", "outcome"))  # a group's count is none
        outcome = [line for part in parts if part.events for line in narrate(system, part, names)]
    row = log.LogRow(entry.seq, log.shortened(lines), set_aside=False) if lines else None
    return _News(row, _in_brief(system, entry, names), outcome)


def _settled(seen: list[Entry]) -> list[int]:
    first_played = (entry for entry in seen if not entry.header.amends)
    return [x.seq for x in first_played if any(v.weight == "outcome" for v in x.events)][:2]


def _lasting(entry: Entry) -> Entry | None:
    short = only(entry, "plain", "outcome", "effect")
    return short if short.events or not entry.events else None


def _outcomes(seen: Iterable[tuple[Entry, _News]], earlier: list[list[Line]]) -> list[list[Line]]:
    found: list[list[Line]] = []
    is_dealt = False
    for entry, news in seen:
        kinds = set(map(type, entry.events))
        found += [news.outcome] * bool(news.outcome)
        # A deal that came in one press with a round's end must not hide that end's death draws.
        opens = kinds & {RoundOpened, SceneStarted} and not entry.header.joined
        if opens or (is_dealt and RoundEnded in kinds) or len(found) == _OUTCOMES:
            return found
        is_dealt |= RoundOpened in kinds
    return [*found, *earlier][:_OUTCOMES]


def _latest(campaign: Campaign) -> Line | None:
    for entry in islice(campaign.entries(live=False, newest_first=True), _LOOK_BACK):
        if entry.header.amends or (entry.header.is_play and not campaign.is_live(entry.seq)):
            continue
        revision = head_move_in(entry)
        is_undo = revision and revision.move.how == "undo"
        if (
            revision
            and is_undo
            and (undone := in_a_line(campaign, campaign.entry(revision.move.left)))
        ):
            return Line(f"Taken back: {undone.text}", secret=undone.secret)
        if entry.events and (
            line := _in_brief(campaign.system, entry, Names.at(campaign, entry.seq))
        ):
            return line
    return None


def _in_brief(system: str, entry: Entry, names: Names) -> Line | None:
    """A phone shows only the first few words. So damage leads, and one's own discards come last."""
    effects, rest = only(entry, "effect"), only(entry, "outcome", "plain", "passing")
    lines = [
        line for part in (effects, rest) if part.events for line in narrate(system, part, names)
    ]
    lines = [line for line in lines if line.tone != "sums" and not line.item]
    lines.sort(key=lambda line: line.secret and not effects.events)
    text = " ".join(line.text for line in lines[:4])
    return Line(text, secret=any(line.secret for line in lines)) if lines else None


def _going_back(campaign: Campaign) -> Entry | None:
    """The latest entry of which the viewer sees anything, if it moved the head."""
    recent = islice(campaign.entries(live=False, newest_first=True), _LOOK_BACK)
    last = next((entry for entry in recent if entry.events), None)
    return last if last and head_move_in(last) else None


def _play_since(campaign: Campaign, known: Feed) -> list[Entry]:
    """Nothing if anything else came, which may have changed what was told before."""
    numbers = range(known.seq + 1, len(campaign) + 1)
    if not 0 < len(numbers) <= _MOST_NEW or campaign.receipt(known.seq) != known.receipt:
        return []
    newer = list(map(campaign.entry, numbers))
    renames = any(isinstance(v, Renamed | Revealed) for each in newer for v in each.events)
    is_plain = all(each.header.is_play and not each.header.amends for each in newer)
    return newer if is_plain and not renames else []
