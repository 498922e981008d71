"""The events that stand outside play: moves of the head, and asides such as disputes.

These types are a storage format. All but a rewording are for everyone to see.
"""

from typing import Literal

from journal.messages import Event, Id
from journal.meta.notebook.events import NOTEBOOK


class HeadMoved(Event, frozen=True, tag="head.moved"):
    how: Literal["undo", "redo", "rewind", "amend"]
    left: int
    head: int
    set_aside: int  # how many entries left the live line
    restored: int = 0  # and how many came back to it
    seen: bool = False  # someone had seen cards or dice of those set aside
    reason: str | None = None
    notes: int = 0  # how many of those set aside are carried over, as the entries that follow


class EntryAmended(Event, frozen=True, tag="entry.amended"):
    entry: int
    dropped: bool
    kept: int  # how many later commands were decided again
    left_out: dict[int, str] = {}  # the later entries that were not, each with why


class SessionStarted(Event, frozen=True, tag="session.started"):
    number: int
    title: str | None = None


class SessionEnded(Event, frozen=True, tag="session.ended"):
    number: int


class DisputeRaised(Event, frozen=True, tag="dispute.raised"):
    dispute: int
    text: str
    entry: int  # for a round, the entry that opened it
    round: int | None = None


class DisputeRuled(Event, frozen=True, tag="dispute.ruled"):
    dispute: int
    text: str


class RoundDisclosed(Event, frozen=True, tag="round.disclosed"):
    round: int
    first: int
    last: int
    parts: tuple[tuple[int, int], ...]  # entry number, and index into its parts


class NoteReworded(Event, frozen=True, tag="note.reworded"):
    """For whoever may see the note."""

    since = 2
    entry: int
    first: int  # the note's number before any amendment
    text: str
    handout: int = 0  # the entry that shared it


class NoteShared(Event, frozen=True, tag="note.shared"):
    since = 2
    entry: int
    first: int
    text: str  # as it was worded by then


class SeatAdded(Event, frozen=True, tag="seat.added"):
    seat: int
    name: str
    plays: tuple[Id, ...] = ()
    gm: bool = False


class SeatChanged(Event, frozen=True, tag="seat.changed"):
    since = 2
    seat: int
    name: str
    plays: tuple[Id, ...] = ()


class SeatRevoked(Event, frozen=True, tag="seat.revoked"):
    seat: int
    name: str


HEAD_MOVES = (HeadMoved, EntryAmended)
ASIDES = (
    SessionStarted,
    SessionEnded,
    DisputeRaised,
    DisputeRuled,
    RoundDisclosed,
    SeatAdded,
    SeatChanged,
    SeatRevoked,
    NoteReworded,
    NoteShared,
    *NOTEBOOK,
)
