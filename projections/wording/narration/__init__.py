"""The way to narrate any entry. A line is made by the narrator of its event's type."""

from collections.abc import Callable, Iterator

from msgspec import structs

from journal import Campaign, Entry, Viewer
from journal.audience import EVERYONE, Audience
from journal.messages import Event
from journal.meta import events as meta_events
from journal.rules.shared import events as e
from journal.text import listed
from projections.systems import projections_of
from projections.wording import links
from projections.wording.lines import Line, Names, merged


def narrate(system: str, entry: Entry, names: Names) -> list[Line]:
    return merged(line for line, _ in lines_of(system, entry, names))


def lines_of(system: str, entry: Entry, names: Names) -> Iterator[tuple[Line, Audience]]:
    """Each line with its audience. A line is made from one event alone, so it can tell no more."""
    known = projections_of(system).narrators
    for event, audience in zip(entry.events, entry.audiences, strict=True):
        is_reworded = False
        if entry.reworded and isinstance(event, e.NoteAdded | meta_events.NoteShared):
            event, is_reworded = structs.replace(event, text=entry.reworded), True
        if isinstance(event, e.NoteAdded) and not entry.header.by.gm:
            names = Names(names, speaker=speaker_of(entry, event, names))
            event = structs.replace(event, speaker="speaker")
        told = known[type(event)](event, names)
        for line in [told] if isinstance(told, Line) else told or ():
            if is_reworded or "[[" in line.text:
                text = links.readable(line.text) + " (reworded)" * is_reworded
                line = structs.replace(line, text=text)
            yield (line if audience == EVERYONE else structs.replace(line, secret=True)), audience


def only(entry: Entry, *weights: str) -> Entry:
    """With only its events of some weights. Who entered a move is not told without the move."""
    kept = having(entry, lambda event: event.weight in weights)
    if kept is not entry and all(
        isinstance(v, e.MoveEntered | e.OrdersFollowed) for v in kept.events
    ):
        return having(entry, lambda event: False)
    return kept


def having(entry: Entry, is_kept: Callable[[Event], bool]) -> Entry:
    """With only some of its events."""
    kept = [n for n, event in enumerate(entry.events) if is_kept(event)]
    if len(kept) == len(entry.events):
        return entry
    events, audiences = (tuple(each[n] for n in kept) for each in (entry.events, entry.audiences))
    return structs.replace(entry, events=events, audiences=audiences)


def actor_name(by: Viewer, names: Names) -> str:
    return "gm" if by.gm else listed([names[who] for who in by.characters]) or by.seat or "table"


def speaker_of(entry: Entry, note: e.NoteAdded, names: Names) -> str:
    """A player with several characters who chose none speaks for them all."""
    if entry.header.by.gm:
        return "the GM"
    return names[note.speaker] if note.speaker else actor_name(entry.header.by, names)


class Namer:
    """The names that were in use just after each entry, for entries that come mostly in order."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._after: dict[int, Names] = {0: Names()}

    def at(self, entry: Entry) -> Names:
        header = entry.header
        names = self._of(header.parent if header.is_play else header.head)
        for event in entry.events:
            if isinstance(event, e.Added | e.Renamed | e.Revealed):
                names = Names(names | {event.who: event.name})
        if header.is_play:
            self._after[header.seq] = names
        elif any(who not in names for who in _concerned(entry)):
            return Names(self._of(self._campaign.header(header.seq - 1).head) | names)
        return names

    def _of(self, seq: int) -> Names:
        if seq not in self._after:
            self._after[seq] = Names.at(self._campaign, seq)
        return self._after[seq]


def _concerned(entry: Entry) -> list[str]:
    """Those whom an entry names. After an amendment, the new head may not have met them yet."""
    touched = (getattr(event, "who", None) for event in entry.events)
    return [*entry.header.by.characters, *filter(None, touched)]
