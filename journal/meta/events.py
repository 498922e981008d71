"""The events that stand outside play: moves of the head, and asides such as disputes.

These types are a storage format. All but a rewording and a secret are for everyone to see.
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

    def by_discretion(self) -> bool:
        return self.seen or self.how == "amend"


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


class SheetDisclosed(Event, frozen=True, tag="sheet.disclosed"):
    since = 2
    who: Id
    name: str
    through: int  # it covers the entries up to this one, and their stand-ins
    parts: tuple[tuple[int, int], ...]
    digest: str  # of the sheet as it stood: players are shown it until it next changes
    whole: bool = True  # in format 1, a part may hold other secrets too, and then stays shut


class DealingSet(Event, frozen=True, tag="dealing.set"):
    since = 2
    open: bool

    def by_discretion(self) -> bool:
        return not self.open


class SecretCommitted(Event, frozen=True, tag="secret.committed"):
    since = 2
    digest: str


class SecretSealed(Event, frozen=True, tag="secret.sealed"):
    since = 2
    secret: str


class SecretCut(Event, frozen=True, tag="secret.cut"):
    since = 2
    commitment: int
    characters: tuple[Id, ...]
    words: str


class SecretOpened(Event, frozen=True, tag="secret.opened"):
    """It comes again after an amendment has dealt from it, with the stand-ins' parts."""

    since = 2
    commitment: int
    secret: str
    parts: tuple[tuple[int, int], ...]


class NoteReworded(Event, frozen=True, tag="note.reworded"):
    """For whoever may see the note."""

    since = 2
    entry: int
    first: int  # the note's number before any amendment
    text: str
    handout: int = 0  # the entry that shared it

    def by_discretion(self) -> bool:
        return True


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


OPENINGS = (RoundDisclosed, SheetDisclosed, SecretOpened)  # each lists `parts`
HEAD_MOVES = (HeadMoved, EntryAmended)
ASIDES = (
    SessionStarted,
    SessionEnded,
    DisputeRaised,
    DisputeRuled,
    RoundDisclosed,
    SheetDisclosed,
    *(DealingSet, SecretCommitted, SecretSealed, SecretCut, SecretOpened),
    SeatAdded,
    SeatChanged,
    SeatRevoked,
    NoteReworded,
    NoteShared,
    *NOTEBOOK,
)
