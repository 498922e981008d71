"""The registry of rule systems in this layer: how each one's events and status are read."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from journal import Event
from projections.lines import Line

_PACKAGES = {
    "godwar": "projections.godwar",
    "gamecraft": "projections.gamecraft",
}

# What a diff compares: (id, aspect) to its value in the table's words.
Aspects = dict[tuple[str, str], str]


class Reader(NamedTuple):
    """What a system's `reader` module offers as `READER`."""

    narrators: Mapping[type[Event], Callable[..., Line | list[Line] | None]]
    rulebook: Mapping[str, str]  # each rule in a sentence
    waiting: Callable[[Any], str]  # what the table waits for, from its status
    aspects: Callable[[Any], Aspects]
    projections: Mapping[str, Callable[[Any], dict[str, Any]]]
    arguments: Mapping[str, tuple[str, ...]]  # where a command's are not just its required fields
    put_back: Callable[[Any, Any], list[str]] = lambda before, after: []


def part(system: str, module: str) -> ModuleType:
    """One of a system's modules, imported only when it is needed."""
    if module in ("random_play", "tactics"):
        return import_module(f"projections.simulation.{system}.{module}")
    return import_module(f"{_PACKAGES[system]}.{module}")


@cache
def reader(system: str) -> Reader:
    found: Reader = part(system, "reader").READER
    return found
