"""Where the words of a note, a thread or a title stand: in which parts of which entries."""

from collections.abc import Iterable

from journal.log import history, lookup
from journal.log.entries import Header
from journal.messages import Event, Wording
from journal.meta.context import MetaContext
from journal.meta.events import NoteReworded, NoteShared, Part, Restated, Reworded
from journal.meta.words.closing import parts_with
from journal.rules.shared.events import NoteAdded


def holders(context: MetaContext, header: Header, wording: Wording) -> list[int]:
    """The entries that tell of a note, handout, thread or session, apart from its rewordings."""
    if wording.what == "note":
        forms = _forms(context, header)
        handout = handout_of(context, header)
        reading = context.reading()
        shared = (
            (v for v in reading.events(handout) if isinstance(v, NoteShared)) if handout else ()
        )
        return forms + [handout for event in shared if event.entry in forms]
    if wording.what == "thread":
        thread = context.states.notebook_state().threads[wording.of]
        return [thread.opened, *(seq for seq, closes in thread.turns if closes)]
    return [header.seq]


def handout_of(context: MetaContext, note: Header) -> int:
    """The entry that shared some form of a note, unless that handout is taken back."""
    first = history.original(context.stream.header, note).seq
    seq = context.states.meta_state().shared.get(first, 0)
    return 0 if (seq, 0) in context.states.gate().gone else seq


def parts_of(context: MetaContext, header: Header, wording: Wording) -> list[Part]:
    """Every part that holds those words, in any of their wordings."""
    entries = holders(context, header, wording)
    found = [part for seq in entries for part in parts_with(context, seq, Event.wordings)]
    return found + later_wordings(context, header, wording, entries)


def later_wordings(
    context: MetaContext, header: Header, wording: Wording, entries: Iterable[int]
) -> list[Part]:
    """The parts that reworded or restated some of these entries."""
    reading, entries = context.reading(), set(entries)

    def is_theirs(event: Event) -> bool:
        if isinstance(event, NoteReworded) and event.handout in entries:
            return True
        return isinstance(event, NoteReworded | Reworded | Restated) and event.entry in entries

    later = {seq for seq, each in reading.meta.restatements if each.entry in entries}
    later.update(reading.rewording_entries(header, wording))
    found = [part for seq in later for part in parts_with(context, seq, is_theirs)]
    return found + retellings(context, entries)


def retellings(context: MetaContext, entries: Iterable[int]) -> list[Part]:
    """The parts in which the GM tells these entries again."""
    header, retold = context.stream.header, context.states.meta_state().retellings
    firsts = {history.original(header, header(seq)).seq for seq in entries} if retold else ()
    later = (seq for first in firsts for seq in retold.get(first, ()))
    return [
        part
        for seq in later
        for part in parts_with(context, seq, lambda v: getattr(v, "text", None))
    ]


def _forms(context: MetaContext, header: Header) -> list[int]:
    """An amendment copies a note, or changes it. A later form that differs is not meant."""
    reading = context.reading()
    said = {
        form.seq: reading.events(form.seq)[:1]
        for form in lookup.versions(context.stream, header.seq)
    }
    last = max(seq for seq, note in said.items() if note == said[header.seq])
    return [seq for seq, note in said.items() if seq <= last and NoteAdded in map(type, note)]
