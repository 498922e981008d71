"""The moments of the latest sessions, at a cost that is the same in a campaign of any length."""

import heapq
from itertools import islice, takewhile
from typing import NamedTuple

from journal import Campaign, Entry, NotFound
from journal.meta.events import TOLD_ASIDES
from journal.rules.shared.events import RoundOpened
from journal.text import counted
from projections.logbook.positions import filed_session, first_form
from projections.recaps.closing_words import with_closing_words
from projections.recaps.model import Passage
from projections.recaps.telling.beats import Beat, Wordings
from projections.recaps.telling.corrections import Corrections
from projections.recaps.telling.edits import Edits
from projections.recaps.telling.naming import Naming
from projections.recaps.telling.notes import Notes
from projections.recaps.telling.scenes import Run, runs
from projections.systems import projections_of

_MOST_SESSIONS = 12
_MOST_PLAY = 1500  # entries, from the end of each session
_MOST_ASIDES = 150  # for each session
_A_START = 3  # moments; a session with fewer, and no round, has hardly begun


class Evening(NamedTuple):
    number: int
    runs: list[Run]
    voice: Wordings
    summary: str | None

    @property
    def moments(self) -> list[Beat | Passage]:
        return [moment for run in self.runs for moment in run.moments]

    @property
    def has_begun(self) -> bool:
        events = (event for run in self.runs for entry in run.entries for event in entry.events)
        return len(self.moments) >= _A_START or any(isinstance(v, RoundOpened) for v in events)


def recent(view: Campaign, since: int | None) -> list[Evening]:
    """By default the latest session that has really begun, with what little has followed it."""
    last = view.header()
    earliest = max(1, last.session + 1 - _MOST_SESSIONS)
    if since is not None:
        if not 1 <= since <= last.session:
            raise NotFound(
                f"There is no session {since}: the campaign has had "
                f"{counted(last.session, 'session')}.",
                hint="sessions count from 1",
            )
        return evenings_of(view, range(max(since, earliest), last.session + 1))
    found: list[Evening] = []
    for number in range(last.session, earliest - 1, -1):
        found[:0] = evenings_of(view, range(number, number + 1))
        is_over = number < last.session or not last.running
        if found[0].has_begun or (is_over and (found[0].moments or found[0].summary)):
            break
    return found


def evenings_of(view: Campaign, numbers: range) -> list[Evening]:
    story, end = projections_of(view.system).story(), view.status()
    play = {number: _latest_play(view, number) for number in (*numbers, numbers.stop)}
    corrections = Corrections(play.values())
    story.put_right(corrections)
    asides, evenings = _latest_asides(view, numbers), []
    filed = {n: _merged(view, corrections.applied_to(play[n]), asides.get(n, [])) for n in play}
    for number, entries in with_closing_words(view, filed).items():
        start = view.status(play[number][0].header.parent or 1) if play[number] else end
        teller = story.teller(start, end, view)
        notes = Notes((aside for each in asides.values() for aside in each), teller.cast.names)
        told = list(runs(view, entries, teller, notes))
        voice = Wordings(number, Naming(teller.cast))
        evenings.append(Evening(number, told, voice, Edits(view).summary(number)))
    return evenings


def _latest_play(view: Campaign, session: int) -> list[Entry]:
    if not (span := view.session_range(session)):
        return []
    line = takewhile(lambda entry: entry.seq in span, view.line(span[-1]))
    return list(islice(line, _MOST_PLAY))[::-1]


def _latest_asides(view: Campaign, numbers: range) -> dict[int, list[Entry]]:
    found: dict[int, list[Entry]] = {}
    last = view.header()
    seq = last.aside
    for _ in range(_MOST_ASIDES * (last.session + 1 - numbers[0])):
        if not seq or (entry := view.entry(seq)).header.session < numbers[0] - 1:
            break
        if entry.events and isinstance(entry.events[0], TOLD_ASIDES):
            found.setdefault(filed_session(view, seq), []).insert(0, entry)
        seq = view.header(seq - 1).aside
    return found


def _merged(view: Campaign, play: list[Entry], asides: list[Entry]) -> list[Entry]:
    def first_number(entry: Entry) -> int:
        return first_form(view, entry.seq) if entry.header.amends else entry.seq

    return list(heapq.merge(play, asides, key=first_number))
