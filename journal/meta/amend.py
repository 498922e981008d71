"""Amending: replace or drop an old command, and decide again all that followed, as it was meant."""

from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from journal.audience import EVERYONE, GM, GM_ONLY, Audience, Viewer, narrowest
from journal.errors import InTheWay, JournalError, Refused, Unusable, give, part_of, retry
from journal.ids import ids_in
from journal.log import history, lookup
from journal.log.entries import BY_HAND, Emitted, Header, Marks, Record
from journal.log.stream import Stream
from journal.messages import Command, Event, Wording, verb_of
from journal.meta import commands as c
from journal.meta import dealing, disclosure, sheets, undo
from journal.meta.context import MetaContext
from journal.meta.events import EntryAmended
from journal.meta.notebook import links
from journal.meta.words import copies, following
from journal.meta.words.closing import close, parts_with
from journal.rules.engine.draft import Occasion
from journal.rules.engine.intent import Given, Intent, LeftOut
from journal.rules.shared import commands as play
from journal.rules.shared.events import Added, EntryCorrected, MoveEntered, SheetTouched


class _StandIn(NamedTuple):
    old: int
    command: Command
    actor: Viewer
    emitted: list[Emitted]
    marks: Marks = BY_HAND


def amend(context: MetaContext, command: c.Amend) -> None:
    stream = context.stream
    old, replacement = _amended_entry(stream, command), _replacement(stream, command)
    line = _NewLine(context, old)
    if replacement and command.insert:
        line.insert(replacement)
    elif replacement:
        line.replace(replacement)
    changed = [
        each for each in (not command.insert and stream.codec.command(old), replacement) if each
    ]
    only_notes = all(isinstance(each, play.Note) for each in changed) and not command.insert
    if only_notes and line.is_as_before():
        line.copy_the_rest()
    else:
        line.keep_the_rest()
    move = undo.move(stream, "amend", old.header.parent, command.reason)
    if all(each.only_words for each in changed) and not line.left_out:
        move = msgspec.structs.replace(move, seen=False)
    kept = len(line.stand_ins) - bool(replacement)
    added = sum(each.marks.inserted for each in line.stand_ins)
    amended = EntryAmended(
        old.header.seq, command.drop, kept, line.left_out, inserted=command.insert, added=added
    )
    emitted: list[Emitted] = [(EVERYONE, move), (EVERYONE, amended)]
    if context.format >= 3:
        instead = line.stand_ins[0].emitted if replacement else []
        taken = [] if command.insert else following.dropped_note(context, old, instead)
        taken += following.concealed(context, move, line.old_records, line.end_state)
        audience = following.audience_of(context, old, taken)
        if replacement:
            audience = narrowest([audience, following.known_to(replacement, instead)])
        moved, *reason = following.with_its_reason(move, audience)
        emitted = [moved, (EVERYONE, amended), *reason, *taken]
        emitted += [(EVERYONE, SheetTouched(who)) for who in line.sheets_touched()]
    # The replacement may name secret cards; its own entry shows it to those who may see it.
    _record(context, command, emitted, line, GM_ONLY if replacement else None)


def reword(
    context: MetaContext, command: c.Reword, old: Record, wording: Wording, text: str
) -> None:
    """Copy play with a new title or label, and take back every entry that has the old one."""
    stream, line = context.stream, _NewLine(context, old)
    line.copy_reworded(wording, text)
    move = msgspec.structs.replace(undo.move(stream, "amend", old.header.parent), seen=False)
    amended = EntryAmended(old.header.seq, False, len(line.stand_ins) - 1, only_words=True)
    first = history.original(stream.header, old.header)

    def has_them(event: Event) -> bool:
        return any(each[::2] == wording[::2] for each in event.wordings())

    entries = [
        record.header.seq
        for record in stream.scan(first.seq, len(stream))
        if _may_repeat(stream, record.header, old.header, wording)
        and any(map(has_them, stream.codec.events(record)))
    ]
    parts = [part for seq in entries for part in parts_with(context, seq, has_them)]
    taken = close(context, "move", parts, until=old.header.seq)
    taken += close(context, "wording", copies.later_wordings(context, old.header, wording, entries))
    _record(context, command, [(EVERYONE, move), (EVERYONE, amended), *taken], line, GM_ONLY)


