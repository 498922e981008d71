"""From a command to stored entries: decide, seal, append, and try again after a lost race."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

import msgspec

from journal.audience import EVERYONE, GM, GM_ONLY, SEALED, Audience, Viewer, narrowest
from journal.backends.backend import LostRace
from journal.errors import (
    Conflict,
    Forbidden,
    JournalError,
    Refused,
    Unusable,
    give,
    part_of,
    retry,
)
from journal.log import chain, entries, history, lookup
from journal.log.entries import Emitted, Record
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import Command, tag_of
from journal.meta import commands as c
from journal.meta import deciders, undo
from journal.meta.context import MetaContext
from journal.meta.events import EntryAmended
from journal.rules.events import CampaignCreated, SecretDrawn
from journal.text import printable

KEY_MEMORY = 500  # a repeated key is recognised among this many of the latest entries
_LONGEST_KEY = 200
_PATIENCE = 60  # seconds of losing races before giving up


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Writer:
    """Turns commands into entries, and appends them to one campaign's stream."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.states = StateCache(stream)
        self._writing = False
        self._key: str | None = None
        self._needs_head = False

    def refresh(self) -> None:
        if not self._writing:
            self.stream.refresh()

    def write(
        self,
        work: Callable[[], object],
        actor: Viewer,
        key: str | None = None,
        if_entries: int | None = None,
    ) -> range:
        """Record all the commands that `work` gives, or none, and return the entries' numbers."""
        _check_key(key)
        if self._writing:
            return self._stage(work, actor, key, if_entries)
        stream, deadline, first_head = self.stream, time.monotonic() + _PATIENCE, None
        self._needs_head = False
        for attempt in range(1, 10_000):
            with self.trial():
                head = stream.last.head if len(stream) else 0
                moved = self._needs_head and head != first_head
                if moved and not self.repeated(key, actor):
                    raise Conflict(
                        "Someone else played at the same moment, so this may no longer be what "
                        "you meant. Nothing was recorded.",
                        hint="look at the table, then try again",
                    )
                first_head = head
                written = self._stage(work, actor, key, if_entries)
                try:
                    stream.commit()
                except LostRace:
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
        """See no new entries from others, and drop whatever is left pending at the end."""
        self.refresh()
        was_writing, self._writing, length = self._writing, True, len(self.stream)
        try:
            yield
        finally:
            self._writing = was_writing
            self._abandon_after(length)

    def repeated(self, key: str | None, actor: Viewer) -> range:
        """The entries that were recorded under a key before, if any."""
        stream = self.stream
        if key is None:
            return range(0)
        holding = b'"key":' + msgspec.json.encode(key)
        recent = stream.scan(max(1, len(stream) - KEY_MEMORY + 1), len(stream), holding)
        # A GM's script or amendment may hold players' commands, so any of them counts for the GM.
        found = [
            r.header for r in recent if r.header.key == key and (actor.gm or r.header.by == actor)
        ]
        if not found:
            return range(0)
        first = found[0].seq
        while actor.gm and first > 1 and stream.header(first - 1).key == key:
            first -= 1  # a long script reaches back past the memory of keys
        return range(first, found[-1].seq + 1)

    def was_created_with(self, key: str | None) -> bool:
        self.refresh()
        return key is not None and self.stream.header(1).key == key

    def create(self, created: CampaignCreated, seed: int | None) -> None:
        """Add entry 1."""
        secret = os.urandom(32) if seed is None else sha256(f"seed {seed}".encode()).digest()
        emitted: list[Emitted] = [(EVERYONE, created), (SEALED, SecretDrawn(secret.hex()))]
        self._add(c.Init(created.name, created.system), emitted, GM)

    def give(self, command: Command, actor: Viewer) -> None:
        """Decide a command, and leave its entries pending."""
        try:
            self._decide(command, actor)
        except JournalError as error:
            error.command = command
            raise

    def _decide(self, command: Command, actor: Viewer) -> None:
        if not actor.gm and not actor.characters:
            raise Forbidden("An onlooker can watch but not play.", hint="play as a character")
        if not actor.gm and not command.for_players:
            raise Forbidden(
                f"Only the GM can give the {_verb(command)} command.", hint="ask the GM"
            )
        self._needs_head |= command.needs_head or (isinstance(command, c.Ruling) and command.rewind)
        if isinstance(command, c.Amend):
            self._amend(command, actor)
        elif decide := deciders.DECIDERS.get(type(command)):
            events = decide(MetaContext(self.stream, self.states, actor), command)
            self._add(command, [(EVERYONE, event) for event in events], actor)
        else:
            self._play(command, actor)

    def _stage(
        self, work: Callable[[], object], actor: Viewer, key: str | None, if_entries: int | None
    ) -> range:
        if earlier := self.repeated(key, actor):
            return earlier
        length, outer_key = len(self.stream), self._key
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
        return range(length + 1, len(self.stream) + 1)

    def _abandon_after(self, length: int) -> None:
        if self.stream.pending:
            del self.stream.pending[max(0, length - self.stream.stored) :]
            self.states.abandon_after(length)

    def _play(self, command: Command, actor: Viewer, stands_for: int = 0) -> None:
        stream, states = self.stream, self.states
        state, system = states.take(stream.last.head), stream.codec.system
        if stands_for:
            origin = history.original(stream.header, stream.header(stands_for)).seq
            draft = system.decide(state, command, actor, origin)
        else:
            draft = system.decide(
                state, command, actor, len(stream) + 1, lambda: states.meta_state().seated()
            )
        states.keep(self._add(command, draft.emitted, actor, amends=stands_for), draft.state)

    def _amend(self, command: c.Amend, actor: Viewer) -> None:
        stream = self.stream
        if command.drop == (command.command is not None):
            raise Unusable(
                "An amendment replaces a command or drops it.",
                hint="either say what it should have been, or drop it",
                remedies=[retry("command", drop=None), retry(command=None, drop=True)],
            )
        old = lookup.header_at(stream, command.entry, "entry")
        if not old.parent or not history.is_on_line(stream.header, old, stream.head):
            raise Refused(
                f"Entry {old.seq} cannot be amended: it is not a move on the live line of play.",
                hint="choose a move from the log, after entry 1",
                field="entry",
            )
        with part_of("command"):
            replacement = None if command.command is None else stream.codec.checked(command.command)
        if replacement and type(replacement) not in stream.codec.system.deciders:
            raise Refused(
                f"The {_verb(replacement)} command is not a move in the game, so it cannot "
                "replace one.",
                hint="give it by itself",
                field="command",
            )
        later = list(stream.line(stream.last.head, after=old.seq))[::-1]
        emitted: list[Emitted] = [
            (EVERYONE, undo.move(stream, "amend", old.parent, command.reason)),
            (EVERYONE, EntryAmended(old.seq, command.drop, len(later))),
        ]
        # The replacement may name secret cards; its own entry shows it to those who may see it.
        self._add(command, emitted, actor, command_for=GM_ONLY if replacement else None)
        if replacement:
            self._replace(old.seq, replacement, actor)
        for record in later:
            kept = stream.codec.command(record)
            try:
                self._play(kept, record.header.by, record.header.seq)
            except Refused as error:
                raise Refused(
                    f"Entry {record.header.seq} ({_verb(kept)}) would no longer hold: "
                    f"{error.message}",
                    hint="amend that entry first, rewind and play on from there, or record a "
                    "correction now",
                    remedies=[
                        give("amend", "command", entry=record.header.seq),
                        give("rewind", to=old.parent),
                        give("note", "text", corrects=old.seq),
                    ],
                    rule=error.rule,
                ) from None

    def _replace(self, entry: int, replacement: Command, actor: Viewer) -> None:
        try:
            self._play(replacement, actor, entry)
        except JournalError as error:
            # The sender gave an amendment, so a change to the replacement is a change to that.
            fields = msgspec.to_builtins(replacement)
            error.field = "command"
            error.remedies = tuple(
                remedy if remedy.command else retry(command=remedy.applied_to(fields))
                for remedy in error.remedies
                if remedy.command or not (remedy.ask or remedy.choices)
            )
            raise

    def _add(
        self,
        command: Command,
        emitted: Sequence[Emitted],
        actor: Viewer,
        *,
        amends: int = 0,
        command_for: Audience | None = None,
    ) -> Record:
        stream = self.stream
        last = stream.record(len(stream)) if len(stream) else None
        runs = entries.runs(emitted)
        audiences = [audience for audience, _ in runs]
        header = history.next_header(
            stream.header,
            last.header if last else None,
            [event for _, event in emitted],
            at=now(),
            by=actor,
            audiences=(command_for or narrowest(audiences), *audiences),
            key=self._key,
            amends=amends,
        )
        previous = last.hash if last else chain.START
        record = entries.seal(header, command, [events for _, events in runs], previous)
        stream.pending.append(record)
        return record


def _verb(command: Command) -> str:
    return tag_of(command).replace(".", " ")


def _check_key(key: str | None) -> None:
    if key is not None and not (0 < len(key) <= _LONGEST_KEY and printable(key) == key):
        raise Unusable(
            f"A key is printable text of 1 to {_LONGEST_KEY} characters.", hint="a UUID will do"
        )
