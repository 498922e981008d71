"""GodWar at the command line, put together."""

from pathlib import Path

from cli.godwar import arcana, cast, gm, pace, rounds
from cli.systems import CommandLine, Screens, Shorthand
from journal.rules.godwar.status import Status


class _GodWar:
    verbs = cast.verbs | rounds.verbs | pace.verbs | gm.verbs | arcana.verbs
    demo = Path(__file__).with_name("demo.play")

    def screens(self) -> Screens[Status]:
        from cli.godwar import screens

        return screens

    def shorthand(self) -> Shorthand[Status]:
        from cli.godwar import shorthand

        return shorthand


SYSTEM: CommandLine[Status] = _GodWar()
