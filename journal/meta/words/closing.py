"""Making the events that retract parts of entries, and those that open them again."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import structs

from journal.audience import EVERYONE, GM, GM_ONLY, SEALED, Audience, narrowest
from journal.errors import Refused, give, retry
from journal.log import history
from journal.log.entries import Emitted, Header
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta.context import MetaContext
from journal.meta.events import Part, PartsEvent, Restatable, Restated, Retracted, Taken
from journal.meta.state import Dispute

P = TypeVar("P", bound=PartsEvent)


class Disputed(Refused):
    """An entry stays as it is while the table argues about it."""


def parts_with(context: MetaContext, seq: int, holds: Callable[[Event], object]) -> list[Part]:
    """An entry's parts that have such an event, after its command's; or none at all."""
    record, codec = context.stream.record(seq), context.stream.codec
    found = [
        (seq, index)
        for index, audience in enumerate(record.header.audiences[1:], 2)
        if audience != SEALED and any(map(holds, codec.run(record, index)))
    ]
    return [(seq, 1), *found] if found else []


def close(
    context: MetaContext,
    what: Taken,
    parts: Iterable[Part],
    *,
    only: Mapping[int, Iterable[str]] = {},
    page: int = 0,
    until: int = 0,
) -> list[Emitted]:
    """Retract those of the parts that are not retracted yet, with one event for each author.

    An entry that repeats someone else's words is in `only`, with those who may keep it.
    """
    stream, gate = context.stream, context.states.gate()
    by_author: dict[tuple[str, ...], list[Part]] = {}
    for seq, index in sorted(set(parts)):
        if (seq, index) in gate.closed and (index == 1 or gate.closed[seq, index].page == page):
            continue
        header = stream.header(seq)
        refuse_disputed(context, header)
        author = tuple(who for who in header.by.characters if who in only.get(seq, [who]))
        by_author.setdefault(author, []).append((seq, index))
    events = (
        Retracted(what, tuple(named), author, context.actor.gm, page, until)
        for author, named in by_author.items()
    )
    return [_addressed(stream, event) for event in events]


def restated(
    context: MetaContext, entries: Iterable[int], change: Callable[[Event], Event], *, always: bool
) -> list[Emitted]:
    """Each part that a change concerns, as it reads after it. These events go first in their entry.

    With `always`, that is each part with a wording, even if the change leaves it the same.
    """
    stream, gate, emitted = context.stream, context.states.gate(), list[Emitted]()
    for seq in entries:
        for index, run in stream.codec.parts(stream.record(seq), GM, gate).items():
            new = tuple(map(change, run))
            is_concerned = new != run or (always and any(event.wordings() for event in run))
            if gate.is_gone((seq, index)) or not is_concerned:
                continue
            events = tuple(event for event in new if isinstance(event, Restatable))
            if events != new:
                raise Refused(
                    f"The old wording cannot be taken back: an earlier release recorded entry {seq} "
                    "in one piece with things that the table must be able to check.",
                    hint="reword it, and leave the old wording on the record",
                    field="retract",
                    remedies=[retry(retract=None)],
                )
            audience = stream.header(seq).audiences[index - 1]
            emitted.append((audience, Restated(seq, index, events, place=2 + len(emitted))))
    return emitted


def turned(context: MetaContext, event: PartsEvent, kind: type[P]) -> Emitted:
    """A retraction as its reopening, or the other way round."""
    fields: dict[str, Any] = structs.asdict(event) | {"by_gm": context.actor.gm}
    return _addressed(context.stream, kind(**fields))


def has_readers(stream: Stream, event: PartsEvent) -> bool:
    """Whether anyone but the GM and the author was meant to read one of the parts."""
    return any(
        audience == EVERYONE or (audience != GM_ONLY and not set(audience) <= set(event.author))
        for audience in _audiences(stream, event)
    )


def _addressed(stream: Stream, event: PartsEvent) -> Emitted:
    is_public = event.until or has_readers(stream, event)
    return EVERYONE if is_public else narrowest(_audiences(stream, event)), event


def _audiences(stream: Stream, event: PartsEvent) -> list[Audience]:
    return [stream.header(seq).audiences[index - 1] for seq, index in event.parts]


def open_dispute(context: MetaContext, header: Header) -> Dispute | None:
    """One that is about this entry in any of its forms, or about its round."""
    stream = context.stream

    def first(seq: int) -> int:
        return history.original(stream.header, stream.header(seq)).seq if seq else 0

    def is_about_it(dispute: Dispute) -> bool:
        if dispute.round is None:
            return first(dispute.entry) == first(header.seq)
        same_scene = first(stream.header(dispute.entry).scene) == first(header.scene)
        return same_scene and header.round == dispute.round and header.seq < dispute.seq

    disputes = context.states.meta_state().disputes
    return next((d for d in disputes if d.ruling is None and is_about_it(d)), None)


def refuse_disputed(context: MetaContext, header: Header) -> None:
    if dispute := open_dispute(context, header):
        raise Disputed(
            f"Entry {header.seq} cannot be taken back while dispute {dispute.id} about it is open.",
            hint="the GM rules on the dispute first",
            remedies=[give("ruling", "text", dispute=dispute.id)] * context.actor.gm,
        )
