"""Undo, redo and rewind: each is an entry that moves the head, and changes nothing else."""

from typing import Literal

from msgspec import structs

from journal.audience import GM
from journal.errors import Forbidden, Refused, Unusable, give, retry
from journal.log import history, lookup
from journal.log.entries import Header, Record
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import HeadMoved
from journal.rules.shared.events import NoteAdded
from journal.text import optional_text

_LOOK_BACK = 300


def undo(context: MetaContext, command: c.Undo) -> list[Event]:
    stream, actor = context.stream, context.actor
    head = stream.record(stream.last.head)
    if not head.header.parent:
        raise Refused(
            "There is nothing to undo: entry 1 starts the campaign.",
            hint="what was undone can be redone" if stream.last.redo else None,
            remedies=[give("redo")] if stream.last.redo else (),
        )
    first = history.first_of_its_press(stream.header, head.header)
    press = list(stream.line(head.header.seq, after=first.parent))
    if not actor.gm:
        by_hand = [record.header for record in press if not record.header.automatic]
        if not by_hand or not all(actor.speaks_for(header.by) for header in by_hand):
            raise Forbidden(
                "A player can undo only the latest move, and only their own.",
                hint="ask the GM",
            )
        if any(showed(stream, record) for record in press):
            raise Forbidden(
                "That move showed cards or dice, so only the GM can undo it.",
                hint="ask the GM, or dispute it",
                remedies=[give("dispute", "text", entry=head.header.seq)],
            )
    return [move(stream, "undo", first.parent, command.reason)]


def redo(context: MetaContext, command: c.Redo) -> list[Event]:
    stream, actor = context.stream, context.actor
    target = history.redo_target(stream.header, stream.last)
    if target is None:
        raise Refused(
            "There is nothing to redo. An undo or rewind can be redone only until play goes on.",
            hint="the full log shows every line of play, and the GM can rewind to any of them",
            remedies=[give("rewind", "to")],
        )
    if not actor.speaks_for(stream.header(stream.last.redo).by):
        raise Forbidden("A player can redo only what they undid.", hint="ask the GM")
    return [move(stream, "redo", target)]


def rewind(context: MetaContext, command: c.Rewind) -> list[Event]:
    stream = context.stream
    if command.round is not None and command.to is None:
        opening = context.reading().round_span(command.round, command.scene).first
        target = stream.header(opening).parent
    elif command.to is not None and command.round is None and command.scene is None:
        target = lookup.header_at(stream, command.to, "to").head
    else:
        raise Unusable(
            "A rewind goes to an entry or to a round.",
            hint="name either an entry, or a round and perhaps its scene",
            remedies=[retry("to", round=None, scene=None), retry("round", to=None)],
        )
    return [rewound(stream, target, command.reason, command.keep_notes)]


def rewound(stream: Stream, target: int, reason: str | None, keep_notes: bool) -> HeadMoved:
    moved = move(stream, "rewind", target, reason)
    return structs.replace(moved, notes=len(notes_lost(stream, moved))) if keep_notes else moved


def notes_lost(stream: Stream, moved: HeadMoved) -> list[Record]:
    """Those of the line that is left, unless the other line has them too, in whatever wording."""
    shared = history.fork(stream.header, stream.header(moved.left), stream.header(moved.head)).seq

    def notes(head: int) -> dict[int, Record]:
        return {
            history.original(stream.header, record.header).seq: record
            for record in stream.line(head, after=shared)
            if any(isinstance(event, NoteAdded) for event in stream.codec.events(record))
        }

    kept = notes(moved.head)
    return [record for first, record in notes(moved.left).items() if first not in kept][::-1]


def move(
    stream: Stream,
    how: Literal["undo", "redo", "rewind", "amend"],
    target: int,
    reason: str | None = None,
) -> HeadMoved:
    left, head = stream.head, stream.header(target)
    shared = history.fork(stream.header, left, head)
    return HeadMoved(
        how,
        left.seq,
        target,
        set_aside=left.depth - shared.depth,
        restored=head.depth - shared.depth,
        seen=_any_seen(stream, left, shared),
        reason=optional_text(reason),
    )


def _any_seen(stream: Stream, left: Header, shared: Header) -> bool:
    for step, record in enumerate(stream.line(left.seq, after=shared.seq)):
        if step == _LOOK_BACK:
            # So far back, it is enough to know that a round was opened on the way.
            return (left.scene, left.round) != (shared.scene, shared.round)
        if showed(stream, record):
            return True
    return False


def showed(stream: Stream, record: Record) -> bool:
    return bool(stream.codec.entry(record, GM).shown())
