"""Raising disputes, and ruling on them."""

from typing import Any

import msgspec

from journal.audience import EVERYONE, GM_ONLY
from journal.errors import NotFound, Refused, Unusable, give, part_of, retry
from journal.log import lookup
from journal.log.entries import Emitted
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta import undo
from journal.meta.context import MetaContext
from journal.rules.engine.draft import Occasion
from journal.text import clean_text, counted


def dispute(context: MetaContext, command: c.Dispute) -> list[Emitted]:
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
    raised = e.DisputeRaised(number, clean_text(command.text, "dispute"), entry, command.round)
    if command.insert is None:
        return [(EVERYONE, raised)]
    proposed = e.MoveProposed(number, _playable_before(context, entry, command.insert))
    return [(EVERYONE, raised), (context.actor.characters or GM_ONLY, proposed)]


def _playable_before(context: MetaContext, entry: int, fields: dict[str, Any]) -> dict[str, Any]:
    """Only the move itself is tried. What it does to later play may be a secret."""
    stream, system = context.stream, context.stream.codec.system
    with part_of("insert"):
        move, parent = stream.codec.checked(fields), stream.header(entry).parent
        if type(move) not in system.deciders or not move.for_players or not parent:
            raise Refused("A dispute can carry only a player's move, before another move.")
        state = system.unpack(system.pack(context.states.at(parent)))
        system.decide(state, move, Occasion(context.actor, len(stream) + 1))
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(move))
    return plain


def forgotten_move(context: MetaContext, command: c.Ruling) -> c.Amend:
    """The amendment that accepts a dispute's move."""
    ruling(context, command)
    stream, disputed = context.stream, context.states.meta_state().disputes[command.dispute - 1]
    events = stream.codec.events(stream.record(disputed.seq))
    proposed = next((event for event in events if isinstance(event, e.MoveProposed)), None)
    if proposed is None or command.rewind:
        raise Refused(
            "A move is put in, or play goes back, not both."
            if proposed
            else f"Dispute {disputed.id} carries no move.",
            hint="give the ruling without accepting a move",
            field="accept",
            remedies=[retry(accept=None)],
        )
    entry = lookup.stand_in(stream, disputed.entry) or disputed.entry
    return c.Amend(entry, proposed.command, reason=f"dispute {disputed.id}", insert=True)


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
