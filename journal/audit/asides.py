"""What a player can check of the entries that stand outside play."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import structs

from journal.audience import SEALED
from journal.errors import MISFITS, Refused, Unusable
from journal.log import chain, history
from journal.log.entries import Header
from journal.log.stream import Stream
from journal.messages import Command, Event
from journal.meta import commands as c
from journal.meta import deciders
from journal.meta import events as e
from journal.meta.context import MetaContext, SecretlyGiven
from journal.meta.notebook.events import ThreadOpened
from journal.meta.words import following
from journal.meta.words.closing import open_dispute
from journal.rules.engine import differences
from journal.rules.shared.events import CampaignCreated, ReasonGiven

# These depend on parts that a player cannot read.
_NOT_REPEATED = (c.Disclose, c.DiscloseSheet)
_BLIND: dict[type[Event], tuple[str, ...]] = {
    e.HeadMoved: ("seen", "notes", "reason"),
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
    has_gaps: bool,
) -> Iterator[str]:
    """`has_gaps` says that earlier entries have words which were taken back from this player."""
    if command and not (header.by.gm or command.for_players):
        yield "Only the GM can give this command."
    is_old_ruling = header.format == 1 and isinstance(command, c.Ruling)
    is_renewal = all(isinstance(event, e.SecretOpened) for event in events)
    moves_the_head = any(isinstance(event, e.HeadMoved) for event in events)
    is_blind = (
        isinstance(command, _NOT_REPEATED)
        or (isinstance(command, c.Undo | c.Redo) and not moves_the_head and header.is_aside)
        or any(isinstance(event, e.PartsEvent) and not moves_the_head for event in events)
        or (has_gaps and command and (command.in_notebook or isinstance(command, c.StartSession)))
    )
    if command and not (is_blind or is_old_ruling or is_renewal):
        yield from _repeat(context, command, events, words)
    for event in events:
        yield from _dealing(context, event, events)
        yield from _amendment(context, event, events)
        if isinstance(event, e.Retracted):
            yield from _retraction(context, header, event)
        elif isinstance(event, e.HeadMoved) and any(
            due not in events for _, due in following.reopened_by(context, event)
        ):
            yield "Play returns to moves that were taken back, and they are not opened again."


def _repeat(
    context: MetaContext, command: Command, events: Sequence[Event], words: differences.InWords
) -> Iterator[str]:
    """A refusal shows nothing: it may only be for want of a secret."""
    with suppress(Refused, Unusable, *MISFITS):
        if decide := deciders.DECIDERS.get(type(command)):
            due = decide(context, command)
        else:
            decided = deciders.WITH_AUDIENCES[type(command)](context, command)
            emitted = decided.emitted if isinstance(decided, SecretlyGiven) else decided
            due = [event for audience, event in emitted if audience != SEALED]
        own = [event for event in events if not isinstance(event, e.PartsEvent | ReasonGiven)]
        recorded, due = ([comparable(v, _BLIND) for v in each] for each in (own, due))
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
        elif event.kept + len(event.left_out) != later + event.added:
            yield "The amendment does not account for every move that came after its entry."


def _retraction(context: MetaContext, header: Header, event: e.Retracted) -> Iterator[str]:
    """The player cannot read what it names, but the headers show a good deal."""
    stream = context.stream
    for named in map(stream.header, event.entries()):
        if open_dispute(context, named):
            yield f"It takes back entry {named.seq}, which is under an open dispute."
        if event.what == "move":
            if history.is_on_line(stream.header, named, stream.header(header.head)):
                yield f"It takes back entry {named.seq}, which is still part of play."
        elif not _may_be_words(stream, named):
            yield f"It takes back entry {named.seq}, which is more than words."


def _may_be_words(stream: Stream, named: Header) -> bool:
    before = stream.header(named.seq - 1)
    if not named.is_play:
        return named.is_aside and named.head == before.head
    parent = stream.header(named.parent)
    return (named.scene, named.round) == (
        parent.scene,
        parent.round,
    ) and SEALED not in named.audiences
