"""The end of the log, for the Table screen. After plain play, only the new entries are told."""

from itertools import islice
from typing import NamedTuple

import projections
from journal import Campaign, Entry
from projections.logbook.entries import UNSEEN, described, is_in_the_log, latest, log_entry
from projections.logbook.revisions import head_move_in
from service.live.cache import SharedCache
from service.screens import log

_MOST_KEPT = 50  # rows for one seat
_LOOK_BACK = 200  # a crowd of foes may all have planned in secret since


class _Told(NamedTuple):
    seq: int
    hash: str
    rows: list[log.LogRow]


_told = SharedCache[_Told](3000)  # by campaign, viewer and size


def latest_rows(campaign: Campaign, size: int) -> list[log.LogRow]:
    """Newest first."""
    last, key = campaign.entry(len(campaign)), (campaign.id, campaign.viewer, size)
    known = _told.get(key)
    newer = _play_since(campaign, known, last.seq) if known else None
    if known is None or newer is None:
        rows = afresh(campaign, size)
    else:
        told = described(campaign, list(filter(is_in_the_log, newer)), live=True)
        rows = log.rows(list(told)[::-1])
        if rows and known.rows and rows[-1].lines == known.rows[0].lines == [UNSEEN]:
            rows.pop()
        rows += known.rows
    del rows[size:]
    if size <= _MOST_KEPT and (newer is not None or not _going_back(campaign)):
        _told.put(key, _Told(last.seq, last.hash, rows))
    return rows


def afresh(campaign: Campaign, size: int) -> list[log.LogRow]:
    entries = projections.log(campaign, last=latest(campaign, size))
    # An undo or rewind is not on the live line, but the table should see why play went back.
    if (back := _going_back(campaign)) and all(each.seq != back.seq for each in entries):
        entries.insert(sum(each.seq < back.seq for each in entries), log_entry(campaign, back))
    return log.rows(entries[::-1])


def _going_back(campaign: Campaign) -> Entry | None:
    """The latest entry of which the viewer sees anything, if it moved the head."""
    recent = islice(campaign.entries(live=False, newest_first=True), _LOOK_BACK)
    last = next((entry for entry in recent if entry.events), None)
    return last if last and head_move_in(last) else None


def _play_since(campaign: Campaign, known: _Told, length: int) -> list[Entry] | None:
    """None if anything else came, which may have changed what was told before."""
    if not 0 <= length - known.seq <= _MOST_KEPT or campaign.entry(known.seq).hash != known.hash:
        return None
    newer = [campaign.entry(seq) for seq in range(known.seq + 1, length + 1)]
    return newer if all(x.header.is_play and not x.header.amends for x in newer) else None
