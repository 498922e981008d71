"""A campaign as one viewer sees it. Every front end reads and records through this."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeVar

from journal.audience import GM, ONLOOKER, Viewer
from journal.audit import maintenance
from journal.audit.verification import Progress, Verification
from journal.errors import Forbidden, give
from journal.log import chain, history, keys, lookup
from journal.log.entries import Entry, Header, Record
from journal.log.writer import Writer
from journal.messages import Command, Event, tag_of
from journal.meta import commands as c
from journal.meta import tokens
from journal.meta.dealing import Dealing, standing
from journal.meta.notebook import links
from journal.meta.notebook.index import Notebook
from journal.meta.sheets import shown_to_all
from journal.meta.state import Dispute, Seat
from journal.meta.words.reading import Reading, readable_head
from journal.rules.engine.draft import find
from journal.rules.engine.options import Option
from journal.rules.shared.events import CampaignCreated
from journal.rules.shared.state import Listing
from journal.rules.shared.status import Status, Viewpoint, roster_for
from journal.text import fold, pick

if TYPE_CHECKING:
    from journal.audit.outcome import Outcome

T = TypeVar("T")


class Campaign:
    """One campaign, from a `Store`. Every call sees what other processes have added.

    All that it returns is filtered for its `viewer`, and they are the actor of all that it records.
    It is for one thread at a time, together with the views made from it.
    """

    def __init__(self, writer: Writer, created: CampaignCreated, viewer: Viewer = GM) -> None:
        self._writer = writer
        self._stream = writer.stream
        self._created = created
        self.id = created.id
        self.name = created.name
        self.system = created.system
        self.viewer = viewer

    def __len__(self) -> int:
        """How many entries there are, on all lines of play and outside them."""
        self._writer.refresh()
        return len(self._stream)

    def seen_by(self, who: str | Viewer) -> "Campaign":
        """The same campaign for a character's player, for "table" or for "gm"."""
        if isinstance(who, str):
            self._writer.refresh()
            who = {"gm": GM, "table": ONLOOKER}.get(fold(who)) or self._player_of(who)
        return Campaign(self._writer, self._created, who)

    # Recording

    def do(
        self,
        command: Command | Mapping[str, Any],
        *,
        key: str | None = None,
        if_entries: int | None = None,
    ) -> Entry:
        """Record a command and return its entry, or raise and record nothing.

        A repeated `key` records nothing, and returns the first entry again; with another command,
        it is refused. With `if_entries`, the command is refused unless the journal is just that long.
        """
        checked = self._stream.codec.checked(command)
        written = self._writer.write(
            lambda: self._writer.give(checked, self.viewer), self.viewer, key, if_entries
        )
        record = self._stream.record(written[0])
        if key is not None and self._stream.codec.command(record) != checked:
            raise keys.used_for_another(key, written[0])
        return self._seen(record)

    def undo(self, reason: str | None = None) -> Entry:
        return self.do(c.Undo(reason))

    def redo(self) -> Entry:
        return self.do(c.Redo())

    def can_undo(self) -> bool:
        return self._writer.allows(c.Undo(), self.viewer)

    def can_redo(self) -> bool:
        return self._writer.allows(c.Redo(), self.viewer)

    def batch(self, work: Callable[["Campaign"], object], *, key: str | None = None) -> range:
        """Record all the commands that `work` gives, or none, and return their entries' numbers.

        `work` is called again if another writer gets in first. Under a `key` that was used before,
        it is not called at all, and the earlier entries' numbers are returned.
        """
        return self._writer.write(lambda: work(self), self.viewer, key)

    def do_as_one(
        self, commands: Sequence[Command | Mapping[str, Any]], *, key: str | None = None
    ) -> range:
        """Record commands that one `undo` takes back together. No automatic step comes between them."""
        checked = [self._stream.codec.checked(command) for command in commands]
        return self._writer.write(
            lambda: self._writer.give_as_one(checked, self.viewer), self.viewer, key
        )

    def trial(self) -> AbstractContextManager[None]:
        """Inside it, commands seem to be recorded but are not, and no one else's arrive."""
        return self._writer.trial()

    def bare_state(self) -> Any:
        """For the GM: a copy of the rules' state to play on, with no open round and no luck in it."""
        self._require_gm("copy the cast")
        self._writer.refresh()
        system = self._stream.codec.system
        state = system.unpack(system.pack(self._writer.states.at(self._stream.last.head)))
        state.start_afresh()
        return state

    # Reading

    def status(self, at: int | None = None, *, brief: bool = False) -> Status:
        """The table now, or just after entry `at`.

        If `brief`, its moves may be incomplete, and it shares parts with other viewers': change none.
        """
        header, stream, system = self.header(at), self._stream, self._stream.codec.system
        self._writer.states.at(header.head)  # first, as a long replay comes by the asides too
        head, reading = self._readable(header), Reading(stream, self._writer.states)
        state, meta_state = reading.state(head), reading.meta
        disclosed = not self.viewer.gm and any(
            disclosure.first <= head.seq <= disclosure.last
            and history.is_on_line(stream.header, head, stream.header(disclosure.last))
            for disclosure in meta_state.disclosures
        )
        viewpoint = Viewpoint(
            self.viewer,
            system.name,
            system.options,
            entries=header.seq,
            head=head.seq,
            session=header.session,
            seated=meta_state.seated(),
            disclosed=disclosed,
            brief=brief,
            orders=meta_state.orders,
            shared=self._writer.states.shared() if brief and at is None else {},
            open_sheets=frozenset()
            if self.viewer.gm
            else shown_to_all(meta_state, state, head.seq, is_whole=stream.backend.reader.gm),
        )
        return self.as_known(system.view(state, viewpoint))

    def roster(self, at: int | None = None) -> list[Listing]:
        """The same as `status(at).roster`, for far less work."""
        head = self._readable(self.header(at))
        return roster_for(self._writer.states.at(head.seq), self.viewer.gm)

    def header(self, seq: int | None = None) -> Header:
        """The same as `entry(seq).header`, for far less work. By default, the latest entry's."""
        self._writer.refresh()
        return self._stream.last if seq is None else lookup.header_at(self._stream, seq)

    def entry(self, seq: int) -> Entry:
        self._writer.refresh()
        lookup.header_at(self._stream, seq)
        return self._seen(self._stream.record(seq))

    def entries(
        self,
        *,
        live: bool = True,
        within: range | None = None,
        newest_first: bool = False,
    ) -> Iterator[Entry]:
        """The live line with the asides; or, unless `live`, every entry."""
        self._writer.refresh()
        stream = self._stream
        within = range(1, len(stream) + 1) if within is None else within
        first, last = max(1, within.start), min(len(stream), within.stop - 1)
        if first > last:
            return iter(())
        if not live:
            backwards = map(stream.record, range(last, first - 1, -1))
            return self._all_seen(backwards if newest_first else stream.scan(first, last))
        end = stream.head
        if end.seq > last:
            end = stream.header(history.earliest(stream.header, end, lambda h: h.seq > last).parent)
        records = heapq.merge(
            stream.line(end.seq, after=first - 1),
            lookup.asides(stream, first, last),
            key=lambda record: -record.header.seq,
        )
        return self._all_seen(records if newest_first else reversed(list(records)))

    def events(
        self,
        type: str | None = None,
        *,
        live: bool = True,
        after: int = 0,
        before: int | None = None,
    ) -> Iterator[tuple[int, Event]]:
        """Events in order, each with its entry's number; with `type`, only those of that tag."""
        length = len(self) if before is None else min(len(self), before - 1)
        if type is None:
            found = self.entries(live=live, within=range(after + 1, length + 1))
        else:
            candidates = self._stream.scan(max(1, after + 1), length, f'"type":"{type}"'.encode())
            found = (e for e in self._all_seen(candidates) if not live or self.is_live(e.seq))
        for entry in found:
            for event in entry.events:
                if type is None or tag_of(event) == type:
                    yield entry.seq, event

    def line(self, head: int, *, off: int | None = None) -> Iterator[Entry]:
        """The play that led to entry `head`, latest first; less what it shares with `off`'s."""
        self._writer.refresh()
        stream = self._stream
        end = stream.header(lookup.header_at(stream, head).head)
        other = None if off is None else stream.header(lookup.header_at(stream, off).head)
        shared = history.fork(stream.header, end, other).seq if other else 0
        return self._all_seen(stream.line(end.seq, after=shared))

    def is_live(self, seq: int) -> bool:
        """Whether an entry is on the live line, or is an aside."""
        self._writer.refresh()
        header = lookup.header_at(self._stream, seq)
        return header.is_aside or history.is_on_line(self._stream.header, header, self._stream.head)

    def stand_in(self, seq: int) -> int | None:
        """The live entry that is this one, or stands for it after amendments; if there is one."""
        self._writer.refresh()
        header = lookup.header_at(self._stream, seq)
        return lookup.stand_in(self._stream, seq) if header.is_play else None

    def as_meant(self, seq: int) -> Command:
        """For the GM: an entry's command with full names, and the step itself in place of `next`."""
        from journal.rules.engine.intent import Given

        self._require_gm("read a command as it was meant")
        entry = self.entry(seq)
        assert entry.command is not None
        if not entry.header.parent:
            return entry.command
        given = Given(entry.command, entry.header.by, entry.events, seq)
        before = self._writer.states.at(entry.header.parent)
        intents = self._stream.codec.system.intents()
        return intents.in_full(intents.intent(given, before))

    def round_range(self, number: int, scene: str | None = None) -> range:
        """The entry numbers from a round's opening to its end, on the live line."""
        self._writer.refresh()
        span = Reading(self._stream, self._writer.states).round_span(number, scene)
        return range(span.first, (span.last if span.finished else len(self._stream)) + 1)

    def scene_range(self, scene: str) -> range:
        """The entry numbers of a scene on the live line, by its title or its number."""
        self._writer.refresh()
        span = Reading(self._stream, self._writer.states).scene_span(scene)
        return range(span.first, span.last + 1)

    def session_range(self, number: int) -> range:
        """The entry numbers from the first to the last of a session's live play, if it has any."""
        self._writer.refresh()
        span = lookup.session_span(self._stream, number, number)
        return range(span.first, span.last + 1) if span else range(0)

    def session_entries(
        self, first: int, last: int | None = None, *, live: bool = True
    ) -> list[Entry]:
        """What is filed under a session, or several. Amended play stays with its own session."""
        self._writer.refresh()
        stream, last = self._stream, last or first
        recorded = lookup.existing_session(stream, first, last)
        if not live:
            return list(self.entries(live=False, within=recorded))
        span = lookup.session_span(stream, first, last)
        play = list(stream.line(span.last, after=span.first - 1))[::-1] if span else []
        asides = list(lookup.asides(stream, recorded.start, recorded.stop - 1))[::-1]
        # Merged and not sorted: an amendment may have changed the order of a round's actions.
        records = heapq.merge(
            play, asides, key=lambda record: history.original(stream.header, record.header).seq
        )
        return list(self._all_seen(records))

    def session_titles(self) -> dict[int, str | None]:
        self._writer.refresh()
        title = Reading(self._stream, self._writer.states).session_title
        return self.as_known({n: title(n) for n in range(1, self._stream.last.session + 1)})

    def story_edits(self) -> tuple[Mapping[int, list[int]], Mapping[int, list[int]]]:
        """The numbers of the retellings, by their entry's first number; and of the summaries, by session."""
        self._writer.refresh()
        meta_state = self._writer.states.meta_state()
        return meta_state.retellings, meta_state.summaries

    def disputes(self) -> list[Dispute]:
        self._writer.refresh()
        found = list(self._writer.states.meta_state().disputes)
        return found and self.as_known(found)

    def notebook(self) -> Notebook:
        """The index of the pages and threads."""
        self._writer.refresh()
        return self._writer.states.notebook(gm=self.viewer.gm)

    def as_known(self, words: T) -> T:
        """A text or a struct, less the title in each `[[Title|words]]` that the viewer has no page for."""
        return words if self.viewer.gm else links.as_known(words, self.notebook)

    def options(self) -> list[Option]:
        return list(self._stream.codec.system.options.values())

    # Seats

    def seats(self) -> list[Seat]:
        self._writer.refresh()
        return list(self._writer.states.meta_state().seats.values())

    def new_token(self, seat: str) -> str:
        """A further secret that opens a seat. Only its hash is kept, so it is shown just once."""
        self._require_gm("hand out links")
        named = ((found.name, found) for found in self.seats())
        chosen = pick(seat, named, "seat", if_none="add one first", to_add=give("seat.add", "name"))
        return tokens.mint(self._stream.backend, self.id, self.entry(chosen.id))

    # The audit

    def dealing(self) -> Dealing:
        """Whether dealing is open, and who has cut."""
        self._writer.refresh()
        return standing(self._stream, self._writer.states)

    def receipt(self, at: int | None = None) -> str:
        """`N:HASH`. Whoever keeps it can later prove that entries 1 to N have not changed."""
        seq = self.header(at).seq
        return chain.receipt(seq, self._stream.record(seq).hash)

    def verify(self, receipt: str | None = None, progress: Progress | None = None) -> Verification:
        """Check everything, and raise `Damaged` at the first bad entry."""
        self._writer.refresh()
        return maintenance.verify(self._stream, receipt, progress)

    def audit(
        self,
        receipts: Sequence[str] = (),
        session: int | None = None,
        progress: Progress | None = None,
    ) -> "Outcome":
        """What `projections.audit` makes its report from."""
        from journal.audit.auditing import audit

        with self.trial():
            return audit(
                self._stream, self._writer.states, self.viewer, receipts, session, progress
            )

    def export(self, within: range | None = None) -> Iterator[bytes]:
        """JSON Lines. At a bad entry it raises `Damaged`, having given the good ones before it."""
        self._writer.refresh()
        if within is None:
            return maintenance.export(self._stream, self._writer.states, self.viewer)
        return maintenance.export_some(self._stream, self._writer.states, self.viewer, within)

    def rebuild(self, progress: Progress | None = None) -> int:
        """Throw the snapshots away and replay. Returns how many entries were read."""
        self._require_gm("rebuild the caches")
        self._writer.refresh()
        self._writer.states.forget()
        return maintenance.rebuild(self._stream, progress)

    def _require_gm(self, what: str) -> None:
        if not self.viewer.gm:
            raise Forbidden(f"Only the GM can {what}.", hint="ask the GM")

    def _player_of(self, name: str) -> Viewer:
        state = self._writer.states.at(self._stream.last.head)
        member = find(state, ONLOOKER, name, "character", retired=True, field=None)
        return Viewer(characters=(member.id,))

    def _seen(self, record: Record) -> Entry:
        return next(self._all_seen([record]))

    def _all_seen(self, records: Iterable[Record]) -> Iterator[Entry]:
        reading = Reading(self._stream, self._writer.states)
        linked = links.as_typed if self.viewer.gm else self.as_known
        return (linked(reading.entry(record, self.viewer)) for record in records)

    def _readable(self, header: Header) -> Header:
        head, gate = self._stream.header(header.head), self._writer.states.gate()
        return readable_head(self._stream, gate, self.viewer, head)