def _may_repeat(stream: Stream, header: Header, source: Header, wording: Wording) -> bool:
    """An action's label is repeated until its round ends. Other words stay in their own entry."""
    if not header.is_play:
        return False
    one, other = header, source
    if wording.what == "label" and wording.of:
        if header.round != source.round:
            return False
        one, other = stream.header(header.scene), stream.header(source.scene)
    return history.original(stream.header, one) == history.original(stream.header, other)


def _record(
    context: MetaContext,
    command: Command,
    emitted: list[Emitted],
    line: "_NewLine",
    command_for: Audience | None,
) -> None:
    old, before = line.old_records[0], len(context.stream)
    disclosed = disclosure.on_the_live_line(context, since=old.header.seq)
    context.append(command, emitted, context.actor, command_for=command_for)
    for each in line.stand_ins:
        context.append(each.command, each.emitted, each.actor, amends=each.old, marks=each.marks)
    for earlier in disclosed:
        if last := line.numbers.get(earlier.last):
            disclosure.renew(context, last)
    sheets.disclose_again(context, old.header.seq, before)
    dealing.open_again(context, before)


def _amended_entry(stream: Stream, command: c.Amend) -> Record:
    old = lookup.header_at(stream, command.entry, "entry")
    if old.parent and history.is_on_line(stream.header, old, stream.head):
        return stream.record(old.seq)
    if old.parent and (now := lookup.stand_in(stream, old.seq)):
        raise Refused(
            f"Entry {old.seq} was replayed by an earlier amendment, and is now entry {now}.",
            hint="amend that one",
            field="entry",
            remedies=[retry(entry=now)],
        )
    raise Refused(
        f"Entry {old.seq} cannot be amended: it is not a move on the live line of play.",
        hint="choose a move from the log, after entry 1",
        field="entry",
    )


def _replacement(stream: Stream, command: c.Amend) -> Command | None:
    if command.drop == (command.command is not None) or (command.drop and command.insert):
        raise Unusable(
            "An amendment replaces a command, puts one in, or drops one.",
            hint="either say what it should have been, or drop it",
            remedies=[retry("command", drop=None), retry(command=None, drop=True)],
        )
    with part_of("command"):
        replacement = None if command.command is None else stream.codec.checked(command.command)
    if replacement and type(replacement) not in stream.codec.system.deciders:
        raise Refused(
            f"The {verb_of(replacement)} command is not a move in the game, so it cannot replace one.",
            hint="give it by itself",
            field="command",
        )
    return replacement


