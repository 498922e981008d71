"""A campaign as one viewer has it: the one way in for every front end."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

from journal.audience import GM, ONLOOKER, Viewer
from journal.audit import maintenance
from journal.audit.verification import Progress, Verification
from journal.errors import Forbidden, NotFound
from journal.log import chain, history, lookup
from journal.log.entries import Entry, Record
from journal.log.writer import Scribe
from journal.messages import Command, Event, tag_of
from journal.meta import commands as c
from journal.meta import tokens
from journal.meta.state import Dispute, Seat
from journal.rules.draft import find
from journal.rules.events import CampaignCreated
from journal.rules.options import Option
from journal.rules.status import Sight, Status
from journal.text import counted, fold, pick


class Campaign:
    """Got from a `Store`. Every call sees what other processes have added.

    All that it returns is filtered for its `viewer`, and all that it records is given by them.
    It is for one thread at a time, together with the views made from it.
    """

    def __init__(self, scribe: Scribe, created: CampaignCreated, viewer: Viewer = GM) -> None:
        self._scribe = scribe
        self._ledger = scribe.ledger
        self._created = created
        self.id = created.id
        self.name = created.name
        self.system = created.system
        self.viewer = viewer

    def __len__(self) -> int:
        """How many entries there are, on all lines of play and outside them."""
        self._scribe.refresh()
        return len(self._ledger)

    def seen_by(self, who: str | Viewer) -> "Campaign":
        """The same campaign for a character's player, for "table" or for "gm"."""
        if isinstance(who, str):
            self._scribe.refresh()
            who = {"gm": GM, "table": ONLOOKER}.get(fold(who)) or self._player_of(who)
        return Campaign(self._scribe, self._created, who)

    # Recording

    def do(
        self,
        command: Command | Mapping[str, Any],
        *,
        key: str | None = None,
        if_entries: int | None = None,
    ) -> Entry:
        """Record a command and return its entry, or raise and record nothing.

        A repeated `key` records nothing, and returns the first entry again. With `if_entries`,
        the command is refused unless the journal is just that long.
        """
        checked = self._ledger.codec.checked(command)
        written = self._scribe.write(
            lambda: self._scribe.give(checked, self.viewer), self.viewer, key, if_entries
        )
        return self._seen(self._ledger.record(written[0]))

    def undo(self, reason: str | None = None) -> Entry:
        return self.do(c.Undo(reason))

    def redo(self) -> Entry:
        return self.do(c.Redo())

    def batch(self, work: Callable[["Campaign"], object], *, key: str | None = None) -> range:
        """Record all the commands that `work` gives, or none, and return their entries' numbers.

        `work` is called again if another writer gets in first.
        """
        return self._scribe.write(lambda: work(self), self.viewer, key)

    def trial(self) -> AbstractContextManager[None]:
        """Inside it, commands seem to be recorded but are not, and no one else's arrive."""
        return self._scribe.trial()

    # Reading

    def status(self, at: int | None = None) -> Status:
        """The table now, or just after entry `at`."""
        self._scribe.refresh()
        ledger, system = self._ledger, self._ledger.codec.system
        header = ledger.last if at is None else lookup.header_at(ledger, at)
        facts, head = self._scribe.states.facts(), ledger.header(header.head)
        disclosed = not self.viewer.gm and any(
            told.first <= head.seq <= told.last
            and history.is_on_line(ledger.header, head, ledger.header(told.last))
            for told in facts.disclosures
        )
        sight = Sight(
            self.viewer,
            system.name,
            system.options,
            entries=header.seq,
            head=head.seq,
            session=header.session,
            seated=facts.seated(),
            disclosed=disclosed,
        )
        return system.view(self._scribe.states.at(head.seq), sight)

    def entry(self, seq: int) -> Entry:
        self._scribe.refresh()
        lookup.header_at(self._ledger, seq)
        return self._seen(self._ledger.record(seq))

    def entries(
        self,
        *,
        live: bool = True,
        within: range | None = None,
        newest_first: bool = False,
    ) -> Iterator[Entry]:
        """The live line with the facts about the table; or, unless `live`, every entry."""
        self._scribe.refresh()
        ledger = self._ledger
        within = range(1, len(ledger) + 1) if within is None else within
        first, last = max(1, within.start), min(len(ledger), within.stop - 1)
        if first > last:
            return iter(())
        if not live:
            backwards = map(ledger.record, range(last, first - 1, -1))
            return self._all_seen(backwards if newest_first else ledger.scan(first, last))
        end = ledger.head
        if end.seq > last:
            end = ledger.header(history.earliest(ledger.header, end, lambda h: h.seq > last).parent)
        records = heapq.merge(
            ledger.line(end.seq, after=first - 1),
            lookup.asides(ledger, first, last),
            key=lambda record: -record.header.seq,
        )
        return self._all_seen(records if newest_first else reversed(list(records)))

    def events(
        self, type: str | None = None, *, live: bool = True, after: int = 0
    ) -> Iterator[tuple[int, Event]]:
        """Events in order, each with its entry's number; with `type`, only those of that tag."""
        length = len(self)
        if type is None:
            found = self.entries(live=live, within=range(after + 1, length + 1))
        else:
            candidates = self._ledger.scan(after + 1, length, f'"type":"{type}"'.encode())
            found = (e for e in self._all_seen(candidates) if not live or self.is_live(e.seq))
        for entry in found:
            for event in entry.events:
                if type is None or tag_of(event) == type:
                    yield entry.seq, event

    def line(self, head: int, *, off: int | None = None) -> Iterator[Entry]:
        """The play that led to entry `head`, latest first; less what it shares with `off`'s."""
        self._scribe.refresh()
        ledger = self._ledger
        end = ledger.header(lookup.header_at(ledger, head).head)
        other = None if off is None else ledger.header(lookup.header_at(ledger, off).head)
        shared = history.fork(ledger.header, end, other).seq if other else 0
        return self._all_seen(ledger.line(end.seq, after=shared))

    def is_live(self, seq: int) -> bool:
        """Whether an entry is on the live line, or is a fact about the table."""
        self._scribe.refresh()
        header = lookup.header_at(self._ledger, seq)
        return header.is_aside or history.is_on_line(self._ledger.header, header, self._ledger.head)

    def round_range(self, number: int, scene: str | None = None) -> range:
        """The entry numbers from a round's opening to its end, on the live line."""
        self._scribe.refresh()
        span = lookup.round_span(self._ledger, number, scene)
        return range(span.first, (span.last if span.finished else len(self._ledger)) + 1)

    def session_entries(
        self, first: int, last: int | None = None, *, live: bool = True
    ) -> list[Entry]:
        """What is filed under a session, or several. Amended play stays with its own session."""
        self._scribe.refresh()
        ledger, last = self._ledger, last or first
        recorded = lookup.session_entries(ledger, first, last)
        if not recorded:
            raise NotFound(
                f"There is no session {first}: the campaign has had "
                f"{counted(ledger.last.session, 'session')}.",
                hint="sessions count from 1",
            )
        if not live:
            return list(self.entries(live=False, within=recorded))
        span = lookup.session_span(ledger, first, last)
        records = [
            *(ledger.line(span.last, after=span.first - 1) if span else ()),
            *lookup.asides(ledger, recorded.start, recorded.stop - 1),
        ]
        records.sort(key=lambda record: history.original(ledger.header, record.header).seq)
        return list(self._all_seen(records))

    def session_titles(self) -> dict[int, str | None]:
        self._scribe.refresh()
        titles = self._scribe.states.facts().titles
        return {number: titles.get(number) for number in range(1, self._ledger.last.session + 1)}

    def disputes(self) -> list[Dispute]:
        self._scribe.refresh()
        return list(self._scribe.states.facts().disputes)

    def options(self) -> list[Option]:
        return list(self._ledger.codec.system.options.values())

    # Seats

    def seats(self) -> list[Seat]:
        self._scribe.refresh()
        return list(self._scribe.states.facts().seats.values())

    def new_token(self, seat: str) -> str:
        """A further secret that opens a seat. Only its hash is kept, so it is shown just once."""
        self._require_gm("hand out links")
        named = ((found.name, found) for found in self.seats())
        chosen = pick(seat, named, "seat", if_none="`seat add NAME` makes one")
        return tokens.mint(self._ledger.engine, self.id, chosen.id)

    # The audit

    def receipt(self) -> str:
        """`N:HASH`. Whoever keeps it can later prove that entries 1 to N have not changed."""
        seq = len(self)
        return chain.receipt(seq, self._ledger.record(seq).hash)

    def verify(self, receipt: str | None = None, progress: Progress | None = None) -> Verification:
        """Check everything, and raise `Damaged` at the first bad entry."""
        self._scribe.refresh()
        return maintenance.verify(self._ledger, receipt, progress)

    def export(self) -> Iterator[bytes]:
        """JSON Lines. At a bad entry it raises `Damaged`, having given the good ones before it."""
        self._scribe.refresh()
        return maintenance.export(self._ledger, self._scribe.states, self.viewer)

    def rebuild(self, progress: Progress | None = None) -> int:
        """Throw the snapshots away and replay. Returns how many entries were read."""
        self._require_gm("rebuild the caches")
        self._scribe.refresh()
        self._scribe.states.forget()
        return maintenance.rebuild(self._ledger, progress)

    def _require_gm(self, what: str) -> None:
        if not self.viewer.gm:
            raise Forbidden(f"Only the GM can {what}.", hint="ask the GM")

    def _player_of(self, name: str) -> Viewer:
        state = self._scribe.states.at(self._ledger.last.head)
        return Viewer(characters=(find(state, ONLOOKER, name, "character", retired=True).id,))

    def _seen(self, record: Record) -> Entry:
        return next(self._all_seen([record]))

    def _all_seen(self, records: Iterable[Record]) -> Iterator[Entry]:
        opened = frozenset() if self.viewer.gm else self._scribe.states.facts().opened()
        return (self._ledger.codec.entry(record, self.viewer, opened) for record in records)
