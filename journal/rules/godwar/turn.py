"""Which step of the round is due, and who could still answer it."""

from collections.abc import Container
from typing import Literal

from journal.rules.godwar import arithmetic
from journal.rules.godwar.cards import can_be_activated
from journal.rules.godwar.decide import caps
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Action, Fighter, State

Response = Literal["plan", "boost", "defend"]


def due(state: State) -> Literal["deal", "resolve", "apply", "end-round"]:
    if not state.in_round:
        return "deal"
    if state.announced:
        return "apply"
    return "resolve" if any(not a.verdict for a in state.actions.values()) else "end-round"


def may_respond(state: State) -> list[tuple[Fighter, Response]]:
    """Who could still change what is due, and how, unless they have said that they are ready."""
    fit = [
        fighter
        for fighter in state.dealt_in()
        if fighter.condition == "standing" and fighter.dealt and fighter.id not in state.ready
    ]
    if not state.face_up:
        return [(fighter, "plan") for fighter in fit]
    return [
        (fighter, "boost" if fighter.id == action.aim.actor else "defend")
        for fighter in fit
        for action in state.announced_actions()
        if _may_improve(fighter, action) or _may_resist(state, fighter, action)
    ]


def holding_up(state: State, seated: Container[str]) -> list[Fighter]:
    """The seated players whom `next` waits for."""
    return [fighter for fighter, _ in may_respond(state) if fighter.id in seated]


def resisting_ability(state: State, fighter: Fighter, action: Action) -> str | None:
    """The defense with which a character can still change an action, if there is one."""
    soaks = action.aim.harms and option(state, "defense-soaks") == "on"
    counts = fighter.id == action.aim.target and not action.rival and (action.vs is None or soaks)
    return action.aim.resist if counts else None


def _may_improve(fighter: Fighter, action: Action) -> bool:
    """With a boost, or by activating a card that lies on the action."""
    aim = action.aim
    if fighter.id != aim.actor:
        return False
    idle = (card for card in fighter.cards_on(aim.number) if card not in action.powers)
    return any(map(can_be_activated, idle)) or bool(
        fighter.hand and _has_room(fighter, aim.ability or "")
    )


def _may_resist(state: State, fighter: Fighter, action: Action) -> bool:
    ability = resisting_ability(state, fighter, action)
    # A card that lies on the resisting ability already needs no room there.
    return ability is not None and any(
        fighter.held[card].on == ability or _has_room(fighter, ability)
        for card in arithmetic.movable(state, fighter)
    )


def _has_room(fighter: Fighter, ability: str) -> bool:
    """Leaves a Fool in the hand out of account: to wait for it would give it away."""
    bonus = max((found.bonus for found in caps.unused_specialties(fighter, ability)), default=0)
    return caps.room(fighter, ability, bonus) != 0
