"""Gamecraft at the command line, put together."""

from pathlib import Path
from typing import TYPE_CHECKING

from cli.gamecraft import verbs
from cli.systems import CommandLine, Screens, Shorthand
from journal.rules.gamecraft.status import Status

if TYPE_CHECKING:
    from cli.sheet_import import Layout


class _Gamecraft:
    verbs = verbs.verbs
    demo = Path(__file__).with_name("demo.play")

    def screens(self) -> Screens[Status]:
        from cli.gamecraft import screens

        return screens

    def shorthand(self) -> Shorthand[Status]:
        from cli.gamecraft import shorthand

        return shorthand

    def sheet_layout(self) -> "Layout":
        from cli.gamecraft.sheet_columns import LAYOUT

        return LAYOUT


SYSTEM: CommandLine[Status] = _Gamecraft()
