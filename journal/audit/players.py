"""A player's audit: all that can be checked from their part of the record, and from nothing else."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from journal.audience import EVERYONE, Viewer
from journal.audit import asides
from journal.audit.auditor import Auditor
from journal.audit.maintenance import gate_of_exports
from journal.audit.outcome import Outcome
from journal.audit.past import PastStates, PastStream
from journal.errors import MISFITS, Damaged, Refused, Unusable
from journal.log import history, lookup
from journal.log.entries import Header, Record, is_withheld
from journal.log.gate import AS_WRITTEN
from journal.log.seen import SeenCodec
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import Command, Event, tag_of
from journal.meta import dealing
from journal.meta.commands import Init
from journal.meta.context import MetaContext
from journal.meta.events import SecretOpened
from journal.meta.state import MetaState
from journal.meta.words.reading import readable_head
from journal.rules.engine import differences
from journal.rules.engine.chance import OpenSecret
from journal.rules.engine.draft import Occasion
from journal.rules.engine.player_audit import Sight
from journal.rules.shared import player_audit
from journal.text import counted, listed


class PlayersAudit(Auditor):
    codec: SeenCodec

    def __init__(
        self, present: Stream, states: StateCache, viewer: Viewer, within: range, outcome: Outcome
    ) -> None:
        self._present, self._viewer = present, viewer
        self._latest, self._gate = MetaState(), AS_WRITTEN
        with suppress(Damaged, *MISFITS):  # that is reported when the audit gets there
            self._gate = gate_of_exports(present, states, _with_lead_in(present, within))
            self._latest = states.meta_state()
        codec = SeenCodec(present.codec, self._is_theirs)
        past = PastStream(present, codec, within)
        first = present.codec.command(present.record(1))
        is_rehearsal = isinstance(first, Init) and first.rehearsal
        is_whole = present.backend.reader.gm
        seen = _SeenStates(past, states, start=max(len(past), is_rehearsal) if is_whole else 0)
        super().__init__(past, seen, outcome)
        self._own = codec.player_audit
        self._follows_play = is_whole or not is_rehearsal
        self._secrets: dict[int, OpenSecret | None] = {}
        self._secret_sheets: dict[str, None] = {}
        self._retracted_moves, self._cut_off = set(self._gate.moves), set[int]()
        lacking = (seq for (seq, _), v in self._gate.closed.items() if not viewer.sees(v.author))
        self._first_gap = min(lacking, default=len(present))
        self._sealed_luck: dict[bool, set[int]] = {True: set(), False: set()}

    def _is_theirs(self, record: Record, index: int) -> bool:
        return self._gate.shows(record.header, index, self._viewer)

    def is_retracted(self, record: Record) -> bool:
        audiences = enumerate(record.header.audiences[1:], 2)
        return any(to == EVERYONE and not self.codec.has(record, n) for n, to in audiences)

    def _is_cut_off(self, header: Header) -> bool:
        """Whether it is a retracted move, or follows one: the player lacks what it builds on."""
        parent = self.stream.header(header.parent)
        if parent.seq < self.outcome.first:
            follows = readable_head(self._present, self._gate, self._viewer, parent) != parent
        else:
            follows = parent.seq in self._cut_off
        if follows or header.seq in self._retracted_moves:
            self._cut_off.add(header.seq)
        return header.seq in self._cut_off

    def check(self, record: Record) -> None:
        header, find = record.header, partial(self.outcome.find, record.header.seq)
        places = range(1, len(record.parts))
        if any(is_withheld(record.parts[n]) and self._is_theirs(record, n) for n in places):
            find("A part of it is withheld that this player may see.")
        events = list(self.codec.events(record))
        command = self.codec.command(record) if self.codec.has(record, 1) else None
        self.check_header(record, events)
        self.outcome.counts["unseen"] += not events
        state = None
        if header.parent and self._follows_play and not self._is_cut_off(header):
            state = self.states.take(header.parent)
            for text in self._play(record, command, events, state):
                find(text)
        elif not header.is_play:
            context = MetaContext(
                self.stream, self.states, header.by, self._never_append, str, header.format
            )
            has_gaps = header.seq > self._first_gap
            for text in asides.check(context, header, command, events, self._words(), has_gaps):
                find(text)
        elif header.seq == 1:
            state = self._first_state(record, command, events)
        self.go_past(record, events, state)

    def _first_state(self, record: Record, command: Command | None, events: list[Event]) -> Any:
        for text in asides.check_the_start(command, events, record.header.format):
            self.outcome.find(1, text)
        assert isinstance(self.states, _SeenStates)
        return self.states.from_the_store(record)

    def _never_append(self, *given: object, **more: object) -> Record:
        raise NotImplementedError

    def _words(self, state: Any = None) -> differences.InWords:
        def words(code: str) -> str:
            roster = (state or self.states.at(self.stream.last.head)).roster
            return self.in_words({code: roster[code].name} if code in roster else {}, code)

        return words

    def _play(
        self, record: Record, command: Command | None, events: list[Event], state: Any
    ) -> Iterator[str]:
        original = history.original(self.stream.header, record.header)
        commitment = self.states.meta_state().commitment(original.seq)
        sight = Sight(
            (),
            events,
            original.seq,
            record.header.by,
            frozenset(self._viewer.characters),
            partial(self._knows, state, record.header.seq, original.seq),
            commitment.entry if commitment else 0,
            self._secret(commitment.entry, record.header.seq) if commitment else None,
            self._words(state),
        )
        if command and original.format > 1:
            yield from self._repeat(record, command, state, sight)
        for n, event in enumerate(events):
            here = sight._replace(earlier=events[:n], later=events[n + 1 :])
            if player_audit.strangers(state, event):
                yield "It is about someone who is not in the campaign."
            try:
                for checks in (player_audit.checks, *self._own.checks):
                    for check in checks.get(type(event), ()):
                        yield from check(state, event, here)
            except MISFITS:
                yield "It does not fit the play before it."
            self._own.evolve(state, event, here.later)
        self._count(record, events, state, sight)

    def _repeat(self, record: Record, command: Command, state: Any, sight: Sight) -> Iterator[str]:
        """Give the command again. A refusal shows nothing: it may only be for want of a secret."""
        system, header, own = self.codec.system, record.header, self._own
        if command.secrets == "all" or type(command) not in system.deciders:
            return
        rules = lookup.rules_of(self.stream, header)
        occasion = Occasion(
            header.by,
            sight.origin,
            seq=header.seq,
            kept=True,
            rules=rules,
            automatic=header.automatic and not header.inserted,
        )
        with suppress(Refused, Unusable, *MISFITS):
            draft = system.decide(system.unpack(system.pack(state)), command, occasion)
            if own.can_repeat(state, command, draft.played, sight):
                recorded, due = (
                    [
                        asides.comparable(v, own.blind)
                        for v in events
                        if own.is_sure(state, v, sight)
                    ]
                    for events in (sight.later, [event for _, event in draft.emitted])
                )
                yield from filter(None, [differences.between_lists(recorded, due, sight.words)])

    def _knows(self, state: Any, seq: int, origin: int, who: str) -> bool:
        if not self._own.has_sheet(state, who):
            return False
        if state.sheet_audience(who) == EVERYONE and not state.roster[who].hidden:
            return True
        # It holds only if none of the sheet's history has stayed shut.
        disclosed = {at: each for at, each in self._latest.sheets.items() if each.who == who}
        return all(each.whole for each in disclosed.values()) and any(
            seq < at and origin <= each.through for at, each in disclosed.items()
        )

    def _secret(self, entry: int, seq: int) -> OpenSecret | None:
        """If it has been opened since this entry was recorded."""
        try:
            commitment = self._latest.commitment_at(entry)
        except LookupError:
            return None
        if not any(seq < opening for opening in commitment.openings):
            return None
        if entry not in self._secrets:
            events = self._present.codec.events(self._present.record(commitment.openings[0]))
            secret = next(event.secret for event in events if isinstance(event, SecretOpened))
            cuts = dealing.cuts_of(self._present, commitment)
            self._secrets[entry] = OpenSecret(entry, secret, cuts)
        return self._secrets[entry]

    def _count(self, record: Record, events: Sequence[Event], state: Any, sight: Sight) -> None:
        is_luck = "sealed" in record.header.audiences or any(v.by_chance() for v in events)
        if is_luck and not sight.secret:
            self.outcome.hidden_luck = True
            self._sealed_luck[bool(sight.commitment)].add(record.header.session)
        self.outcome.counts.update(
            tag_of(event) for event in events if sight.secret or not event.by_chance()
        )
        with suppress(*MISFITS):
            for who in self.codec.system.sides(events):
                if not sight.knows(who):
                    self._secret_sheets[state.name(who)] = None

    def gaps(self) -> Iterator[str]:
        if not self._follows_play:
            yield "The play itself: a rehearsal starts from a cast that is sealed."
        if sessions := self._sealed_luck[False]:
            yield (
                f"The shuffles or dice of {_sessions(sessions)}, where dealing was sealed, and "
                "whether others played the cards that they were dealt."
            )
        if sessions := self._sealed_luck[True]:
            yield f"The shuffles or dice of {_sessions(sessions)}, whose secret is not opened."
        if self._secret_sheets:
            names = listed(list(self._secret_sheets), most=6)
            yield f"Damage that depends on a secret sheet ({names}). The GM can open one afterwards."
        if self._cut_off:
            moves = counted(len(self._cut_off), "move")
            yield f"{moves} in play that was set aside, where something has been taken back."
        if unseen := self.outcome.counts["unseen"]:
            yield f"What is in the entries that hold nothing for this player: {unseen:,} of them."


def _sessions(numbers: set[int]) -> str:
    first, last = min(numbers), max(numbers)
    if len(numbers) > 2 and len(numbers) == last - first + 1:
        return f"sessions {first} to {last}"
    return f"session{'s' * (len(numbers) > 1)} {listed([*map(str, sorted(numbers))], most=8)}"


def _with_lead_in(stream: Stream, within: range) -> range:
    """Play may go on from the middle of an earlier round, whose opened shuffles are then needed."""
    start = within.start
    with suppress(Damaged):  # that is reported when the audit gets there
        for record in stream.scan(within.start, within.stop - 1) if start > 1 else ():
            if 0 < (parent := record.header.parent) < within.start:
                start = min(start, stream.header(parent).scene or parent)
    return range(start, within.stop)


class _SeenStates(PastStates):
    """For one session, it starts from a state of the store's, and knows of it what a player would."""

    def __init__(self, stream: PastStream, present: StateCache, start: int) -> None:
        super().__init__(stream, present)
        self._start = start

    def from_the_store(self, record: Record) -> Any:
        if record.header.seq > self._start:
            return None
        whole = self._present.at(record.header.seq)
        if whole.in_round:
            return None
        codec = self._stream.codec
        assert isinstance(codec, SeenCodec)
        state = codec.system.unpack(codec.system.pack(whole))
        codec.player_audit.start_from(state)
        state.secret = ""
        state.roster = {who: member for who, member in state.roster.items() if not member.hidden}
        state.tags = {who: tags for who, tags in state.tags.items() if who in state.roster}
        return state

    def _known_at(self, record: Record) -> Any:
        seq = record.header.seq
        return self._snapshot_at(record) if seq in self._unsaved else self.from_the_store(record)
