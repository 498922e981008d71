"""What random play needs from a rule system."""

from collections.abc import Iterable
from random import Random
from typing import Protocol, TypeVar

from journal import Command, Status, systems

S = TypeVar("S", bound=Status, contravariant=True)


class RandomPlay(Protocol[S]):
    def opening(self, random: Random, /) -> Iterable[Command]:
        """The commands that set up a cast."""

    def random_moves(self, status: S, random: Random, /) -> Iterable[Command]:
        """Commands to choose from. The rules may still refuse one."""

    def next_required_move(self, status: S, random: Random, /) -> Command:
        """A command that the rules must accept, and that brings the round's end nearer."""


def random_play_of(system: str) -> RandomPlay[Status]:
    found: RandomPlay[Status] = systems.load("projections.simulation", system)
    return found
