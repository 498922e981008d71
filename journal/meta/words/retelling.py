"""The GM's edits of the story: how an entry is told, and a session's opening. Each is an aside."""

from typing import Any

from journal.audience import EVERYONE, GM, narrowest
from journal.errors import NotFound, Refused, Unusable
from journal.log import history, lookup
from journal.log.entries import Emitted
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import TOLD_ASIDES, Retold, Summarised
from journal.text import clean_text


def retell(context: MetaContext, command: c.Retell) -> list[Emitted]:
    asked = {
        "text": command.text is not None,
        "cut": command.cut,
        "pin": command.pin,
        "reset": command.reset,
    }
    if sum(asked.values()) != 1:
        raise Unusable(
            "A retelling is a new text, a cut, a pin or a reset.",
            hint="give exactly one of them",
            field="text",
        )
    stream, header = context.stream, lookup.header_at(context.stream, command.entry, "entry")
    live = lookup.stand_in(stream, header.seq) if header.is_play else header.seq
    if live is None or (live, 0) in context.states.gate().gone:
        raise Refused(
            f"Entry {header.seq} has been set aside or taken back, so no recap tells it.",
            hint="the log has the numbers of the entries that stand",
            field="entry",
        )
    entry = context.reading().entry(stream.record(live), GM)
    if not (header.is_play or any(isinstance(event, TOLD_ASIDES) for event in entry.events)):
        raise Refused(
            f"Entry {header.seq} is not part of the story.",
            hint="name a move, a note, a handout or a thread",
            field="entry",
        )
    text = None if command.text is None else clean_text(command.text, "retelling")
    how: Any = next(name for name, is_given in asked.items() if is_given)
    first = history.original(stream.header, stream.header(live)).seq
    audience = EVERYONE if EVERYONE in entry.audiences else narrowest(entry.audiences)
    return [(audience, Retold(live, first, how, text))]


def summarise(context: MetaContext, command: c.Summarise) -> list[Emitted]:
    if (command.text is None) != command.reset:
        raise Unusable("A summary is a text, or a reset.", hint="give one of the two", field="text")
    latest = context.stream.last.session
    if (session := command.session or latest) > latest:
        raise NotFound(
            f"There is no session {session}: the latest is session {latest}.",
            hint="start the session first",
            field="session",
        )
    text = None if command.text is None else clean_text(command.text, "summary")
    return [(EVERYONE, Summarised(session, text))]
