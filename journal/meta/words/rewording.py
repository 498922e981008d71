"""Rewording a note, thread, title or label, and sharing a secret note. Each is an aside."""

from typing import NamedTuple

from journal.audience import EVERYONE, GM, Audience
from journal.errors import Forbidden, Refused, give, retry
from journal.log import history, lookup
from journal.log.entries import Emitted, Header
from journal.messages import Wording
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import NoteReworded, NoteShared, Restated, Reworded
from journal.meta.notebook.commands import LONGEST_THREAD
from journal.meta.words import copies, retracting
from journal.meta.words.closing import close, restated
from journal.rules.shared.events import NoteAdded
from journal.text import clean_name, clean_text


class _Words(NamedTuple):
    header: Header  # of the entry that first has them, in its live form
    wording: Wording
    audience: Audience


def reword(context: MetaContext, command: c.Reword) -> list[Emitted]:
    header, wording, audience = words = _words_at(context, command.entry)
    if not context.actor.speaks_for(header.by):
        raise Forbidden(
            f"Only its author or the GM can reword a {wording.what}.",
            hint="add a note of your own",
            field="entry",
            remedies=[give("note", "text", corrects=command.entry)],
        )
    text, first = _cleaned(wording, command.text), history.original(context.stream.header, header)
    if command.retract:
        return _in_place_of_the_old(context, command, words, text)
    if wording.what != "note":
        return [(audience, Reworded(wording.what, header.seq, first.seq, text, wording.of))]
    handout = _handout(context, header)
    return [(EVERYONE if handout else audience, NoteReworded(header.seq, first.seq, text, handout))]


def _cleaned(wording: Wording, text: str) -> str:
    if wording.what in ("scene", "session") or (wording.what == "label" and wording.of):
        return clean_name(text, "label" if wording.what == "label" else "title", field="text")
    if wording.what == "thread" and len(text) > LONGEST_THREAD:
        raise Refused(
            f"The text must be at most {LONGEST_THREAD} characters long.",
            hint="put the rest on a page",
            field="text",
        )
    return clean_text(text, wording.what)


def _in_place_of_the_old(
    context: MetaContext, command: c.Reword, words: _Words, text: str
) -> list[Emitted]:
    header, wording, _ = words
    if wording.what in ("scene", "label"):
        # Play cannot do without the events that hold these words, so it is copied with the new.
        if not context.actor.gm:
            raise Forbidden(
                "Only the GM can take back a label's old wording.",
                hint="ask the GM, or leave the old wording on the record",
                field="retract",
                remedies=[retry(retract=None)],
            )
        from journal.meta import amend

        amend.reword(context, command, context.stream.record(header.seq), wording, text)
        return []
    entries = copies.holders(context, header, wording)
    if wording.what == "note":
        entries = [header.seq, *filter(None, [_handout(context, header)])]
    emitted = restated(
        context, entries, lambda event: event.reworded(lambda old: text), always=True
    )
    parts = copies.parts_of(context, header, wording)
    only = dict.fromkeys((seq for seq, _ in parts), header.by.characters)
    return emitted + close(context, "wording", parts, only=only)


def share(context: MetaContext, command: c.Share) -> list[Emitted]:
    lookup.header_at(context.stream, command.entry, "entry")
    if reopened := retracting.reopen(context, command.entry):
        return reopened
    header, wording, audience = _words_at(context, command.entry)
    if wording.what != "note":
        raise Refused(
            f"Entry {command.entry} is not a note, and has not been taken back.",
            hint="the log shows their numbers",
            field="entry",
        )
    if audience == EVERYONE or _handout(context, header):
        raise Refused(
            f"Everyone can read the note at entry {command.entry} already.",
            hint="a handout starts as a secret note or a whisper",
            field="entry",
        )
    reading = context.reading()
    note = reading.events(header.seq)[0]
    assert isinstance(note, NoteAdded)
    first = history.original(context.stream.header, header).seq
    return [(EVERYONE, NoteShared(header.seq, first, reading.new_words(header, note) or note.text))]


