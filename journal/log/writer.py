"""From a command to stored entries: decide, seal, append, and try again after a lost race."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec

from journal.audience import EVERYONE, GM, GM_ONLY, SEALED, Audience, Viewer, narrowest
from journal.backends.backend import LostRace
from journal.errors import (
    Conflict,
    Forbidden,
    JournalError,
    Refused,
)
from journal.log import chain, entries, history, keys
from journal.log.entries import BY_HAND, Emitted, Marks, Record
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import FORMAT, Command, Event, verb_of
from journal.meta import commands as c
from journal.meta import dealing, deciders, disputes
from journal.meta.context import MetaContext, SecretlyGiven
from journal.meta.events import HeadMoved
from journal.meta.notebook import links, pages
from journal.meta.words import following, retracting
from journal.rules.engine.draft import Occasion
from journal.rules.shared.events import CampaignCreated, CastCopied, Revealed, SecretDrawn

_PATIENCE = 60  # seconds of losing races before giving up


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def init_for(created: CampaignCreated, sealed: Sequence[Event]) -> c.Init:
    digest = chain.digest(msgspec.json.encode(sealed))
    copied = any(isinstance(event, CastCopied) for event in sealed)
    return c.Init(created.name, created.system, created.id, created.seeded, copied, digest)


class Writer:
    """Turns commands into entries, and appends them to one campaign's stream."""

    _joins = False  # the next entry belongs to the same press as the one before
    format = FORMAT  # an audit decides old entries again as their own format did

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.states = StateCache(stream)
        self._keys = keys.Recent(stream)
        self._writing = False
        self._key: tuple[str, Viewer] | None = None  # with who sent it
        self._needs_head = self._needs_last = False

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
        keys.check(key)
        if self._writing:
            return self._stage(work, actor, key, if_entries)
        stream, deadline, first_head = self.stream, time.monotonic() + _PATIENCE, None
        self._needs_head = self._needs_last = False
        for attempt in range(1, 10_000):
            with self.trial():
                head = (stream.last.head if len(stream) else 0, stream.replacements)
                moved = self._needs_last or (self._needs_head and head != first_head)
                if moved and not self._keys.used(key, actor):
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

    def was_created_with(self, key: str | None) -> bool:
        self.refresh()
        return key is not None and self.stream.header(1).key == key

    def create(
        self, created: CampaignCreated, seed: int | None, cast: CastCopied | None = None
    ) -> None:
        """Add entry 1."""
        secret = self._new_secret() if seed is None else chain.digest(f"seed {seed}".encode())
        sealed: list[Event] = [SecretDrawn(secret), *([cast] if cast else [])]
        emitted: list[Emitted] = [(EVERYONE, created), *((SEALED, event) for event in sealed)]
        self._add(init_for(created, sealed), emitted, GM)

    def give(self, command: Command, actor: Viewer) -> None:
        """Decide a command and the automatic steps that it sets off, and leave their entries pending."""
        self.give_as_one([command], actor)

    def give_as_one(self, commands: Sequence[Command], actor: Viewer) -> None:
        for number, command in enumerate(commands):
            self._joins = number > 0
            try:
                self._decide(command, actor)
            except JournalError as error:
                error.command = command
                raise
            finally:
                self._joins = False
        if commands and self._sets_the_pace_going(commands[-1]):
            self._take_due_steps()

    def _sets_the_pace_going(self, command: Command) -> bool:
        """G44: after an undo, rewind or amendment, nothing is automatic until the next command of play."""
        stream = self.stream
        if isinstance(command, c.SetOrders):
            return not (stream.last.redo or stream.head.amends)
        return type(command) in stream.codec.system.deciders

    def _take_due_steps(self) -> None:
        system = self.stream.codec.system
        while (state := self.states.at(self.stream.last.head)).options.get("pace") == "auto":
            if (step := system.next_step(state, self.states.meta_state().orders)) is None:
                return
            self._play(step, GM, automatic=True)

    def _decide(self, command: Command, actor: Viewer) -> None:
        if not actor.gm and not actor.characters:
            raise Forbidden("An onlooker can watch but not play.", hint="play as a character")
        if not actor.gm and not command.for_players:
            raise Forbidden(
                f"Only the GM can give the {verb_of(command)} command.", hint="ask the GM"
            )
        self._needs_head |= command.needs_head or (
            isinstance(command, c.Ruling) and (command.rewind or command.accept)
        )
        context = self._context(actor)
        if isinstance(command, c.Amend):
            from journal.meta.amend import amend

            amend(context, command)
        elif isinstance(command, c.Ruling) and command.accept:
            forgotten = disputes.forgotten_move(context, command)
            self._add(command, [(EVERYONE, v) for v in disputes.ruling(context, command)], actor)
            self._decide(forgotten, actor)
        elif isinstance(command, c.Undo | c.Redo) and (
            emitted := retracting.in_the_notebook(context, command)
        ):
            self._needs_last = True  # after any other entry, it would be about play
            self._add(command, emitted, actor)
        elif decide := deciders.DECIDERS.get(type(command)):
            events = decide(context, command)
            self._add(command, following.with_consequences(context, events), actor)
            if isinstance(events[-1], HeadMoved) and events[-1].notes:
                following.carry_notes(context, events[-1])
        elif address := deciders.WITH_AUDIENCES.get(type(command)):
            if isinstance(decided := address(context, command), SecretlyGiven):
                self._add(command, decided.emitted, actor, command_for=actor.characters or GM_ONLY)
            elif decided:
                self._add(command, decided, actor)
        else:
            for _, event in self._play(command, actor):
                if isinstance(event, Revealed):
                    pages.share_on_reveal(context, event.name)

    def allows(self, command: c.Undo | c.Redo, actor: Viewer) -> bool:
        self.refresh()
        context = self._context(actor)
        with suppress(Refused):
            return bool(actor.gm or actor.characters) and bool(
                retracting.in_the_notebook(context, command)
                or deciders.DECIDERS[type(command)](context, command)
            )
        return False

    def _context(self, actor: Viewer) -> MetaContext:
        return MetaContext(
            self.stream, self.states, actor, self._add, self._new_secret, self.format
        )

    def _stage(
        self, work: Callable[[], object], actor: Viewer, key: str | None, if_entries: int | None
    ) -> range:
        if earlier := self._keys.used(key, actor):
            return earlier
        length, outer_key = len(self.stream), self._key
        if if_entries is not None and if_entries != length:
            raise Conflict(
                f"The journal has {length} entries now, not {if_entries}. Nothing was recorded.",
                hint="look at the table again first",
            )
        self._key = (key, actor) if key else outer_key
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

    def _play(self, command: Command, actor: Viewer, *, automatic: bool = False) -> list[Emitted]:
        stream, states = self.stream, self.states
        occasion = self._occasion(actor)._replace(automatic=automatic)
        draft = stream.codec.system.decide(states.take(stream.last.head), command, occasion)
        marks = Marks(automatic=True) if automatic else BY_HAND
        states.keep(self._add(command, draft.emitted, actor, marks=marks), draft.state)
        return draft.emitted

    def _occasion(self, actor: Viewer) -> Occasion:
        meta = self.states.meta_state
        return Occasion(
            actor,
            len(self.stream) + 1,
            lambda: meta().seated(),
            lambda: dealing.open_secret(self.stream, meta()),
            rules=self.format,
            orders=lambda: meta().orders,
            as_told=lambda command: links.as_told(self.states, actor, command),
        )

    def _new_secret(self) -> str:
        return os.urandom(32).hex()

    def _add(
        self,
        command: Command,
        emitted: Sequence[Emitted],
        actor: Viewer,
        *,
        amends: int = 0,
        marks: Marks = BY_HAND,
        command_for: Audience | None = None,
    ) -> Record:
        stream = self.stream
        emitted, narrowed = links.addressed(self.states, command, emitted, actor)
        last = stream.record(len(stream)) if len(stream) else None
        runs, (key, sender) = entries.runs(emitted), self._key or (None, None)
        audiences = [audience for audience, _ in runs]
        header = history.next_header(
            stream.header,
            last.header if last else None,
            [event for _, event in emitted],
            at=now(),
            by=actor,
            audiences=(command_for or narrowed or narrowest(audiences), *audiences),
            key=key,
            keyed_by=sender if sender and not keys.same_sender(sender, actor) else None,
            amends=amends,
            marks=marks._replace(joined=True) if self._joins else marks,
        )
        self._joins = False
        previous = last.hash if last else chain.START
        record = entries.seal(header, command, [events for _, events in runs], previous)
        stream.pending.append(record)
        return record
