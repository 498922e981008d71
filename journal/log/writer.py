"""From a command to stored entries: decide, seal, append, and try again after a lost race."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

import msgspec

from journal.audience import EVERYONE, GM, GM_ONLY, SEALED, Audience, Viewer, narrowest
from journal.backends.backend import Taken
from journal.errors import Conflict, Forbidden, Refused, Unusable
from journal.log import chain, entries, history, lookup
from journal.log.entries import Record, Told
from journal.log.snapshots import States
from journal.log.stream import Ledger
from journal.messages import Command, tag_of
from journal.meta import commands as c
from journal.meta import deciders, undo
from journal.meta.context import Table
from journal.meta.events import EntryAmended
from journal.rules.events import CampaignCreated, SecretDrawn
from journal.text import printable

KEY_MEMORY = 500  # a repeated key is recognised among this many of the latest entries
_LONGEST_KEY = 200
_PATIENCE = 60  # seconds of losing races before giving up


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Scribe:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.states = States(ledger)
        self._writing = False
        self._key: str | None = None
        self._needs_head = False

    def refresh(self) -> None:
        if not self._writing:
            self.ledger.refresh()

    def write(
        self,
        work: Callable[[], object],
        giver: Viewer,
        key: str | None = None,
        if_entries: int | None = None,
    ) -> range:
        """Record all that `work` gives, or nothing, and return the entries' numbers."""
        _check_key(key)
        if self._writing:
            return self._stage(work, giver, key, if_entries)
        ledger, deadline, first_head = self.ledger, time.monotonic() + _PATIENCE, None
        self._needs_head = False
        for attempt in range(1, 10_000):
            with self.trial():
                head = ledger.last.head if len(ledger) else 0
                moved = self._needs_head and head != first_head
                if moved and not self.repeated(key, giver):
                    raise Conflict(
                        "Someone else played at the same moment, so this may no longer be what "
                        "you meant. Nothing was recorded.",
                        hint="look at `status`, then give the command again",
                    )
                first_head = head
                written = self._stage(work, giver, key, if_entries)
                try:
                    ledger.commit()
                except Taken:
                    if time.monotonic() > deadline:
                        break
                else:
                    self.states.save()
                    return written
            time.sleep(os.urandom(1)[0] / 255 * min(0.002 * attempt, 0.05))
        raise Conflict(
            "Other writers kept getting in first. Nothing was recorded.", hint="try again"
        )

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Hold the view of the store still, and drop whatever is left pending at the end."""
        self.refresh()
        was_writing, self._writing, length = self._writing, True, len(self.ledger)
        try:
            yield
        finally:
            self._writing = was_writing
            self._abandon_after(length)

    def repeated(self, key: str | None, giver: Viewer) -> range:
        """The entries that were recorded under a key before, if any."""
        ledger = self.ledger
        if key is None:
            return range(0)
        holding = b'"key":' + msgspec.json.encode(key)
        recent = ledger.scan(max(1, len(ledger) - KEY_MEMORY + 1), len(ledger), holding)
        # A GM's script or amendment may hold players' commands, so any of them counts for the GM.
        found = [
            r.header for r in recent if r.header.key == key and (giver.gm or r.header.by == giver)
        ]
        if not found:
            return range(0)
        first = found[0].seq
        while giver.gm and first > 1 and ledger.header(first - 1).key == key:
            first -= 1  # a long script reaches back past the memory of keys
        return range(first, found[-1].seq + 1)

    def was_founded_with(self, key: str | None) -> bool:
        self.refresh()
        return key is not None and self.ledger.header(1).key == key

    def found(self, created: CampaignCreated, seed: int | None) -> None:
        """Give entry 1."""
        secret = os.urandom(32) if seed is None else sha256(f"seed {seed}".encode()).digest()
        told: list[Told] = [(EVERYONE, created), (SEALED, SecretDrawn(secret.hex()))]
        self._add(c.Init(created.name, created.system), told, GM)

    def give(self, command: Command, giver: Viewer) -> None:
        """Decide a command, and leave its entries pending."""
        if not giver.gm and not giver.characters:
            raise Forbidden("An onlooker can watch but not play.", hint="play with --as NAME")
        if not giver.gm and not command.for_players:
            verb = tag_of(command).replace(".", " ")
            raise Forbidden(f"Only the GM can give `{verb}`.", hint="ask the GM")
        self._needs_head |= command.needs_head or (isinstance(command, c.Ruling) and command.rewind)
        if isinstance(command, c.Amend):
            self._amend(command, giver)
        elif decide := deciders.DECIDERS.get(type(command)):
            events = decide(Table(self.ledger, self.states, giver), command)
            self._add(command, [(EVERYONE, event) for event in events], giver)
        else:
            self._play(command, giver)

    def _stage(
        self, work: Callable[[], object], giver: Viewer, key: str | None, if_entries: int | None
    ) -> range:
        if earlier := self.repeated(key, giver):
            return earlier
        length, outer_key = len(self.ledger), self._key
        if if_entries is not None and if_entries != length:
            raise Conflict(
                f"The journal has {length} entries now, not {if_entries}. Nothing was recorded.",
                hint="look at the table again first",
            )
        self._key = key or outer_key
        try:
            work()
        except BaseException:
            self._abandon_after(length)
            raise
        finally:
            self._key = outer_key
        return range(length + 1, len(self.ledger) + 1)

    def _abandon_after(self, length: int) -> None:
        if self.ledger.pending:
            del self.ledger.pending[max(0, length - self.ledger.stored) :]
            self.states.abandon_after(length)

    def _play(self, command: Command, giver: Viewer, stands_for: int = 0) -> None:
        ledger, states = self.ledger, self.states
        state, system = states.take(ledger.last.head), ledger.codec.system
        if stands_for:
            origin = history.original(ledger.header, ledger.header(stands_for)).seq
            draft = system.decide(state, command, giver, origin)
        else:
            draft = system.decide(
                state, command, giver, len(ledger) + 1, lambda: states.facts().seated()
            )
        states.keep(self._add(command, draft.told, giver, amends=stands_for), draft.state)

    def _amend(self, command: c.Amend, giver: Viewer) -> None:
        ledger = self.ledger
        if command.drop == (command.command is not None):
            raise Unusable(
                "An amendment replaces a command or drops it.",
                hint='give either the new "COMMAND" in quotes, or --drop',
            )
        old = lookup.header_at(ledger, command.entry)
        if not old.parent or not history.is_on_line(ledger.header, old, ledger.head):
            raise Refused(
                f"Entry {old.seq} cannot be amended: only play on the live line can, after entry 1.",
                hint="`log` shows the live line",
            )
        replacement = None if command.command is None else ledger.codec.checked(command.command)
        if replacement and type(replacement) not in ledger.codec.system.deciders:
            raise Refused(
                f"`{tag_of(replacement)}` is not a move in the game, so it cannot replace one.",
                hint="give it by itself",
            )
        later = list(ledger.line(ledger.last.head, after=old.seq))[::-1]
        told: list[Told] = [
            (EVERYONE, undo.move(ledger, "amend", old.parent, command.reason)),
            (EVERYONE, EntryAmended(old.seq, command.drop, len(later))),
        ]
        # The replacement may name secret cards; its own entry shows it to those who may see it.
        self._add(command, told, giver, command_for=GM_ONLY if replacement else None)
        if replacement:
            self._play(replacement, giver, old.seq)
        for record in later:
            kept = ledger.codec.command(record)
            try:
                self._play(kept, record.header.by, record.header.seq)
            except Refused as error:
                raise Refused(
                    f"Entry {record.header.seq} (`{tag_of(kept).replace('.', ' ')}`) would no "
                    f"longer hold: {error.message}",
                    hint=f"amend that entry first, `rewind --to {old.parent}` and play on from "
                    f"there, or put it right from here with --corrects {old.seq}",
                    rule=error.rule,
                ) from None

    def _add(
        self,
        command: Command,
        told: Sequence[Told],
        giver: Viewer,
        *,
        amends: int = 0,
        command_for: Audience | None = None,
    ) -> Record:
        ledger = self.ledger
        last = ledger.record(len(ledger)) if len(ledger) else None
        runs = entries.runs(told)
        audiences = [audience for audience, _ in runs]
        header = history.next_header(
            ledger.header,
            last.header if last else None,
            [event for _, event in told],
            at=now(),
            by=giver,
            audiences=(command_for or narrowest(audiences), *audiences),
            key=self._key,
            amends=amends,
        )
        previous = last.hash if last else chain.START
        record = entries.seal(header, command, [events for _, events in runs], previous)
        ledger.pending.append(record)
        return record


def _check_key(key: str | None) -> None:
    if key is not None and not (0 < len(key) <= _LONGEST_KEY and printable(key) == key):
        raise Unusable(
            f"A key is printable text of 1 to {_LONGEST_KEY} characters.", hint="a UUID will do"
        )
