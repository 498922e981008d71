"""What Gamecraft's steps were meant for, so that an amendment keeps each with its own exchange."""

from collections.abc import Collection

from journal.audience import Viewer
from journal.messages import Command
from journal.rules.engine.intent import Given, Intent, Intents, LeftOut, member_id
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import skills_known_to
from journal.rules.gamecraft.state import State
from journal.rules.shared.commands import RemoveWeapon


class GamecraftIntents(Intents[State]):
    def __init__(self) -> None:
        self._wound_left_out = False

    def vocabulary(
        self, command: Command, actor: Viewer, state: State
    ) -> dict[str, Collection[str]]:
        skills = skills_known_to(state, actor)
        found: dict[str, Collection[str]] = {"skill": skills, "skills": skills}
        if fighter := state.fighters.get(member_id(state, getattr(command, "name", "")) or ""):
            found |= dict.fromkeys(("spend", "overflow", "pools"), tuple(fighter.pools))
            if isinstance(command, c.Attack | RemoveWeapon):
                found["weapon"] = list(fighter.weapons)
        return found

    def with_steps(self, intent: Intent, given: Given, before: State) -> Intent:
        if isinstance(given.command, c.Attack):
            number = next(v.number for v in given.events if isinstance(v, e.AttackMade))
            return intent._replace(choice=number or before.exchanges + 1)
        return intent

    def is_needless(self, intent: Intent, state: State) -> LeftOut | None:
        command = intent.command
        if isinstance(
            command, c.Defend | c.Circumstance | c.Roll | c.Inflict | c.InflictPenalty | c.Wound
        ):
            self._wound_left_out = state.exchange is None
            if state.exchange is None:
                return LeftOut("it only served an exchange that is gone, or is over")
        if isinstance(command, c.Overrule) and self._wound_left_out:
            return LeftOut("the wound that it overruled is gone")
        if isinstance(command, c.EndRound) and not state.in_round:
            return LeftOut("the round that it ended was never opened")
        return None
