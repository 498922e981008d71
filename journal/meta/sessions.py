"""Starting and ending game sessions."""

from journal.audience import EVERYONE
from journal.errors import Refused, give
from journal.log import history
from journal.log.entries import Emitted
from journal.log.stream import Stream
from journal.meta import commands as c
from journal.meta import dealing
from journal.meta import events as e
from journal.meta.context import MetaContext
from journal.rules.shared.events import RoundEnded
from journal.text import clean_name


def start_session(context: MetaContext, command: c.StartSession) -> list[Emitted]:
    last = context.stream.last
    title = None if command.title is None else clean_name(command.title, "title")
    # A session that began by itself only just now is the one that the GM means.
    is_new = last.session not in context.states.meta_state().titles
    if last.running and is_new and not _has_had_a_round(context.stream):
        return [(EVERYONE, e.SessionStarted(last.session, title))]
    ending = end_session(context, c.EndSession()) if last.running else []
    return [*ending, (EVERYONE, e.SessionStarted(last.session + 1, title))]


def _has_had_a_round(stream: Stream) -> bool:
    for record in stream.line(stream.last.head):
        if history.filed_session(stream.header, record.header) < stream.last.session:
            break
        if any(isinstance(event, RoundEnded) for event in stream.codec.events(record)):
            return True
    return False


def end_session(context: MetaContext, command: c.EndSession) -> list[Emitted]:
    last = context.stream.last
    if not last.running:
        raise Refused(
            f"Session {last.session} has ended already.",
            hint="start the next one",
            remedies=[give("session.start")],
        )
    return [(EVERYONE, e.SessionEnded(last.session)), *dealing.at_the_end_of_a_session(context)]
