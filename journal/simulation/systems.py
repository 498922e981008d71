"""What random play and the forecast need from a rule system."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from journal import Command, Refused, Status, systems
from journal.simulation.trials import Entrant, Outcome, Question, Trial

S = TypeVar("S", bound=Status, contravariant=True)


class RandomPlay(Protocol[S]):
    def opening(self, random: Random, /) -> Iterable[Command]:
        """The commands that set up a cast."""

    def random_moves(self, status: S, random: Random, /) -> Iterable[Command]:
        """Commands to choose from. The rules may still refuse one."""

    def next_required_move(self, status: S, random: Random, /) -> Command:
        """A command that the rules must accept, and that brings the round's end nearer."""


class Forecaster(Protocol[S]):
    @property
    def ABILITIES(self) -> Sequence[str]:
        """Those that a long task can use."""

    @property
    def IDLE_OPTIONS(self) -> Sequence[str]:
        """The table options that make no difference to a forecast."""

    def entrants(self, status: S, /) -> list[Entrant]: ...

    def open_tasks(self, status: S, /) -> list[str]: ...

    def trial(self, state: Any, question: Question, /) -> Trial:
        """Set the stage on a state of the caller's own, or refuse the question."""

    def play(self, trial: Trial, run: int, /) -> Outcome:
        """It depends on nothing but the arguments."""

    def tactics(self, task: bool, /) -> Sequence[str]:
        """How everyone plays, and what that leaves out, in sentences."""


class Simulation(NamedTuple):
    random_play: RandomPlay[Any]
    forecaster: Forecaster[Any] | None = None
    why_no_forecast: str = ""


def simulation_of(system: str) -> Simulation:
    found: Simulation = systems.load("journal.simulation", system)
    return found


def random_play_of(system: str) -> RandomPlay[Status]:
    return simulation_of(system).random_play


def forecaster_of(system: str) -> Forecaster[Status]:
    simulation = simulation_of(system)
    if simulation.forecaster is None:
        raise Refused(simulation.why_no_forecast, hint="try the fight by hand, in a rehearsal")
    return simulation.forecaster
