"""Raising disputes, and ruling on them."""

from journal.errors import NotFound, Refused, Unusable, give, retry
from journal.log import lookup
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta import undo
from journal.meta.context import MetaContext
from journal.text import clean_text, counted


def dispute(context: MetaContext, command: c.Dispute) -> list[Event]:
    stream = context.stream
    if command.round is not None and command.entry is None:
        entry = context.reading().round_span(command.round, command.scene).first
    elif command.round is None and command.scene is None:
        entry = lookup.header_at(stream, command.entry or stream.last.head, "entry").seq
    else:
        raise Unusable(
            "A dispute is about one entry or one round.",
            hint="name either an entry, or a round and perhaps its scene",
            remedies=[retry("entry", round=None, scene=None), retry("round", entry=None)],
        )
    number = len(context.states.meta_state().disputes) + 1
    return [e.DisputeRaised(number, clean_text(command.text, "dispute"), entry, command.round)]


def ruling(context: MetaContext, command: c.Ruling) -> list[Event]:
    disputes = context.states.meta_state().disputes
    if command.dispute > len(disputes):
        raise NotFound(
            f"There is no dispute {command.dispute}: {counted(len(disputes), 'has', 'have')} "
            "been raised.",
            hint="the list of disputes has their numbers",
            field="dispute",
        )
    disputed = disputes[command.dispute - 1]
    if disputed.ruling is not None:
        raise Refused(
            f"Dispute {disputed.id} was settled at entry {disputed.ruled_at}.",
            hint="to reopen the matter, raise a new dispute",
            field="dispute",
            remedies=[give("dispute", "text", entry=disputed.entry)],
        )
    ruled = e.DisputeRuled(disputed.id, clean_text(command.text, "ruling"))
    if command.keep_notes and not command.rewind:
        raise Unusable(
            "Notes are set aside only when play goes back.",
            hint="go back to before what was disputed, or leave the notes alone",
            field="keep_notes",
            remedies=[retry(rewind=True), retry(keep_notes=None)],
        )
    if not command.rewind:
        return [ruled]
    if disputed.entry == 1:
        raise Refused(
            "Nothing comes before entry 1.",
            hint="give the ruling without going back",
            field="rewind",
            remedies=[retry(rewind=None)],
        )
    target = _just_before(context.stream, disputed.entry)
    return [ruled, undo.rewound(context.stream, target, None, command.keep_notes)]


def _just_before(stream: Stream, seq: int) -> int:
    """Where play stood before an entry, following amendments: an amended slip stays amended."""
    if not stream.header(seq).is_play:
        for event in stream.codec.events(stream.record(seq)):
            if isinstance(event, e.HeadMoved) and (event.how == "amend" or event.notes):
                return event.left  # its stand-ins are the very thing that is disputed
        seq = stream.header(seq - 1).head
    elif live := lookup.stand_in(stream, seq):
        return stream.header(live).parent
    else:
        seq = lookup.versions(stream, seq)[-1].parent
    removed = {
        gone
        for record in stream.scan(seq, len(stream), b'"type":"entry.amended"')
        for event in stream.codec.events(record)
        if isinstance(event, e.EntryAmended)
        for gone in (*event.left_out, *[event.entry] * event.dropped)
    }
    while not (live := lookup.stand_in(stream, seq)):
        latest = lookup.versions(stream, seq)[-1]
        if latest.seq not in removed:
            return latest.seq  # on a line that a rewind has left
        seq = latest.parent
    return live
