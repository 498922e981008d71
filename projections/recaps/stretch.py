"""The entries of the sessions that a recap tells, each read once."""

from typing import NamedTuple

from journal import Campaign, Entry, NotFound
from journal.log.entries import Header
from journal.log.history import filed_session
from projections.recaps.closing_words import with_closing_words


class Stretch(NamedTuple):
    sessions: dict[int, list[Entry]]  # live play and asides
    recorded: list[Entry]  # everything, also what was set aside
    later: list[Entry]  # the next session: a slip is often noticed once the evening is over
    last_play: int


def stretch_of(view: Campaign, numbers: range) -> Stretch:
    first, last = numbers[0], numbers[-1]
    live = view.session_entries(first, last)
    known = {entry.seq: entry for entry in live}
    recorded = view.session_entries(first, live=False)
    if first != last:
        end = view.session_entries(last, live=False)[-1].seq
        recorded = [known.get(n) or view.entry(n) for n in range(recorded[0].seq, end + 1)]

    def header(seq: int) -> Header:
        return (known.get(seq) or view.entry(seq)).header

    sessions: dict[int, list[Entry]] = {number: [] for number in numbers}
    for entry in live:
        sessions[first if first == last else filed_session(header, entry.header)].append(entry)
    later = _session_after(view, last)
    sessions = with_closing_words(view, sessions | {last + 1: later})
    told = {entry.seq for entry in sessions[last]}
    later = [entry for entry in later if entry.seq not in told]
    return Stretch(sessions, recorded, later, _last_play(view, last))


def _session_after(view: Campaign, number: int) -> list[Entry]:
    try:
        return view.session_entries(number + 1)
    except NotFound:
        return []


def _last_play(view: Campaign, last: int) -> int:
    spans = (view.session_range(number) for number in range(last, 0, -1))
    return next((span[-1] for span in spans if span), 1)
