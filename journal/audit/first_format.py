"""How format 1 decided the commands about the record that go differently today."""

from collections.abc import Callable

from journal.audience import EVERYONE, GM_ONLY, Viewer
from journal.invisible import stray_characters
from journal.log.entries import Emitted
from journal.messages import Command
from journal.meta import commands as c
from journal.meta import disputes, undo
from journal.meta.context import MetaContext
from journal.meta.events import EntryAmended

Play = Callable[[Command, Viewer, int], object]  # decides a stand-in for an entry


def give(context: MetaContext, command: Command, play: Play) -> bool:
    """Whether it was one of those."""
    if isinstance(command, c.Amend):
        _amend(context, command, play)
    elif isinstance(command, c.Ruling) and command.rewind:
        _rule_and_rewind(context, command)
    else:
        return False
    return True


def had_looser_names(command: Command) -> bool:
    match command:
        case c.AddSeat(name=name) | c.StartSession(title=str(name)):
            return bool(stray_characters(name.strip()))
    return False


def _amend(context: MetaContext, command: c.Amend, play: Play) -> None:
    """Later commands were given again as they had been typed."""
    stream, actor = context.stream, context.actor
    old = stream.header(command.entry)
    later = list(stream.line(stream.last.head, after=old.seq))[::-1]
    move = undo.move(stream, "amend", old.parent, command.reason)
    emitted: list[Emitted] = [
        (EVERYONE, move),
        (EVERYONE, EntryAmended(old.seq, command.drop, len(later))),
    ]
    context.append(command, emitted, actor, command_for=GM_ONLY if command.command else None)
    if command.command:
        play(stream.codec.stored(command.command), actor, old.seq)
    for record in later:
        play(stream.codec.command(record), record.header.by, record.header.seq)


def _rule_and_rewind(context: MetaContext, command: c.Ruling) -> None:
    """It went to just before the disputed entry, whatever amendments had made of that."""
    stream = context.stream
    (ruled,) = disputes.ruling(context, c.Ruling(command.dispute, command.text))
    disputed = context.states.meta_state().disputes[command.dispute - 1].entry
    target = stream.header(disputed).parent or stream.header(disputed - 1).head
    emitted: list[Emitted] = [(EVERYONE, ruled), (EVERYONE, undo.move(stream, "rewind", target))]
    context.append(command, emitted, context.actor)
