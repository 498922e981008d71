"""What the command line needs from a rule system."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar, get_type_hints

from cli.verb import Verb
from journal import Campaign, Command, Status, systems
from journal.messages import Name, tag_of
from journal.systems import rules_of
from projections.wording.lines import Line

S = TypeVar("S", bound=Status, contravariant=True)


class Screens(Protocol[S]):
    """Prints the table."""

    @property
    def SUMMARIES(self) -> Mapping[str, Callable[[S], None]]:
        """Such as `health`, by name."""

    def status(self, now: S, /) -> None: ...


class Shorthand(Protocol[S]):
    """The prompt's short forms, and its completion."""

    @property
    def HELP(self) -> Sequence[tuple[str, str]]:
        """Examples, each with its meaning."""

    @property
    def WORDS(self) -> Sequence[str]:
        """Those that start a line and are not verbs."""

    @property
    def NAMELESS(self) -> Sequence[str]:
        """The verbs that need no name, as they go to whoever is awaited."""

    def expand(
        self, words: list[str], status: S, speaker: str | None, is_verb: bool, /
    ) -> tuple[list[list[str] | Command], str | None]:
        """The commands that some words stand for, and whose name carries over to the next."""

    def on_enter(self, campaign: Campaign, /) -> None: ...

    def glance(self, status: S, /) -> list[Line]:
        """What stays in view above the prompt."""

    def vocabulary(self, kind: str, status: S, name: str | None, /) -> list[str]:
        """What may stand for a verb's metavariable when `name` is playing."""

    def continuations(
        self, words: list[str], typed: str, status: S, speaker: str | None, /
    ) -> list[str]:
        """What may come next in the shorthand."""


class CommandLine(Protocol[S]):
    """The methods import their modules on use, so that a recording command starts quickly."""

    @property
    def verbs(self) -> Mapping[str, Verb]: ...

    @property
    def demo(self) -> Path:
        """The script that `journal demo` plays."""

    def screens(self) -> Screens[S]: ...

    def shorthand(self) -> Shorthand[S]: ...


def command_line_of(system: str) -> CommandLine[Status]:
    found: CommandLine[Status] = systems.load("cli", system)
    return found


@cache
def name_first(system: str) -> dict[str, type[Command]]:
    """The verbs that start with someone's name. In the shorthand, the name may come before them."""
    return {
        tag_of(kind): kind
        for kind in rules_of(system).deciders
        if "." not in tag_of(kind) and kind.__struct_fields__[:1] == ("name",)
        if get_type_hints(kind, include_extras=True)["name"] != Name  # not a new name
    }
