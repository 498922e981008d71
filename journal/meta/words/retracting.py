"""Taking back an entry's words, or a move that is set aside; and undoing in the notebook."""

from collections.abc import Iterable

from msgspec import structs

from journal.audience import GM_ONLY
from journal.errors import Forbidden, Refused, give
from journal.ids import ids_in
from journal.log import history, lookup
from journal.log.entries import Emitted, Header, Record
from journal.messages import Event, Wording
from journal.meta import commands as c
from journal.meta import undo
from journal.meta.context import MetaContext
from journal.meta.events import (
    HeadMoved,
    NoteReworded,
    NoteShared,
    Part,
    PartsEvent,
    Reopened,
    Restated,
    Retold,
    Retracted,
    Reworded,
    Summarised,
    Taken,
)
from journal.meta.notebook import versions
from journal.meta.notebook.commands import SharePage
from journal.meta.notebook.events import PageWritten, ThreadClosed, ThreadOpened, ThreadReopened
from journal.meta.words import copies
from journal.meta.words.closing import close, open_dispute, parts_with, refuse_disputed, turned
from journal.rules.shared.events import Added, NoteAdded, ReasonGiven, Revealed
from journal.text import optional_text

_TAKEN: dict[type[Event], Taken] = {
    NoteShared: "handout",
    **dict.fromkeys((NoteReworded, Reworded, Restated), "rewording"),
    **dict.fromkeys((ThreadOpened, ThreadClosed, ThreadReopened), "thread"),
    **dict.fromkeys((Retold, Summarised), "retelling"),
}


def retract(context: MetaContext, command: c.Retract) -> list[Emitted]:
    header = lookup.header_at(context.stream, command.entry, "entry")
    if not context.actor.speaks_for(header.by):
        raise Forbidden(
            "Only its author or the GM can take an entry back.", hint="ask the GM", field="entry"
        )
    is_gone = (header.seq, 0) in context.states.gate().gone
    if not is_gone and (emitted := _taken_back(context, header)):
        return emitted
    raise Refused(
        f"Entry {header.seq} has been taken back already.",
        hint="only the GM and its author can read it",
        field="entry",
    )


def _taken_back(context: MetaContext, header: Header) -> list[Emitted]:
    events = context.reading().events(header.seq)
    if written := [event for event in events if isinstance(event, PageWritten)]:
        return [each for v in written for each in versions.retract(context, v.page, header.seq)]
    match events[0] if events else None:
        case NoteAdded() | NoteShared() | ThreadOpened() as event:
            return of_words(context, header, event.wordings()[0])
        case Restated(entry=entry):
            return _taken_back(context, context.stream.header(entry))
        case NoteReworded(entry=entry, text=text):
            # A handout is made from the note as it was worded by then.
            handout = copies.handout_of(context, context.stream.header(entry))
            has_it = handout and parts_with(
                context, handout, lambda v: getattr(v, "text", 0) == text
            )
            return _alone(context, header.seq) + close(context, "handout", has_it or ())
        case Reworded() | ThreadClosed() | Retold() | Summarised():
            return _alone(context, header.seq)
    return _of_a_move(context, header, events)


def of_words(
    context: MetaContext, header: Header, wording: Wording, until: int = 0
) -> list[Emitted]:
    """A note, a handout or a thread, with every entry that repeats it."""
    assert wording.what in ("note", "handout", "thread")
    parts = copies.parts_of(context, header, wording)
    only = dict.fromkeys((seq for seq, _ in parts), header.by.characters)
    return close(context, wording.what, parts, only=only, until=until)


def _alone(context: MetaContext, seq: int) -> list[Emitted]:
    """Whatever words one entry of the notebook has, without any copy of them."""
    events = list(context.stream.codec.events(context.stream.record(seq)))
    pages = [event.page for event in events if isinstance(event, PageWritten)]
    emitted = [each for page in pages for each in versions.close_versions(context, page, [seq])]
    if what := next((_TAKEN[type(v)] for v in events if type(v) in _TAKEN), None):
        emitted += close(context, what, parts_with(context, seq, lambda v: type(v) in _TAKEN))
    return emitted


