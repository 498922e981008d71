"""The end of the log, for the Table screen. After plain play, only the new entries are told."""

from typing import NamedTuple

import projections
from journal import Campaign, Entry
from projections.logbook import UNSEEN, described, is_in_the_log, latest, log_entry
from projections.revisions import head_move_in
from service.pages import log
from service.pages.recent import Recent

_MOST_KEPT = 50  # rows for one seat


class _Told(NamedTuple):
    seq: int
    hash: str
    rows: list[log.LogRow]


_told = Recent[_Told](3000)  # by campaign, viewer and size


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
    if not head_move_in(last) and size <= _MOST_KEPT:
        _told.put(key, _Told(last.seq, last.hash, rows))
    return rows


def afresh(campaign: Campaign, size: int) -> list[log.LogRow]:
    entries = projections.log(campaign, last=latest(campaign, size))
    last = campaign.entry(len(campaign))
    # An undo or rewind is not on the live line, but the table should see why play went back.
    if head_move_in(last) and last.seq > entries[-1].seq:
        entries.append(log_entry(campaign, last))
    return log.rows(entries[::-1])


def _play_since(campaign: Campaign, known: _Told, length: int) -> list[Entry] | None:
    """None if anything else came, which may have changed what was told before."""
    if not 0 <= length - known.seq <= _MOST_KEPT or campaign.entry(known.seq).hash != known.hash:
        return None
    newer = [campaign.entry(seq) for seq in range(known.seq + 1, length + 1)]
    return newer if all(x.header.is_play and not x.header.amends for x in newer) else None