def _handout(context: MetaContext, note: Header) -> int:
    """The entry that shared a note. It lapses if an amendment changes that note."""
    reading, seq = context.reading(), copies.handout_of(context, note)
    shared = (v for v in reading.events(seq) if isinstance(v, NoteShared)) if seq else ()
    is_same = any(reading.events(v.entry)[:1] == reading.events(note.seq)[:1] for v in shared)
    return seq if is_same else 0


def _words_at(context: MetaContext, seq: int) -> _Words:
    """The words that an entry holds, stands for, repeats, reworded or shared."""
    stream, reading = context.stream, context.reading()
    header = lookup.header_at(stream, seq, "entry")
    seen = stream.codec.entry(stream.record(seq), context.actor, reading.gate).events
    pointing = next((v for v in seen if isinstance(v, NoteReworded | Reworded | Restated)), None)
    shared = next((v for v in seen if isinstance(v, NoteShared)), None)
    if pointer := pointing or shared:
        header = stream.header(pointer.entry)
        seen = reading.events(header.seq)
    wordings = {wording: None for event in seen for wording in event.wordings()}
    if len(wordings) != 1:
        raise Refused(
            f"Entry {seq} has several labels."
            if wordings
            else f"Entry {seq} is not a note or a thread, and has no title or label.",
            hint="the log shows their numbers",
            field="entry",
        )
    (wording,) = wordings
    if wording.what == "thread":
        header = stream.header(context.states.notebook_state().threads[wording.of].opened)
    elif wording.what == "handout":
        return _words_at(context, header.seq)
    elif header.is_play and not shared:  # a handout outlives its note
        header, wording = _live_form(context, seq, header, wording)
    if reading.gate.gone & {(header.seq, 0), (seq, 0)} and not shared:
        raise Refused(
            f"The {wording.what} at entry {seq} has been taken back.",
            hint="the GM can open it again",
            field="entry",
            remedies=[give("share", entry=header.seq)] * context.actor.gm,
        )
    if wording.what == "label" and wording.of:
        return _label(context, header, wording)
    return _Words(header, wording, _audience(context, header.seq, wording))


def _live_form(
    context: MetaContext, seq: int, header: Header, wording: Wording
) -> tuple[Header, Wording]:
    stream, gate = context.stream, context.states.gate()
    if live := lookup.stand_in(stream, header.seq):
        for event in stream.codec.entry(stream.record(live), context.actor, gate).events:
            for now in event.wordings():
                if now.what == wording.what:
                    return stream.header(live), now
    raise Refused(
        f"The {wording.what} at entry {seq} has been set aside.",
        hint="write it again",
        field="entry",
        remedies=[give("note", "text")] * (wording.what == "note"),
    )


def _label(context: MetaContext, header: Header, wording: Wording) -> _Words:
    """A label begins with its plan, and is everyone's once the plan is face up."""
    stream, found = context.stream, list[_Words]()
    end = history.earliest(
        stream.header,
        stream.head,
        lambda h: h.seq > header.seq and (h.scene, h.round) != (header.scene, header.round),
    )
    for record in stream.line(end.seq):
        if record.header.seq < header.seq and record.header.round != header.round:
            break
        if record.header.round == header.round and (
            audience := _audience(context, record.header.seq, wording)
        ):
            found.append(_Words(record.header, wording, audience))
    is_public = any(each.audience == EVERYONE for each in found)
    return found[-1]._replace(audience=EVERYONE) if is_public else found[-1]


def _audience(context: MetaContext, seq: int, wording: Wording) -> Audience:
    """Of the part that holds these words; nobody, if the entry has none."""
    entry = context.stream.codec.entry(context.stream.record(seq), GM, context.states.gate())
    pairs = zip(entry.events, entry.audiences, strict=True)
    return next((audience for event, audience in pairs if wording in event.wordings()), ())
