"""What follows by itself when the head moves: words are taken back, or opened again."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import structs

from journal.audience import EVERYONE, GM_ONLY, SEALED, Audience, narrowest
from journal.log import history
from journal.log.entries import Emitted, Record
from journal.messages import Command, Event
from journal.meta import undo
from journal.meta.context import MetaContext
from journal.meta.events import HeadMoved, PartsEvent, Reopened, Retracted
from journal.meta.notebook import versions
from journal.meta.words import retracting
from journal.meta.words.closing import Disputed, has_readers, refuse_disputed, turned
from journal.rules.shared import commands as play
from journal.rules.shared.events import Added, EntryCorrected, NoteAdded, ReasonGiven, Revealed
from journal.rules.shared.state import State

# Any other event in a note's entry belongs to the state that the note was written in.
_OF_A_NOTE = (NoteAdded, EntryCorrected)


def with_consequences(context: MetaContext, events: Sequence[Event]) -> list[Emitted]:
    """The events of a command about the record, each with its audience."""
    *others, move = events
    if not isinstance(move, HeadMoved) or context.format < 3:
        return [(EVERYONE, event) for event in events]
    stream, more = context.stream, reopened_by(context, move)
    if move.how == "undo":
        undone = list(stream.line(move.left, after=move.head))[::-1]  # a whole press
        more += [each for record in undone for each in dropped_note(context, record)]
        more += concealed(context, move, undone, lambda: context.states.at(move.head))
    audience: Audience = EVERYONE
    if move.reason:
        shared = history.fork(stream.header, stream.head, stream.header(move.head)).seq
        audience = _widest(context, stream.line(move.left, after=shared), more)
    return [*((EVERYONE, event) for event in others), *with_its_reason(move, audience), *more]


def with_its_reason(move: HeadMoved, audience: Audience) -> list[Emitted]:
    """A reason is as secret as the move that it is about."""
    if not move.reason or audience == EVERYONE:
        return [(EVERYONE, move)]
    return [(EVERYONE, structs.replace(move, reason=None)), (audience, ReasonGiven(move.reason))]


def _widest(context: MetaContext, records: Iterator[Record], more: list[Emitted]) -> Audience:
    audiences = []
    for record in records:
        audiences.append(audience_of(context, record, more))
        if audiences[-1] == EVERYONE:
            return EVERYONE
    return narrowest(audiences)


def audience_of(context: MetaContext, record: Record, more: Sequence[Emitted]) -> Audience:
    """Who knows of a recorded move, once the retractions in `more` hold too."""
    stream, seq = context.stream, record.header.seq
    for each in (*context.states.gate().retractions, *(event for _, event in more)):
        if isinstance(each, Retracted) and (seq, 1) in each.parts:
            return each.author or GM_ONLY
    return known_to(stream.codec.command(record), stream.codec.emitted(record))


def known_to(command: Command, emitted: Sequence[Emitted]) -> Audience:
    """A step such as `deal` names nothing, so it is public although some of its events are not."""
    audiences = [audience for audience, _ in emitted if audience != SEALED]
    fields = msgspec.to_builtins(command)
    is_a_step = all(isinstance(value, int) for name, value in fields.items() if name != "type")
    return EVERYONE if is_a_step and EVERYONE in audiences else narrowest(audiences)


def reopened_by(context: MetaContext, move: HeadMoved) -> list[Emitted]:
    """What was retracted because it was set aside is open again once play returns to it."""
    if not move.restored:
        return []
    stream, standing = context.stream, context.states.meta_state().retractions
    head = stream.header(move.head)
    shared = history.fork(stream.header, stream.head, head).seq
    returning = {
        (at, each.until)
        for at, each in standing
        for seq in ((each.until, *each.entries()) if each.until else ())
        if shared < seq <= head.seq and history.is_on_line(stream.header, stream.header(seq), head)
    }
    return [turned(context, v, Reopened) for at, v in standing if (at, v.until) in returning]


def dropped_note(
    context: MetaContext, record: Record, instead: Sequence[Emitted] = ()
) -> list[Emitted]:
    """A note is taken back unless all of its readers can read a note that takes its place.

    So is a note that is only cut shorter, since the words that were cut are the slip.
    """
    header, events = record.header, context.reading().events(record.header.seq)
    if not events or not isinstance(events[0], NoteAdded):
        return []
    was = header.audiences[1]
    notes = (v for to, v in instead if isinstance(v, NoteAdded) and narrowest([was, to]) == was)
    if any(not _is_cut_from(events[0].text, note.text) for note in notes):
        return []
    with suppress(Disputed):
        emitted = retracting.of_words(context, header, events[0].wordings()[0], until=header.seq)
        if any(isinstance(v, PartsEvent) and has_readers(context.stream, v) for _, v in emitted):
            return emitted
    return []


def _is_cut_from(old: str, new: str) -> bool:
    before, after = (re.findall(r"\w+", text.casefold()) for text in (old, new))
    rest = iter(before)
    return len(after) < len(before) and all(word in rest for word in after)


def concealed(
    context: MetaContext, move: HeadMoved, records: Sequence[Record], after: Callable[[], State]
) -> list[Emitted]:
    """Take back each entry that showed someone whom the players are no longer meant to know so well."""
    stream, emitted = context.stream, list[Emitted]()
    shown = {
        event.who: record.header
        for record in reversed(records)
        for audience, event in stream.codec.emitted(record)
        if audience == EVERYONE and isinstance(event, Added | Revealed)
    }
    if not shown:
        return []
    was, now = context.states.at(move.left), after()
    members = [who for who in shown if _is_narrowed(was, now, who)]
    if members:
        first = min((shown[who] for who in members), key=lambda header: header.seq)
        with suppress(Disputed):
            refuse_disputed(context, first)
            emitted = retracting.of_moves(context, first, members, move.head)
            unknown = [who for who in members if who not in now.roster or now.roster[who].hidden]
            emitted += versions.conceal(context, unknown, first)
    return emitted


def _is_narrowed(was: State, now: State, who: str) -> bool:
    member = now.roster.get(who)
    if member is None or member.hidden:
        return True
    return member.kind != "task" and was.sheet_audience(who) == EVERYONE != now.sheet_audience(who)


def copy_of_a_note(context: MetaContext, record: Record) -> tuple[Command, list[Emitted]]:
    """For a note's stand-in. It must not say again what was taken back."""
    stream, header = context.stream, record.header
    command, gate = stream.codec.command(record), context.states.gate()
    emitted: list[Emitted] = [
        (to, v) for to, v in stream.codec.emitted(record) if isinstance(v, _OF_A_NOTE)
    ]
    if header.seq not in gate.entries:
        return command, emitted
    assert isinstance(command, play.Note)
    note, *rest = context.reading().events(header.seq)[: len(emitted)]
    assert isinstance(note, NoteAdded)
    if gate.is_gone((header.seq, 2)):
        note, command = NoteAdded(note.text, True), structs.replace(command, secret=True, to=None)
        audience: Audience = header.by.characters or GM_ONLY
    else:
        audience = header.audiences[1]
    return structs.replace(command, text=note.text), [(audience, v) for v in (note, *rest)]


def carry_notes(context: MetaContext, moved: HeadMoved) -> None:
    """Copy the notes to the end of the live line, each with its own author and audience."""
    for record in undo.notes_lost(context.stream, moved):
        header = record.header
        context.append(*copy_of_a_note(context, record), header.by, amends=header.seq)
