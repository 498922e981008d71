"""What the pages need from a rule system."""

from collections.abc import Mapping
from typing import Protocol

from journal import systems


class Pages(Protocol):
    @property
    def helpers(self) -> Mapping[str, object]:
        """The modules that the system's templates call, by the names that they use."""


def pages_of(system: str) -> Pages:
    found: Pages = systems.load("service", system)
    return found
