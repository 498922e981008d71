"""Opening a finished round's hands and plans to everyone."""

from journal.audience import EVERYONE
from journal.errors import Refused, give
from journal.log import history, lookup
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta.context import MetaContext


def disclose(context: MetaContext, command: c.Disclose) -> list[Event]:
    stream = context.stream
    span = context.reading().round_span(command.round, command.scene)
    if not span.finished:
        raise Refused(
            f"Round {command.round} is still being played.",
            hint="finish the round first",
            field="round",
            remedies=[give("end-round")],
        )
    return [_disclosure(stream, command.round, span)]


def on_the_live_line(context: MetaContext, since: int) -> list[e.RoundDisclosed]:
    """The disclosures of live rounds that end at an entry or after it, each round once."""
    stream = context.stream
    found = {
        each.last: each
        for each in context.states.meta_state().disclosures
        if each.last >= since
        and history.is_on_line(stream.header, stream.header(each.last), stream.head)
    }
    return list(found.values())


def renew(context: MetaContext, entry: int) -> None:
    """Disclose an entry's round again, now that an amendment has replayed it."""
    stream, header = context.stream, context.stream.header(entry)
    span = lookup.span_of_round(stream, header.round, header)
    if span.finished:
        command = c.Disclose(header.round, str(context.states.at(entry).scene))
        disclosed = _disclosure(stream, header.round, span)
        context.append(command, [(EVERYONE, disclosed)], context.actor)


def _disclosure(stream: Stream, number: int, span: lookup.Span) -> e.RoundDisclosed:
    parts = [
        (record, index)
        for record in reversed(list(stream.line(span.last, after=span.first - 1)))
        for index in range(2, len(record.parts))
    ]
    judge = stream.codec.system.disclosable
    verdicts = judge([stream.codec.run(*part) for part in parts]) if judge else []
    opened = tuple(
        (record.header.seq, index)
        for (record, index), may_open in zip(parts, verdicts, strict=False)
        if may_open and isinstance(record.header.audiences[index - 1], tuple)
    )
    return e.RoundDisclosed(number, span.first, span.last, opened)
