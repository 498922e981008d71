"""What a command about the record is decided from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from journal.audience import Audience, Viewer
from journal.log.entries import BY_HAND, Emitted, Marks, Record
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import Command
from journal.meta.words.reading import Reading


class Append(Protocol):
    def __call__(
        self,
        command: Command,
        emitted: Sequence[Emitted],
        actor: Viewer,
        *,
        amends: int = 0,
        marks: Marks = BY_HAND,
        command_for: Audience | None = None,
    ) -> Record: ...


class SecretlyGiven(NamedTuple):
    """A decider's events, where the command holds words that they leave out."""

    emitted: list[Emitted]


class MetaContext(NamedTuple):
    """The record, its states, and who gives the command."""

    stream: Stream
    states: StateCache
    actor: Viewer
    append: Append  # for the commands that make several entries
    new_secret: Callable[[], str]
    format: int  # of the entry that is being decided

    def reading(self) -> Reading:
        return Reading(self.stream, self.states)