class _NewLine:
    """The entries that take the place of an old one and of all after it. None is recorded yet."""

    def __init__(self, context: MetaContext, old: Record) -> None:
        self._context, self._stream, self._old = context, context.stream, old
        self._system = context.stream.codec.system
        self._reader = self._system.intents()
        self.stand_ins: list[_StandIn] = []
        self.numbers: dict[int, int] = {}  # from each old entry to its stand-in
        self.left_out: dict[int, str] = {}
        self._inserts = False  # the old entry is kept, after a new one
        self._is_copy = False  # nothing was decided again, so `_state` has not moved on
        packed = self._system.pack(context.states.at(old.header.parent))
        self._state = self._system.unpack(packed)
        live = self._stream.line(self._stream.last.head, after=old.header.parent)
        self.old_records = list(live)[::-1]
        self._upcoming = self._intents(self._system.unpack(packed))
        _, self._amended = self._upcoming.popleft()

    def _intents(self, state: Any) -> deque[tuple[int, Intent]]:
        stream, found = self._stream, deque[tuple[int, Intent]]()
        for record in self.old_records:
            header, events = record.header, list(stream.codec.events(record))
            given = Given(stream.codec.command(record), header.by, events, self._origin(header.seq))
            found.append((header.seq, self._reader.intent(given, state)))
            stream.codec.apply(record, state)
        return found

    def insert(self, forgotten: Command) -> None:
        self._upcoming.appendleft((self._old.header.seq, self._amended))
        self._inserts = True
        with part_of("command"):
            self._put_in(self._old.header.seq, forgotten, self._context.actor)

    def _put_in(
        self, before: int, command: Command, actor: Viewer, *, automatic: bool = False
    ) -> None:
        stream, seq, origin = self._stream, self._next_seq(), self._origin(before)
        occasion = Occasion(
            actor,
            seq,
            open_secret=lambda: dealing.open_secret(
                stream, self._context.states.meta_state(), origin
            ),
            as_told=lambda typed: links.as_told(self._context.states, actor, typed),
        )
        emitted = self._system.decide(self._state, command, occasion).emitted
        self.stand_ins.append(_StandIn(before, command, actor, emitted, Marks(True, automatic)))

    def replace(self, replacement: Command) -> None:
        seq = self._old.header.seq
        same_kind = type(replacement) is type(self._amended.command)
        try:
            choice = self._amended.choice if same_kind else None
            self._decide(seq, replacement, self._context.actor, choice)
            self._require_same_ids()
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

    def _require_same_ids(self) -> None:
        """Ids go by position in their entry, and seats and later commands go by ids."""
        was = {v.name: v.who for v in self._stream.codec.events(self._old) if isinstance(v, Added)}
        for _, event in self.stand_ins[0].emitted:
            if isinstance(event, Added) and was.get(event.name, event.who)[1:] != event.who[1:]:
                raise Refused(
                    f"{event.name} would take the place of someone else who was added with them.",
                    hint="keep them in the same order, and retire anyone who is not wanted",
                )

    def is_as_before(self) -> bool:
        """Whether the game stands just as it did after the old entry."""
        before = self._context.states.at(self._old.header.seq)
        return bool(self._state == before)

    def sheets_touched(self) -> list[str]:
        """The secret sheets that the amendment changes while a round is open. An edit is announced too."""
        state, old = (
            self.end_state(),
            [] if self._inserts else self._stream.codec.emitted(self._old),
        )
        new = [
            each
            for one in self.stand_ins[:1]
            if one.old == self._old.header.seq
            for each in one.emitted
        ]
        changed = (
            v for to, v in (*old, *new) if v.sets_sheet and ((to, v) in old) != ((to, v) in new)
        )
        known = (who for who in dict.fromkeys(ids_in(changed)) if who in state.roster)
        return [
            who
            for who in known
            if state.in_round
            and not state.roster[who].hidden
            and state.sheet_audience(who) == GM_ONLY
        ]

    def end_state(self) -> Any:
        return self._context.states.at(self._stream.last.head) if self._is_copy else self._state

    def copy_the_rest(self) -> None:
        self._is_copy = True
        for record in self.old_records[1:]:
            self._copy(record)

    def copy_reworded(self, old: Wording, text: str) -> None:
        for record in self.old_records:
            self._copy(record)
            if _may_repeat(self._stream, record.header, self._old.header, old):
                copy = self.stand_ins.pop()
                emitted = [
                    (to, event.reworded(lambda each: text if each == old else each.text))
                    for to, event in copy.emitted
                ]
                field = copy.command.words_in if record is self.old_records[0] else None
                command = msgspec.structs.replace(copy.command, **{field: text} if field else {})
                self.stand_ins.append(copy._replace(command=command, emitted=emitted))

    def keep_the_rest(self) -> None:
        upcoming = self._upcoming
        while upcoming:
            if early := self._reader.due_first((intent for _, intent in upcoming), self._state):
                taken = [upcoming.popleft() for _ in range(early.stop)]
                upcoming.extendleft(reversed([*taken[early.start :], *taken[: early.start]]))
            self._keep(*upcoming.popleft())

    def _keep(self, seq: int, intent: Intent) -> None:
        if isinstance(intent.command, play.Note):
            # A whisper that was carried over a rewind may name someone who is not on this line.
            self._copy(self._stream.record(seq), alone=True)
            return
        later = (each for _, each in self._upcoming)
        try:
            while self._context.format >= 3 and (
                needed := self._reader.missing(intent, later, self._state)
            ):
                self._put_in(seq, needed, GM, automatic=True)
                later = (each for _, each in self._upcoming)
            by_orders = self._marks_of(seq).automatic and intent.command.for_players
            if by_orders and not self._still_holds(intent):
                self.left_out[seq] = "its orders would not play those cards now"
                return
            command = self._reader.again(intent, self._state)
            if isinstance(command, LeftOut):
                self.left_out[seq] = command.why
                return
            self._decide(seq, self._repointed(command), intent.actor, intent.choice)
        except (Refused, Unusable) as error:
            refusal = InTheWay(
                f"Entry {seq} ({verb_of(intent.command)}) would no longer hold: {error.message}",
                hint="amend that entry first, rewind and play on from there, or record a correction now",
                remedies=[
                    give("amend", "command", entry=seq),
                    give("rewind", to=self._old.header.parent),
                    give("note", "text", corrects=self._old.header.seq),
                ],
                rule=error.rule,
            )
            refusal.entry, refusal.why = seq, error.message
            raise refusal from None

    def _still_holds(self, intent: Intent) -> bool:
        copy = self._system.unpack(self._system.pack(self._state))
        with suppress(Refused):
            if not isinstance(command := self._reader.again(intent, copy), LeftOut):
                self._system.decide(copy, command, Occasion(intent.actor, intent.origin, kept=True))
            return True
        return False

    def _decide(self, old: int, command: Command, actor: Viewer, choice: object) -> None:
        kept, origin, stream = (
            self._inserts or old != self._old.header.seq,
            self._origin(old),
            self._stream,
        )
        marks = self._marks_of(old) if kept else BY_HAND
        events = stream.codec.events(stream.record(old)) if kept else ()
        occasion = Occasion(
            actor,
            origin,
            frozenset(event.who for event in events if isinstance(event, MoveEntered)).copy,
            lambda: dealing.open_secret(stream, self._context.states.meta_state(), origin),
            self._next_seq(),
            choice,
            kept,
            self._rules_for(old) if kept else self._context.format,
            automatic=marks.automatic,
            as_told=lambda typed: links.as_told(self._context.states, actor, typed),
        )
        draft = self._system.decide(self._state, command, occasion)
        self._add(_StandIn(old, command, actor, draft.emitted, marks))

    def _rules_for(self, kept: int) -> int:
        """Format 2 decided all that it kept by its own rules, and so could change old outcomes."""
        if self._context.format < 3:
            return self._context.format
        return lookup.rules_of(self._stream, self._stream.header(kept))

    def _copy(self, old: Record, *, alone: bool = False) -> None:
        """With `alone`, a note goes without any event that the state of its day gave it."""
        command, emitted = self._stream.codec.command(old), self._stream.codec.emitted(old)
        if isinstance(command, play.Note):
            command, of_the_note = following.copy_of_a_note(self._context, old)
            emitted = of_the_note + ([] if alone else emitted[len(of_the_note) :])
        for n, (audience, event) in enumerate(emitted):
            if isinstance(event, EntryCorrected) and event.entry in self.numbers:
                emitted[n] = (audience, EntryCorrected(self.numbers[event.entry]))
        self._add(
            _StandIn(
                old.header.seq,
                self._repointed(command),
                old.header.by,
                emitted,
                self._marks_of(old.header.seq),
            )
        )

    def _marks_of(self, old: int) -> Marks:
        header = self._stream.header(old)
        return BY_HAND if header.inserted else Marks.of(header)

    def _repointed(self, command: Command) -> Command:
        """A correction follows its entry to the stand-in."""
        corrects = self.numbers.get(getattr(command, "corrects", 0))
        return msgspec.structs.replace(command, corrects=corrects) if corrects else command

    def _add(self, stand_in: _StandIn) -> None:
        self.numbers[stand_in.old] = self._next_seq()
        self.stand_ins.append(stand_in)

    def _next_seq(self) -> int:
        return len(self._stream) + len(self.stand_ins) + 2  # after the amendment's own entry

    def _origin(self, seq: int) -> int:
        return history.original(self._stream.header, self._stream.header(seq)).seq
