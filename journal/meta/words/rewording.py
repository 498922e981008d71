"""Rewording a note, and sharing a secret one. Neither replays anything: both are asides."""

from journal.audience import EVERYONE, Audience, Viewer
from journal.errors import Forbidden, Refused, give
from journal.log import history, lookup
from journal.log.entries import Emitted, Record
from journal.log.stream import Stream
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import NoteReworded, NoteShared
from journal.meta.state import MetaState
from journal.meta.undo import is_own
from journal.rules.events import NoteAdded
from journal.text import clean_text


def reword(context: MetaContext, command: c.Reword) -> list[Emitted]:
    stream, actor, meta = context.stream, context.actor, context.states.meta_state()
    record, audience = _note_at(context, command.entry)
    if not actor.gm and not is_own(record.header.by, actor):
        raise Forbidden(
            "Only its author or the GM can reword a note.",
            hint="add a note of your own",
            field="entry",
            remedies=[give("note", "text", corrects=command.entry)],
        )
    handout = _latest(stream, meta.shared, record)
    first = history.original(stream.header, record.header).seq
    event = NoteReworded(record.header.seq, first, clean_text(command.text), handout)
    return [(EVERYONE if handout else audience, event)]


def share(context: MetaContext, command: c.Share) -> list[Emitted]:
    stream, meta = context.stream, context.states.meta_state()
    record, audience = _note_at(context, command.entry)
    if audience == EVERYONE or _latest(stream, meta.shared, record):
        raise Refused(
            f"Everyone can read the note at entry {command.entry} already.",
            hint="a handout starts as a secret note or a whisper",
            field="entry",
        )
    note = _note_in(stream, record)
    assert note is not None
    text = new_wording(stream, meta, record, context.actor) or note.text
    first = history.original(stream.header, record.header).seq
    return [(EVERYONE, NoteShared(record.header.seq, first, text))]


def new_wording(stream: Stream, meta: MetaState, record: Record, viewer: Viewer) -> str | None:
    """Of a note or a handout, if it has been reworded and the viewer may know how."""
    if not meta.rewordings:
        return None
    if record.header.is_aside:
        seq = meta.rewordings.get(record.header.seq, 0)
    else:
        seq = _latest(stream, meta.rewordings, record)
    if not seq or not viewer.sees(stream.header(seq).audiences[1]):
        return None
    return _aside_at(stream, seq).text


def _latest(stream: Stream, asides: dict[int, int], record: Record) -> int:
    """The entry that reworded or shared a note. It lapses if an amendment changes that note."""
    seq = asides.get(history.original(stream.header, record.header).seq, 0)
    if not seq:
        return 0
    about = stream.record(_aside_at(stream, seq).entry)
    return seq if _note_in(stream, about) == _note_in(stream, record) else 0


def _aside_at(stream: Stream, seq: int) -> NoteReworded | NoteShared:
    event = next(stream.codec.events(stream.record(seq)))
    assert isinstance(event, NoteReworded | NoteShared)
    return event


def _note_in(stream: Stream, record: Record) -> NoteAdded | None:
    return next((e for e in stream.codec.events(record) if isinstance(e, NoteAdded)), None)


def _note_at(context: MetaContext, seq: int) -> tuple[Record, Audience]:
    """The note that an entry holds, stands for, reworded or shared, with its audience."""
    stream = context.stream
    header = lookup.header_at(stream, seq, "entry")
    seen = stream.codec.entry(stream.record(seq), context.actor, ()).events
    event = next((e for e in seen if isinstance(e, NoteAdded | NoteReworded | NoteShared)), None)
    if event is None:
        raise Refused(
            f"Entry {seq} is not a note.", hint="the log shows their numbers", field="entry"
        )
    written = header.seq if isinstance(event, NoteAdded) else event.entry
    live = lookup.stand_in(stream, written)
    if isinstance(event, NoteShared):  # a handout outlives its note
        live = written
    emitted = stream.codec.emitted(stream.record(live)) if live else []
    audience = next((to for to, each in emitted if isinstance(each, NoteAdded)), None)
    if not live or audience is None or (live != written and not context.actor.sees(audience)):
        raise Refused(
            f"The note at entry {seq} has been set aside.",
            hint="write it again",
            field="entry",
            remedies=[give("note", "text")],
        )
    return stream.record(live), audience
