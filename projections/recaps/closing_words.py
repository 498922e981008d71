"""What is written just after `session end` belongs to the story of that evening."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, timedelta

from journal import Campaign, Entry
from journal.meta.events import TOLD_ASIDES, SessionStarted
from journal.rules.shared.events import NoteAdded, RoundOpened, SceneStarted
from projections.logbook.positions import first_form

_THAT_EVENING = timedelta(hours=6)


def with_closing_words(view: Campaign, sessions: dict[int, list[Entry]]) -> dict[int, list[Entry]]:
    """Sessions in a row, each with the closing words that the next one holds. The last is left out."""
    closing = {n: list(_closing_words(view, n - 1, entries)) for n, entries in sessions.items()}
    moved = {entry.seq for entries in closing.values() for entry in entries}
    return {
        n: [*(entry for entry in entries if entry.seq not in moved), *closing[n + 1]]
        for n, entries in sessions.items()
        if n + 1 in sessions
    }


def _closing_words(view: Campaign, session: int, following: list[Entry]) -> Iterator[Entry]:
    """Until the next session starts, later words count too, or no recap would have them."""
    is_the_last = view.header().session == session
    for entry in following if session else ():
        header = view.header(first_form(view, entry.seq))
        goes_on = any(
            isinstance(v, SessionStarted | SceneStarted | RoundOpened) for v in entry.events
        )
        if header.running or (goes_on and not is_the_last):
            return
        has_words = isinstance(next(iter(entry.events), None), (NoteAdded, *TOLD_ASIDES))
        if has_words and (is_the_last or _time(header.at) - _end_of(view, session) < _THAT_EVENING):
            yield entry


def _end_of(view: Campaign, session: int) -> datetime:
    def is_over(seq: int) -> bool:
        header = view.header(seq)
        return (header.session, not header.running) > (session, False)

    return _time(view.header(1 + bisect_left(range(1, len(view)), True, key=is_over)).at)


_time = datetime.fromisoformat
