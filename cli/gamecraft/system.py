"""Gamecraft at the command line, put together."""

from pathlib import Path

from cli.gamecraft import verbs
from cli.systems import CommandLine, Screens, Shorthand
from journal.rules.gamecraft.status import Status


class _Gamecraft:
    verbs = verbs.verbs
    demo = Path(__file__).with_name("demo.play")

    def screens(self) -> Screens[Status]:
        from cli.gamecraft import screens

        return screens

    def shorthand(self) -> Shorthand[Status]:
        from cli.gamecraft import shorthand

        return shorthand


SYSTEM: CommandLine[Status] = _Gamecraft()