def _of_a_move(context: MetaContext, header: Header, events: Iterable[Event]) -> list[Emitted]:
    stream, seq = context.stream, header.seq
    if not header.parent or history.is_on_line(stream.header, header, stream.head):
        has_words = any(event.wordings() for event in events)
        raise Refused(
            f"Entry {seq} is not a note, handout, rewording, page version or thread"
            + (", and it is still part of play." if header.parent else "."),
            hint="reword its title or label, and take the old wording back"
            if has_words
            else "a move can be taken back once an undo or an amendment has set it aside",
            field="entry",
            remedies=[give("reword", "text", entry=seq, retract=True)] * has_words,
        )
    if undo.showed(stream, stream.record(seq)):
        raise Refused(
            f"Entry {seq} showed cards or dice, so it stays on the record.",
            hint="the table may need it to judge why play went back",
            field="entry",
        )
    refuse_disputed(context, header)
    return of_moves(context, header, [v.who for v in events if isinstance(v, Added | Revealed)])


def of_moves(
    context: MetaContext, header: Header, members: list[str], live: int = 0
) -> list[Emitted]:
    """A move that is set aside, and those on no live line that name someone whom it brought in.

    `live` is the head, if that is about to move.
    """
    stream, gate = context.stream, context.states.gate()
    head, first = stream.header(live or stream.last.head), history.original(stream.header, header)
    parts = _readable_parts(context, stream.record(header.seq))
    for record in stream.scan(first.seq, len(stream)) if members else ():
        if (
            record.header.is_play
            and not set(members).isdisjoint(ids_in(stream.codec.events(record)))
            and not history.is_on_line(stream.header, record.header, head)
            and not open_dispute(context, record.header)
        ):
            parts += _readable_parts(context, record)
    parts += copies.retellings(context, {seq for seq, _ in parts})
    only = dict.fromkeys((seq for seq, _ in parts), header.by.characters)
    return close(
        context, "move", (p for p in parts if p not in gate.closed), only=only, until=header.seq
    )


def _readable_parts(context: MetaContext, record: Record) -> list[Part]:
    """Of an entry that showed cards or dice, only the command. Its events have ids, not names."""
    seq, opened = record.header.seq, context.states.gate().opened
    parts = parts_with(context, seq, bool)[: 1 if undo.showed(context.stream, record) else None]
    return [p for p in parts if record.header.audiences[p[1] - 1] != GM_ONLY or p in opened]


def reopen(context: MetaContext, seq: int) -> list[Emitted]:
    """What the latest retraction of an entry closed. Of a page, only that one version."""
    standing = context.states.meta_state().retractions
    entries = {
        seq,
        *(at for at, each in context.states.meta_state().restatements if each.entry == seq),
    }
    named = [(at, each) for at, each in standing if not entries.isdisjoint(each.entries())]
    if not named:
        return []
    latest, found = named[-1]
    if not found.page:
        together = (v for at, v in standing if at == latest and (v.until or not v.page))
        return [turned(context, event, Reopened) for event in together]
    return [
        turned(
            context, structs.replace(v, parts=tuple(p for p in v.parts if p[0] == seq)), Reopened
        )
        for _, v in named
        if v.page and seq in v.entries()
    ]


def in_the_notebook(context: MetaContext, command: c.Undo | c.Redo) -> list[Emitted]:
    """Undo the journal's latest entry, if its giver wrote it in the notebook; or redo that."""
    stream, actor = context.stream, context.actor
    last = stream.record(len(stream))
    is_theirs = last.header.by.gm if actor.gm else actor.speaks_for(last.header.by)
    if context.format < 3 or not last.header.is_aside or not is_theirs:
        return []
    given, events = stream.codec.command(last), list(stream.codec.events(last))
    if isinstance(command, c.Redo):
        applies = isinstance(given, c.Undo)
    else:
        applies = isinstance(given, c.Redo) or (
            given.in_notebook and not _came_with_a_reveal(context, last)
        )
    if not applies or any(isinstance(event, HeadMoved) for event in events):
        return []
    emitted = _alone(context, last.header.seq) + [
        turned(context, event, Reopened if isinstance(event, Retracted) else Retracted)
        for event in events
        if isinstance(event, PartsEvent)
    ]
    if reason := optional_text(getattr(command, "reason", None)):
        emitted.append((actor.characters or GM_ONLY, ReasonGiven(reason)))
    return emitted


def _came_with_a_reveal(context: MetaContext, record: Record) -> bool:
    codec, before = context.stream.codec, context.stream.record(record.header.seq - 1)
    revealed = {event.who for event in codec.events(before) if isinstance(event, Revealed)}
    return isinstance(codec.command(record), SharePage) and any(
        isinstance(event, PageWritten) and event.who in revealed for event in codec.events(record)
    )
