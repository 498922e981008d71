"""The errors that the journal raises, grouped by who can put them right.

A refusal's words are the table's, and fit any screen. What to type or press is in its `field` and
its `remedies`, which each front end shows in its own way.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct

from journal.messages import Command


class Remedy(Struct, frozen=True):
    """One way on from a refusal: another command, or the refused one with changes."""

    command: str | None = None  # a tag; None means the refused command again
    values: dict[str, Any] = {}  # the fields to set; None leaves one out
    ask: tuple[str, ...] = ()  # the fields that the user must fill in
    choices: tuple[str, ...] = ()  # what would do in the error's `field`

    def applied_to(self, refused: Mapping[str, Any]) -> dict[str, Any]:
        """The tagged command to give, before `ask` and `choices` are answered."""
        start = {"type": self.command} if self.command else refused
        return {name: v for name, v in {**start, **self.values}.items() if v is not None}


def give(command: str, /, *ask: str, **values: Any) -> Remedy:
    """Give another command: `give("join", "reason", name="Ada", late=True)`."""
    return Remedy(command, values, ask)


def retry(*ask: str, **values: Any) -> Remedy:
    """Give the refused command again, changed: `retry("reason")`, `retry(vs=None)`."""
    return Remedy(None, values, ask)


def one_of(choices: Iterable[str]) -> Remedy:
    """Give the refused command again, with the field at fault chosen from these."""
    return Remedy(choices=tuple(choices))


# What applying an event, or deciding a command, can raise when the record before it does not fit.
MISFITS = (
    *(LookupError, ValueError, TypeError, AttributeError, AssertionError),
    *(ArithmeticError, StopIteration, msgspec.MsgspecError),
)


class JournalError(Exception):
    """Any failure that the journal can explain: what was wrong, the rule, what would work."""

    def __init__(
        self,
        message: str,
        *,
        hint: str | None = None,
        rule: str | None = None,
        field: str | None = None,
        remedies: Iterable[Remedy] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.rule = rule
        self.field = field  # of the refused command, by its JSON name
        self.remedies = tuple(remedies)
        self.command: Command | None = None  # the refused one; the writer fills it in

    def __str__(self) -> str:
        text = f"{self.message} (rule {self.rule})" if self.rule else self.message
        return f"{text}\nhint: {self.hint}" if self.hint else text


@contextmanager
def part_of(field: str | None) -> Iterator[None]:
    """Decide one command inside another. The inner one's fields mean nothing to the sender."""
    try:
        yield
    except JournalError as error:
        error.field = field
        error.remedies = tuple(remedy for remedy in error.remedies if remedy.command)
        raise


class Refused(JournalError):
    """A rule, a limit or the state of play does not allow this. Nothing was recorded."""


class Forbidden(Refused):
    """The viewer may not do this; the GM, or another player, may."""


class Conflict(Refused):
    """The journal has moved on since the sender looked."""


class InTheWay(Refused):
    """A later entry would no longer hold after an amendment."""

    entry = 0
    why = ""


class NotFound(Refused):
    """There is no such entry, round, session or campaign."""


class Unusable(JournalError):
    """A command or an input file cannot be understood."""


class StorageError(JournalError):
    """The store cannot be opened, read or written."""


class Damaged(StorageError):
    """The record is not as it was written. `entry` is the first bad one, where that is known."""

    SALVAGE = (
        "`journal verify` finds the first bad entry, and `journal export -o FILE` saves the good "
        "ones before it"
    )

    def __init__(self, message: str, *, entry: int | None = None, hint: str | None = None) -> None:
        way_out = "look for a backup or another export" if entry == 1 else self.SALVAGE
        super().__init__(message, hint=hint or way_out)
        self.entry = entry
