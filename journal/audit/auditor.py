"""What both kinds of audit share: going through the entries, and noting discretionary acts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from journal.audit.outcome import Act, Outcome
from journal.audit.past import PastStates, PastStream
from journal.audit.verification import Progress, is_time
from journal.errors import MISFITS, Damaged
from journal.ids import ids_in
from journal.log import history
from journal.log.entries import Record
from journal.messages import Event
from journal.meta import dealing
from journal.meta.events import SecretCut
from journal.rules.shared.state import State
from journal.text import listed


class Auditor(ABC):
    def __init__(self, stream: PastStream, states: PastStates, outcome: Outcome) -> None:
        self.stream, self.states, self.outcome = stream, states, outcome
        self.codec = stream.codec

    @abstractmethod
    def check(self, record: Record) -> None:
        """Check the upcoming entry and go past it, with any others that its command made."""

    def is_retracted(self, record: Record) -> bool:
        """Whether this audit lacks public events of an entry, because they were taken back."""
        return False

    def gaps(self) -> Iterator[str]:
        """What this kind of audit has had to leave out."""
        return iter(())

    def run(self, progress: Progress | None) -> None:
        outcome, stream = self.outcome, self.stream
        try:
            while record := stream.upcoming():
                self.check(record)
                if progress:
                    progress(len(stream) - outcome.first + 1, outcome.last - outcome.first + 1)
            return
        except Damaged as error:
            seq, text = error.entry or len(stream) + 1, error.message
        except MISFITS:
            seq, text = len(stream) + 1, "It does not fit the play before it."
        if seq <= outcome.last or not outcome.findings:
            outcome.find(min(seq, outcome.last), text)
        if seq < outcome.last:
            outcome.unchecked.append(
                f"Entries {seq + 1:,} to {outcome.last:,}, which build on the broken entry {seq:,}."
            )
        outcome.last, outcome.stopped = min(seq, outcome.last), True

    def check_header(self, record: Record, events: Sequence[Event]) -> None:
        """It must follow from the one before it."""
        header, stream = record.header, self.stream
        last = stream.last if len(stream) else None
        due = history.due_in_place_of(
            header,
            stream.header,
            last,
            events,
            format=max(header.format, last.format if last else 1),
            unseen_aside=header.is_aside and (not events or self.is_retracted(record)),
            is_retracted=self.is_retracted(record),
        )
        pointers = (header.head, header.parent, header.skip, header.scene, header.aside)
        if max(pointers) > header.seq or header.seq in (header.parent, header.skip, header.amends):
            raise Damaged("Its header points ahead.", entry=header.seq)
        if due != header or not is_time(header.at):
            self.outcome.find(header.seq, "Its header does not follow from the entries before it.")

    def go_past(self, record: Record, events: Sequence[Event], state: State | None = None) -> None:
        """`state` is that after an entry of play, if it has been worked out already."""
        header, used = record.header, self.stream.last.used if len(self.stream) else 0
        if header.is_play and state is None:
            state = (
                self.states.take(header.parent) if header.parent else self.codec.system.new_state()
            )
            self.codec.apply(record, state)
        elif header.is_aside:
            self.states.apply_aside(record)
            self._note_cuts_from_elsewhere(record, events)
        self.stream.advance()
        if header.is_play:
            self.states.keep(record, state)
        if header.used != used:
            self._note_who_did_not_cut(header.seq, header.used)
        if acts := [event for event in events if event.by_discretion()]:
            self._note_acts(record, acts)

    def names(self) -> dict[str, str]:
        roster = self.states.at(self.stream.last.head).roster if len(self.stream) else {}
        return {who: member.name for who, member in roster.items()}

    def in_words(self, names: dict[str, str], code: str) -> str:
        return "the GM" if code == "gm" else names.get(code) or self.codec.system.in_words(code)

    def _note_acts(self, record: Record, acts: list[Event]) -> None:
        """What a stand-in only repeats has been listed for the entry that it stands for."""
        header, roster = record.header, self.states.at(record.header.head).roster
        earlier = (
            list(self.codec.events(self.stream.record(header.amends))) if header.amends else []
        )
        for event in acts:
            if event not in earlier:
                names = {who: roster[who].name for who in ids_in([event]) if who in roster}
                self.outcome.acts.append(Act(header.seq, event, names))

    def _note_cuts_from_elsewhere(self, record: Record, events: Sequence[Event]) -> None:
        for cut in (event for event in events if isinstance(event, SecretCut)):
            seated = self.states.meta_state().seated().intersection(cut.characters)
            if seated and record.header.by.seat is None:
                names = listed([self.names().get(who, who) for who in sorted(seated)])
                text = f"The cut for {names} did not come from their seat."
                self.outcome.remarks.append((record.header.seq, text, "entered"))

    def _note_who_did_not_cut(self, seq: int, used: int) -> None:
        state, meta = self.states.at(seq), self.states.meta_state()
        if missing := dealing.not_cut(state, meta.commitment_at(used), meta.seated()):
            names = listed([state.name(who) for who in missing])
            session = self.stream.header(seq).session
            text = f"Session {session} was dealt without a cut from {names}."
            self.outcome.remarks.append((seq, text, "dealing"))
