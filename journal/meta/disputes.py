"""Raising disputes, and ruling on them."""

from journal.errors import NotFound, Refused, Unusable, give, retry
from journal.log import lookup
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta import undo
from journal.meta.context import MetaContext
from journal.text import clean_text, counted


def dispute(context: MetaContext, command: c.Dispute) -> list[Event]:
    stream = context.stream
    if command.round is not None and command.entry is None:
        entry = lookup.round_span(stream, command.round, command.scene).first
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
    if not command.rewind:
        return [ruled]
    if disputed.entry == 1:
        raise Refused(
            "Nothing comes before entry 1.",
            hint="give the ruling without going back",
            field="rewind",
            remedies=[retry(rewind=None)],
        )
    before = context.stream.header(disputed.entry)
    target = before.parent or context.stream.header(disputed.entry - 1).head
    return [ruled, undo.move(context.stream, "rewind", target)]
