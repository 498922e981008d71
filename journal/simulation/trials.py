"""What a forecast is made of: a question, the trials that answer it, and each run's outcome."""

from typing import Literal, NamedTuple

from msgspec import Struct

LAST_ROUND = 50  # a run that is still going after this round is undecided

Ending = Literal["win", "loss", "complete", "failed", "undecided"]


class Question(NamedTuple):
    names: tuple[str, ...] = ()
    task: str | None = None
    using: tuple[str, ...] = ()


class Entrant(NamedTuple):
    """Someone who could take part."""

    name: str
    foe: bool
    present: bool
    group: bool = False


class Trial(Struct, frozen=True):
    """All that another process needs to play any run. It holds no secret of the campaign."""

    system: str
    state: bytes
    heroes: tuple[str, ...]  # ids; for a task, everyone who works on it
    foes: tuple[str, ...] = ()
    task: str | None = None
    using: tuple[str, ...] = ()
    seed: int = 0
    styles: tuple[str, str] = ("balanced", "balanced")  # the heroes', and the foes'


class Outcome(Struct, frozen=True, array_like=True):
    ending: Ending
    rounds: int
    minutes: int = 0
    down: tuple[str, ...] = ()  # at any time; for minions, all of them
    dead: tuple[str, ...] = ()
