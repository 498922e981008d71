"""What holds on every line of play: sessions, disputes, seats, disclosures and commitments."""

from bisect import bisect

from msgspec import Struct, structs

from journal.audience import Viewer
from journal.log.entries import Header
from journal.messages import Event
from journal.meta import events as e
from journal.meta.notebook.events import NOTEBOOK


class Dispute(Struct, frozen=True):
    """An objection to an entry or a round, with its ruling once there is one."""

    id: int
    seq: int  # the entry that raised it
    by: Viewer
    text: str
    entry: int
    round: int | None
    ruling: str | None = None
    ruled_at: int | None = None

    def was_open_at(self, seq: int) -> bool:
        return self.seq <= seq and (self.ruled_at is None or seq < self.ruled_at)


class Seat(Struct, frozen=True):
    """A person's place at the web table, and the characters that they play."""

    id: int
    name: str
    plays: tuple[str, ...]
    gm: bool

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.gm, self.plays, self.name)


class Commitment(Struct, array_like=True):
    """A secret of open dealing. Its text, and the words of its cuts, stay in their entries."""

    entry: int
    cuts: dict[int, tuple[str, ...]] = {}  # by entry, whose characters
    ended: int = 0  # the entry that replaced it, or that sealed the dealing
    openings: list[int] = []


class MetaState(Struct):
    """The state that the asides add up to. No undo or rewind changes it."""

    seq: int = 0  # the last entry that was applied
    titles: dict[int, str | None] = {}  # of the sessions that were started by a command
    disputes: list[Dispute] = []
    seats: dict[int, Seat] = {}
    disclosures: list[e.RoundDisclosed] = []
    sheets: dict[int, e.SheetDisclosed] = {}  # by entry
    commitments: list[Commitment] = []
    # From the first number of a note, or that of a handout, to the latest entry that did so.
    rewordings: dict[int, int] = {}
    shared: dict[int, int] = {}
    notebook: int = 0  # its latest entry. Its own state is apart, as no move needs that.

    def apply(self, header: Header, event: Event) -> None:
        self.seq = header.seq
        match event:
            case e.SessionStarted():
                self.titles[event.number] = event.title
            case e.DisputeRaised():
                self.disputes.append(
                    Dispute(
                        event.dispute, self.seq, header.by, event.text, event.entry, event.round
                    )
                )
            case e.DisputeRuled():
                raised = self.disputes[event.dispute - 1]
                ruled = structs.replace(raised, ruling=event.text, ruled_at=self.seq)
                self.disputes[event.dispute - 1] = ruled
            case e.RoundDisclosed():
                self.disclosures.append(event)
            case e.SheetDisclosed():
                self.sheets[self.seq] = event
            case e.DealingSet() | e.SecretCommitted():
                if present := self.commitment():
                    present.ended = self.seq
                if isinstance(event, e.SecretCommitted):
                    self.commitments.append(Commitment(self.seq))
            case e.SecretCut():
                self.commitment_at(event.commitment).cuts[self.seq] = event.characters
            case e.SecretOpened():
                self.commitment_at(event.commitment).openings.append(self.seq)
            case e.SeatAdded():
                self.seats[event.seat] = Seat(event.seat, event.name, event.plays, event.gm)
            case e.SeatChanged():
                self.seats[event.seat] = structs.replace(self.seats[event.seat], plays=event.plays)
            case e.SeatRevoked():
                del self.seats[event.seat]
            case e.NoteReworded():
                self.rewordings[event.first] = self.rewordings[event.handout or event.first] = (
                    self.seq
                )
            case e.NoteShared():
                self.shared[event.first] = self.seq
            case _ if isinstance(event, NOTEBOOK):
                self.notebook = self.seq

    def commitment(self, at: int | None = None) -> Commitment | None:
        """The one that is dealt from now, or was at an entry; none where dealing is sealed."""
        known = self.commitments
        begun = len(known) if at is None else bisect(known, at, key=lambda each: each.entry)
        found = known[begun - 1] if begun else None
        return found if found and (not found.ended or (at and at < found.ended)) else None

    def commitment_at(self, entry: int) -> Commitment:
        found = self.commitment(entry)
        if found is None or found.entry != entry:
            raise LookupError(entry)
        return found

    def opened(self) -> frozenset[tuple[int, int]]:
        """The parts that every view shows, whatever their audience."""
        of_rounds = frozenset(part for each in self.disclosures for part in each.parts)
        return of_rounds.union(*(each.parts for each in self.sheets.values()))

    def seated(self) -> frozenset[str]:
        """The characters whom someone plays from a seat."""
        return frozenset(who for seat in self.seats.values() if not seat.gm for who in seat.plays)
