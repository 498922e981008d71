"""Declaring a verb, and what a verb can return besides a command."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from journal import Command

F = TypeVar("F", bound=Callable[..., Any])


class Start(NamedTuple):
    """What `init` asks for."""

    name: str
    system: str
    seed: int | None


class DryRun(NamedTuple):
    command: Command


class Reading(NamedTuple):
    """A recording verb was given nothing to record, and shows how things stand."""

    show: Callable[[], None]


class Verb(NamedTuple):
    name: str  # one word, or two as in `character add`
    function: Callable[..., Any]
    group: str
    topic: str  # the word that `journal help` takes for its group
    records: bool

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").strip().splitlines()[0]


class Verbs(dict[str, Verb]):
    def __init__(self, group: str, topic: str) -> None:
        self.group, self.topic = group, topic

    def records(self, name: str) -> Callable[[F], F]:
        return self._adding(name, records=True)

    def runs(self, name: str) -> Callable[[F], F]:
        return self._adding(name, records=False)

    def _adding(self, name: str, *, records: bool) -> Callable[[F], F]:
        def add(function: F) -> F:
            self[name] = Verb(name, function, self.group, self.topic, records)
            return function

        return add
