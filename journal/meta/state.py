"""What holds on every line of play: sessions, disputes, seats, disclosures and commitments."""

from bisect import bisect

from msgspec import Struct, msgpack, structs

from journal.audience import Viewer
from journal.log.entries import Header
from journal.log.gate import Gate
from journal.messages import Event, Worded
from journal.meta import events as e
from journal.meta.notebook.events import NOTEBOOK
from journal.rules.engine.pace import GivenOrders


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
    # Of the sessions that were started by a command: that entry, and the title as it was written.
    titles: dict[int, tuple[int, str | None]] = {}
    disputes: list[Dispute] = []
    seats: dict[int, Seat] = {}
    orders: dict[str, GivenOrders] = {}  # by character
    disclosures: list[e.RoundDisclosed] = []
    sheets: dict[int, e.SheetDisclosed] = {}  # by entry
    commitments: list[Commitment] = []
    rewordings: dict[str, list[int]] = {}  # by `wording_key`, the entries that reworded it
    retellings: dict[int, list[int]] = {}  # by an entry's first number, the entries that retold it
    summaries: dict[int, list[int]] = {}  # by session, the entries that wrote its opening
    shared: dict[int, int] = {}  # from a note's first number to its latest handout
    retractions: list[tuple[int, e.Retracted]] = []  # those that stand, each with its entry
    restatements: list[tuple[int, e.Restated]] = []
    gated: int = 0  # the latest entry that changed who may read another
    notebook: int = 0  # its latest entry. Its own state is apart, as no move needs that.

    def copied(self) -> "MetaState":
        return msgpack.decode(msgpack.encode(self), type=MetaState)

    def apply(self, header: Header, event: Event) -> None:
        self.seq = header.seq
        match event:
            case e.SessionStarted():
                self.titles[event.number] = (self.seq, event.title)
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
            case e.OrdersSet():
                said = {k: v for k, v in structs.asdict(event.orders).items() if v is not None}
                self.orders[event.who] = structs.replace(
                    self.orders.get(event.who, GivenOrders()), **said
                )
            case e.RoundDisclosed():
                self.disclosures.append(event)
                self.gated = self.seq
            case e.SheetDisclosed():
                self.sheets[self.seq], self.gated = event, self.seq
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
                self.rewordings.setdefault(wording_key("note", event.first), []).append(self.seq)
                if event.handout:
                    key = wording_key("handout", event.handout)
                    self.rewordings.setdefault(key, []).append(self.seq)
            case e.Reworded():
                key = wording_key(event.what, event.of or event.first)
                self.rewordings.setdefault(key, []).append(self.seq)
            case e.Retold():
                self.retellings.setdefault(event.first, []).append(self.seq)
            case e.Summarised():
                self.summaries.setdefault(event.session, []).append(self.seq)
            case e.Retracted():
                self.retractions.append((self.seq, event))
                self.gated = self.seq
            case e.Reopened():
                left = ((seq, _less(each, event)) for seq, each in self.retractions)
                self.retractions = [(seq, each) for seq, each in left if each.parts]
                self.gated = self.seq
            case e.Restated():
                self._restate(event)
            case e.NoteShared():
                self.shared[event.first] = self.seq
            case _ if isinstance(event, NOTEBOOK):
                self.notebook = self.seq

    def _restate(self, restated: e.Restated) -> None:
        """A player's export lacks the part itself, and learns of its session or thread here."""
        self.restatements.append((self.seq, restated))
        self.gated = self.seq
        for event in restated.events:
            if isinstance(event, e.SessionStarted):
                self.titles.setdefault(event.number, (restated.entry, None))
            elif isinstance(event, NOTEBOOK):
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

    def gate(self) -> Gate:
        of_rounds = frozenset(part for each in self.disclosures for part in each.parts)
        opened = of_rounds.union(*(each.parts for each in self.sheets.values()))
        return Gate(opened, (each for _, each in self.retractions), self.restatements)

    def seated(self) -> frozenset[str]:
        """The characters whom someone plays from a seat."""
        return frozenset(who for seat in self.seats.values() if not seat.gm for who in seat.plays)


def wording_key(what: Worded, number: int) -> str:
    """The number is the wording's `of`, or else the first number of its entry."""
    return f"{what} {number}"


def _less(standing: e.Retracted, reopened: e.Reopened) -> e.Retracted:
    if standing.page != reopened.page or set(standing.parts).isdisjoint(reopened.parts):
        return standing
    return structs.replace(
        standing, parts=tuple(p for p in standing.parts if p not in reopened.parts)
    )
