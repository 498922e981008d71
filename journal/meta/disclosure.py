"""Opening a finished round's hands and plans to everyone."""

from journal.errors import Refused, give
from journal.log import lookup
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta.context import MetaContext


def disclose(context: MetaContext, command: c.Disclose) -> list[Event]:
    stream = context.stream
    span = lookup.round_span(stream, command.round, command.scene)
    if not span.finished:
        raise Refused(
            f"Round {command.round} is still being played.",
            hint="finish the round first",
            field="round",
            remedies=[give("end-round")],
        )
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
    return [e.RoundDisclosed(command.round, span.first, span.last, opened)]
