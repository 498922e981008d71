"""What a player can check of the entries that stand outside play."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import structs

from journal.audience import SEALED
from journal.errors import MISFITS, Refused, Unusable
from journal.log import chain
from journal.log.entries import Header
from journal.messages import Command, Event
from journal.meta import commands as c
from journal.meta import deciders
from journal.meta import events as e
from journal.meta.context import MetaContext
from journal.meta.notebook.events import ThreadOpened
from journal.rules import differences
from journal.rules.events import CampaignCreated

# These depend on parts that a player cannot read.
_NOT_REPEATED = (c.Disclose, c.DiscloseSheet)
_BLIND: dict[type[Event], tuple[str, ...]] = {
    e.HeadMoved: ("seen", "notes"),
    e.SecretCommitted: ("digest",),
    ThreadOpened: ("thread", "about"),
}


def check_the_start(command: Command | None, events: Sequence[Event], format: int) -> Iterator[str]:
    created = events[0]
    assert isinstance(command, c.Init) and isinstance(created, CampaignCreated)
    said = command if format > 1 else structs.replace(command, id=created.id, seeded=created.seeded)
    if created != CampaignCreated(said.id, said.name, said.system, said.seeded):
        yield "The campaign does not start as its first command says."


def check(
    context: MetaContext,
    header: Header,
    command: Command | None,
    events: Sequence[Event],
    words: differences.InWords,
) -> Iterator[str]:
    if command and not (header.by.gm or command.for_players):
        yield "Only the GM can give this command."
    is_old_ruling = header.format == 1 and isinstance(command, c.Ruling)
    is_renewal = all(isinstance(event, e.SecretOpened) for event in events)
    if command and not (isinstance(command, _NOT_REPEATED) or is_old_ruling or is_renewal):
        yield from _repeat(context, command, events, words)
    for event in events:
        yield from _dealing(context, event, events)
        yield from _amendment(context, event, events)


def _repeat(
    context: MetaContext, command: Command, events: Sequence[Event], words: differences.InWords
) -> Iterator[str]:
    """A refusal shows nothing: it may only be for want of a secret."""
    with suppress(Refused, Unusable, *MISFITS):
        if decide := deciders.DECIDERS.get(type(command)):
            due = decide(context, command)
        else:
            emitted = deciders.WITH_AUDIENCES[type(command)](context, command)
            due = [event for audience, event in emitted if audience != SEALED]
        recorded, due = ([comparable(v, _BLIND) for v in each] for each in (events, due))
        yield from filter(None, [differences.between_lists(recorded, due, words)])


def comparable(event: Event, blind: Mapping[type[Event], tuple[str, ...]]) -> Event:
    return structs.replace(event, **dict.fromkeys(blind.get(type(event), ())))


def _dealing(context: MetaContext, event: Event, events: Sequence[Event]) -> Iterator[str]:
    stream, present = context.stream, context.states.meta_state().commitment()
    match event:
        case e.SecretOpened():
            committed = stream.codec.events(stream.record(min(event.commitment, len(stream))))
            if e.SecretCommitted(chain.digest(event.secret.encode())) not in committed:
                yield "The secret that is opened is not the one that the GM committed to."
        case e.SecretCut() if not present or stream.last.used == present.entry:
            yield "It cuts a secret that had been dealt from already."
        case e.SecretCommitted() if present:
            if not any(
                isinstance(v, e.SecretOpened) and v.commitment == present.entry for v in events
            ):
                yield "A new secret is drawn, and the last one is not opened."
        case e.SessionEnded() if event.number != stream.last.session:
            yield f"It ends session {event.number}, which is not the one that is being played."
        case e.SessionEnded() if present and not context.states.at(stream.last.head).in_round:
            if not any(isinstance(each, e.SecretCommitted) for each in events):
                yield "The session ends, and its secret is not opened."


def _amendment(context: MetaContext, event: Event, events: Sequence[Event]) -> Iterator[str]:
    if isinstance(event, e.EntryAmended):
        stream, move = context.stream, events[0]
        old = stream.header(min(event.entry, len(stream)))
        later = stream.head.depth - old.depth
        due = e.HeadMoved("amend", stream.last.head, old.parent, later + 1)
        if not isinstance(move, e.HeadMoved) or due != structs.replace(
            move, seen=False, reason=None
        ):
            yield "The amendment does not go back to just before the entry that it names."
        elif event.kept + len(event.left_out) != later:
            yield "The amendment does not account for every move that came after its entry."
