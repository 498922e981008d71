"""The events that stand outside play: moves of the head, and asides such as disputes.

These types are a storage format. Each is for everyone, unless it holds a secret or is about one.
"""

from typing import Any, Literal

from journal.messages import Event, Id, Worded, WordsIn
from journal.meta.notebook.events import NOTEBOOK, ThreadClosed, ThreadLinked, ThreadOpened
from journal.rules.engine.pace import GivenOrders
from journal.rules.shared.events import EntryCorrected, NoteAdded

Part = tuple[int, int]  # an entry's number, and an index into its parts
Taken = Literal["note", "handout", "rewording", "wording", "page", "thread", "move", "retelling"]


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
    only_words: bool = False  # only a title or label differs, so every entry was copied
    inserted: bool = False  # the entry stays, after a move that was forgotten
    added: int = 0  # how many moves were put in. `kept` counts as many more.


class SessionStarted(Event, frozen=True, tag="session.started"):
    stands_alone = True
    words_in = WordsIn("session", "title", "number")
    number: int
    title: str | None = None


class SessionEnded(Event, frozen=True, tag="session.ended"):
    number: int


class DisputeRaised(Event, frozen=True, tag="dispute.raised"):
    dispute: int
    text: str
    entry: int  # for a round, the entry that opened it
    round: int | None = None


class MoveProposed(Event, frozen=True, tag="dispute.move-proposed"):
    """The move that a dispute says was forgotten. Its cards are as secret as a hand."""

    since = 3
    dispute: int
    command: dict[str, Any]


class OrdersSet(Event, frozen=True, tag="orders.set"):
    since = 3
    who: Id
    orders: GivenOrders  # only what changes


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
    words_in = WordsIn("handout", "text")
    entry: int
    first: int
    text: str  # as it was worded by then


class Reworded(Event, frozen=True, tag="words.reworded"):
    """Of a thread, a title or a label. It is for whoever may see those words."""

    since = 3
    what: Worded
    entry: int
    first: int  # that entry's number before any amendment
    text: str
    of: int = 0  # see `Wording`

    def by_discretion(self) -> bool:
        return True


class Retold(Event, frozen=True, tag="story.retold"):
    """It is for whoever may see the entry that it is about."""

    since = 3
    entry: int
    first: int  # that entry's number before any amendment
    how: Literal["text", "cut", "pin", "reset"]
    text: str | None = None


class Summarised(Event, frozen=True, tag="story.summarised"):
    since = 3
    session: int
    text: str | None = None  # None takes the opening off


class PartsEvent(Event, frozen=True):
    since = 3
    what: Taken
    parts: tuple[Part, ...]
    author: tuple[Id, ...] = ()  # whose players may still read them
    by_gm: bool = True  # or else by their author
    page: int = 0  # the side of a page whose versions they are
    until: int = 0  # an entry that was set aside: they are open again once play returns to it

    def entries(self) -> list[int]:
        return list(dict.fromkeys(seq for seq, _ in self.parts))


class Retracted(PartsEvent, frozen=True, tag="words.retracted"):
    """From now on these parts are for the GM and their author alone."""

    def by_discretion(self) -> bool:
        return True


class Reopened(PartsEvent, frozen=True, tag="words.reopened"):
    """These parts are for their first audience again."""


Restatable = (
    NoteAdded
    | EntryCorrected
    | NoteShared
    | ThreadOpened
    | ThreadLinked
    | ThreadClosed
    | SessionStarted
    | SessionEnded
)


class Restated(Event, frozen=True, tag="words.restated"):
    """What a part's audience reads in its place, now that its old wording is retracted."""

    since = 3
    stands_alone = True
    entry: int
    part: int
    events: tuple[Restatable, ...]
    place: int  # the index of this event's own part: it lapses if that part is retracted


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
TOLD_ASIDES = (NoteShared, ThreadOpened, ThreadClosed)  # those that a recap tells
HEAD_MOVES = (HeadMoved, EntryAmended)
ASIDES = (
    SessionStarted,
    SessionEnded,
    DisputeRaised,
    DisputeRuled,
    MoveProposed,
    OrdersSet,
    RoundDisclosed,
    SheetDisclosed,
    *(DealingSet, SecretCommitted, SecretSealed, SecretCut, SecretOpened),
    SeatAdded,
    SeatChanged,
    SeatRevoked,
    NoteReworded,
    NoteShared,
    *(Reworded, Retracted, Reopened, Restated, Retold, Summarised),
    *NOTEBOOK,
)
