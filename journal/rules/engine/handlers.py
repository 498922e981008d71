"""Tables from a message's type to the function that deals with it."""

from collections.abc import Callable
from typing import Any, TypeVar

from journal.messages import Command

M = TypeVar("M")
C = TypeVar("C", bound=Command)
D = TypeVar("D")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Handlers(dict[type[M], Callable[[Any, Any], Any]]):
    """One function a message type. Its keys are the types that are known."""

    def on(self, *types: type[M]) -> Callable[[F], F]:
        def register(handler: F) -> F:
            self.update(dict.fromkeys(types, handler))
            return handler

        return register


def decider(
    command: type[C], decide: Callable[[D, C], R]
) -> tuple[type[Command], Callable[[D, Any], R]]:
    """One item of a list of deciders. It is here so that mypy checks that the two belong together."""
    return command, decide
