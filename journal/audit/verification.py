"""Verification: the chain, the headers, what was withheld, and a replay of every line of play."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct

from journal.audience import EVERYONE, GM, ONLOOKER, SEALED, narrowest
from journal.backends.backend import Snapshot
from journal.errors import MISFITS, Damaged
from journal.log import chain, entries, history
from journal.log.codec import Codec, codec_for, creation_of
from journal.log.entries import Header, Record
from journal.log.packing import snapshot_of
from journal.log.snapshots import SNAPSHOT_EVERY
from journal.messages import Event
from journal.meta.events import (
    OPENINGS,
    DisputeRaised,
    DisputeRuled,
    HeadMoved,
    NoteReworded,
    NoteShared,
    Part,
    Reopened,
    Restated,
    Retracted,
    Reworded,
    RoundDisclosed,
    SecretOpened,
    SheetDisclosed,
)
from journal.meta.notebook.events import (
    SECOND_SIDE,
    PageWritten,
    ThreadClosed,
    ThreadOpened,
    ThreadReopened,
)
from journal.meta.notebook.state import NotebookState
from journal.meta.state import MetaState
from journal.rules.shared.events import CampaignCreated, SecretUsed
from journal.rules.shared.status import Viewpoint

Progress = Callable[[int, int | None], None]  # steps done, and of how many if that is known
Rows = Callable[[], Iterable[bytes]]

_ONLY_FIRST = (NoteReworded, NoteShared, ThreadOpened)  # they are looked up as an entry's first


class Verification(Struct, frozen=True):
    """What a successful `verify` found."""

    campaign: str
    entries: int
    receipt: str
    seeded: bool
    withheld: int  # parts that a player's export shows only as digests
    notices: tuple[str, ...] = ()


def chained(rows: Iterable[bytes], *, abridged: bool = False) -> Iterator[Record]:
    previous = chain.START
    for seq, row in enumerate(rows, 1):
        record = entries.read(row, seq, previous, abridged=abridged)
        previous = record.hash
        yield record


class Verifier:
    """Reads a campaign's rows from the first, and raises `Damaged` at the first bad entry."""

    created: CampaignCreated
    codec: Codec

    def __init__(self, rows: Rows, progress: Progress | None, *, abridged: bool = False) -> None:
        self._rows = rows
        self._progress = progress or (lambda done, total: None)
        self._abridged = abridged
        self.headers: list[Header] = []
        self.meta_state = MetaState()
        self._notebook = NotebookState()
        self.last_hash = chain.START
        self.withheld: dict[tuple[int, int], None] = {}
        self._readers: set[str] = set()
        self._for_everyone: dict[Part, str] = {}  # withheld parts that a retraction must name

    def check_entries(self, receipt: str | None = None, total: int | None = None) -> None:
        wanted_seq, wanted_hash = chain.read_receipt(receipt) if receipt is not None else (0, "")
        for record in chained(self._rows(), abridged=self._abridged):
            seq = record.header.seq
            if seq == 1:
                self.created = creation_of(record)
                self.codec = codec_for(self.created.system)
            self._check(record)
            if seq == wanted_seq and record.hash != wanted_hash:
                raise Damaged(
                    f"The receipt does not match: entry {seq} or one before it was rewritten, "
                    "or the receipt is of another campaign.",
                    entry=seq,
                    hint="try older receipts to narrow it down",
                )
            self.last_hash = record.hash
            self._progress(seq, total and total * 2)
        if not self.headers:
            raise Damaged(
                "There are no entries.", entry=1, hint="check that this is the right file"
            )
        if wanted_seq > (length := len(self.headers)):
            raise Damaged(
                f"Entries {length + 1} to {wanted_seq} were cut off: the receipt is for entry "
                f"{wanted_seq}, and the record ends at entry {length}.",
                entry=length + 1,
                hint="look for a later copy or export",
            )
        if not self._abridged:
            self.check_whole()
        closed = self.meta_state.gate().closed
        for part, why in sorted(self._for_everyone.items()):
            if part not in closed:
                raise _wrongly_withheld(part[0], why)
        self.check_withheld(self._readers)

    def check_withheld(self, characters: Iterable[str]) -> None:
        """Nothing that is for these characters' player may be missing."""
        theirs = set(characters)
        closed = self.meta_state.gate().closed
        for seq, index in self.withheld:
            audience = self.headers[seq - 1].audiences[index - 1]
            if retraction := closed.get((seq, index)):
                audience = narrowest([audience, retraction.author])
            if isinstance(audience, tuple) and theirs.intersection(audience):
                raise _wrongly_withheld(seq, "for this player")

    def check_whole(self) -> None:
        for seq, _ in self.withheld:
            raise _wrongly_withheld(seq, "always in the GM's copy")

    def replay(self) -> Iterator[tuple[Record, Any]]:
        """Each entry of play, on every line, with the state just after it (valid until the next is read)."""
        system, length = self.codec.system, len(self.headers)
        play = [header for header in self.headers if header.is_play]
        forks = Counter(b.parent for a, b in pairwise(play) if b.parent != a.seq)
        saved: dict[int, bytes] = {}
        state, at = system.new_state(), 0
        for record, _ in zip(chained(self._rows()), range(length), strict=False):
            header = record.header
            self._progress(length + header.seq, length * 2)
            if not header.is_play:
                continue
            try:
                if header.parent != at:
                    state = system.unpack(saved[header.parent])
                    forks[header.parent] -= 1
                    if not forks[header.parent]:
                        del saved[header.parent]
                self.codec.apply(record, state)
                at = header.seq
                if at in forks:
                    saved[at] = system.pack(state)
                if at == self.headers[-1].head:
                    self._check_usable(header, state)
            except MISFITS:
                raise Damaged(
                    f"Entry {header.seq} does not fit the play before it.", entry=header.seq
                ) from None
            yield record, state

    def snapshots(self) -> list[Snapshot]:
        """Replay everything, and return the snapshots that a store would keep of it."""
        system = self.codec.system
        return [
            snapshot_of(record.header.seq, record.hash, system.state_version, system.pack(state))
            for record, state in self.replay()
            if record.header.depth % SNAPSHOT_EVERY == 0
        ]

    def result(self, notices: Iterable[str] = ()) -> Verification:
        length = len(self.headers)
        receipt = chain.receipt(length, self.last_hash)
        created = self.created
        return Verification(
            created.name, length, receipt, created.seeded, len(self.withheld), tuple(notices)
        )

    def _check_usable(self, head: Header, state: Any) -> None:
        """Use the state as the next command will, so that a bad import fails now and not later."""
        system = self.codec.system
        for viewer in (GM, ONLOOKER):
            viewpoint = Viewpoint(
                viewer,
                system.name,
                system.options,
                entries=head.seq,
                head=head.seq,
                session=head.session,
                shared={},
            )
            system.view(system.unpack(system.pack(state)), viewpoint)

    def _check(self, record: Record) -> None:
        header, seq = record.header, record.header.seq
        if self.headers and header.format < self.headers[-1].format:
            raise Damaged(f"Entry {seq} is in an older format than the entry before it.", entry=seq)
        self._note_withheld(record)
        if not entries.is_withheld(record.parts[1]):
            self.codec.command(record)
        events = list(self.codec.events(record))
        if not all(self._makes_sense(event) and event.since <= header.format for event in events):
            raise Damaged(f"Entry {seq} holds an impossible event.", entry=seq)
        if any(isinstance(event, _ONLY_FIRST) for event in events[1:]):
            raise Damaged(f"Entry {seq} holds an impossible event.", entry=seq)
        try:
            fits = is_time(header.at) and self._expected(header, events) == header
            for event in events if header.is_aside else ():
                self.meta_state.apply(header, event)
                self._notebook.apply(header, event)
        except MISFITS:
            fits = False
        if not fits:
            raise Damaged(f"Entry {seq}'s header does not follow from those before it.", entry=seq)
        self.headers.append(header)
        for event in events:
            if isinstance(event, OPENINGS):
                for part in filter(self.withheld.__contains__, event.parts):
                    self._for_everyone[part] = f"disclosed at entry {seq}"

    def _makes_sense(self, event: Event) -> bool:
        """Its numbers can be stored, and what it points at is there."""
        length = len(self.headers)
        try:
            msgspec.msgpack.encode(event)
            match event:
                case DisputeRaised():
                    return (
                        0 < event.entry <= length
                        and event.dispute == len(self.meta_state.disputes) + 1
                    )
                case DisputeRuled():
                    return 0 < event.dispute <= len(self.meta_state.disputes)
                case NoteReworded() | NoteShared():
                    return self._header(event.entry).is_play and 0 < event.first <= event.entry
                case PageWritten():
                    return 0 < event.page % SECOND_SIDE <= length + 1 and bool(event.title.strip())
                case ThreadOpened():
                    return event.thread > 0 and event.thread not in self._notebook.threads
                case ThreadClosed() | ThreadReopened():
                    return event.thread in self._notebook.threads or bool(self.withheld)
                case Reworded():
                    return 0 < event.first <= event.entry <= length
                case Restated():
                    return self._is_retractable((event.entry, event.part))
                case Retracted() | Reopened():
                    return all(map(self._is_retractable, event.parts)) and event.until <= length
                case SheetDisclosed() | SecretOpened():
                    return all(1 < n <= len(self._header(seq).audiences) for seq, n in event.parts)
                case SecretUsed():
                    return bool(self.meta_state.commitment_at(event.commitment))
                case RoundDisclosed():
                    return 0 < event.first <= event.last <= length and all(
                        index > 1 and isinstance(self._header(seq).audiences[index - 1], tuple)
                        for seq, index in event.parts
                    )
        except MISFITS:
            return False
        return True

    def _is_retractable(self, part: Part) -> bool:
        seq, index = part
        return seq > 1 and index > 0 and self._header(seq).audiences[index - 1] != SEALED

    def _expected(self, header: Header, events: list[Event]) -> Header | None:
        last = self.headers[-1] if self.headers else None
        if header.amends and not self._header(header.amends).is_play:
            return None
        for move in events:
            if isinstance(move, HeadMoved) and not (last and self._is_possible(move, last)):
                return None
        places = range(2, len(header.audiences) + 1)
        is_retracted = any((header.seq, index) in self._for_everyone for index in places)
        return history.due_in_place_of(
            header,
            self._header,
            last,
            events,
            format=header.format,
            unseen_aside=header.is_aside
            and (is_retracted or (not events and (header.seq, 2) in self.withheld)),
            is_retracted=is_retracted,
        )

    def _is_possible(self, move: HeadMoved, last: Header) -> bool:
        only = {
            "undo": history.first_of_its_press(self._header, self._header(last.head)).parent,
            "redo": history.redo_target(self._header, last),
        }
        is_play = self._header(move.head).is_play
        return is_play and move.left == last.head and only.get(move.how, move.head) == move.head

    def _header(self, seq: int) -> Header:
        if seq < 1:
            raise IndexError(seq)
        return self.headers[seq - 1]

    def _note_withheld(self, record: Record) -> None:
        seq = record.header.seq
        for index, audience in enumerate(record.header.audiences, 1):
            if entries.is_withheld(record.parts[index]):
                if audience == EVERYONE:
                    self._for_everyone[seq, index] = "for everyone"
                self.withheld[seq, index] = None
            elif index == 1 and isinstance(audience, tuple) and len(audience) == 1:
                # Commands are never disclosed, so one that is shown tells whose export this is.
                self._readers.add(audience[0])


def is_time(text: str) -> bool:
    return f"{datetime.fromisoformat(text):%Y-%m-%dT%H:%M:%S}Z" == text


def _wrongly_withheld(seq: int, why: str) -> Damaged:
    return Damaged(
        f"Entry {seq} has a part withheld that is {why}.",
        entry=seq,
        hint="ask the GM for a fresh export",
    )
