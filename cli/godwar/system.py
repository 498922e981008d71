"""GodWar at the command line, put together."""

from pathlib import Path
from typing import TYPE_CHECKING

from cli.godwar import cast, gm, rounds
from cli.systems import CommandLine, Screens, Shorthand
from journal.rules.godwar.status import Status

if TYPE_CHECKING:
    from cli.sheet_import import Layout


class _GodWar:
    verbs = cast.verbs | rounds.verbs | gm.verbs
    demo = Path(__file__).with_name("demo.play")

    def screens(self) -> Screens[Status]:
        from cli.godwar import screens

        return screens

    def shorthand(self) -> Shorthand[Status]:
        from cli.godwar import shorthand

        return shorthand

    def sheet_layout(self) -> "Layout":
        from cli.godwar.sheet_columns import LAYOUT

        return LAYOUT


SYSTEM: CommandLine[Status] = _GodWar()
