"""Which step of the round is due, and who could still answer it."""

from collections.abc import Container
from typing import Literal

from journal.rules.engine.pace import AllOrders
from journal.rules.godwar import arithmetic, orders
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


def awaited(state: State, given: AllOrders) -> list[tuple[Fighter, Response]]:
    """Who could still change what is due, and how. Under automatic pace, only those who are asked."""
    is_auto = option(state, "pace") == "auto"
    if not state.face_up:
        planning = [fighter for fighter in _fit(state) if fighter.dealt]
        if is_auto:
            planning = [f for f in planning if not f.npc and not orders.in_force(f, given).away]
        return [(fighter, "plan") for fighter in planning]
    return [
        (fighter, response)
        for fighter, response, action in answers(state)
        if (
            _is_asked(orders.in_force(fighter, given), response, action)
            if is_auto
            else fighter.dealt
        )
    ]


def answers(state: State) -> list[tuple[Fighter, Response, Action]]:
    """Everyone who could still answer the announcement, whatever their orders."""
    return [
        (fighter, "boost" if fighter.id == action.aim.actor else "defend", action)
        for fighter in _fit(state)
        for action in state.announced_actions()
        if _may_improve(fighter, action) or _may_resist(state, fighter, action)
    ]


def _fit(state: State) -> list[Fighter]:
    return [f for f in state.dealt_in() if f.condition == "standing" and f.id not in state.ready]


def _is_asked(standing: orders.Orders, response: Response, action: Action) -> bool:
    succeeds = action.verdict is not None and action.verdict.success
    if response == "defend":
        return standing.defend == "ask" and succeeds
    return standing.boost == "ask" or (standing.boost == "failing" and not succeeds)


def foes_are_awaited(state: State) -> bool:
    """G44: the GM says when the foes have planned, unless none of them can act."""
    if option(state, "pace") != "auto" or not state.in_round or state.face_up or state.foes_ready:
        return False
    with_cards = (f.npc and f.dealt and f.condition == "standing" for f in state.dealt_in())
    minions = (
        state.roster[who].present and group.up and group.sheet.actions
        for who, group in state.groups.items()
    )
    return any(with_cards) or any(minions)


def holding_up(state: State, seated: Container[str], given: AllOrders) -> list[Fighter]:
    """The seated players whom `next` waits for."""
    return [fighter for fighter, _ in awaited(state, given) if fighter.id in seated]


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
    if fighter.unrecorded:
        return ability is not None
    # A card that lies on the resisting ability already needs no room there.
    return ability is not None and any(
        fighter.held[card].on == ability or _has_room(fighter, ability)
        for card in arithmetic.movable(state, fighter)
    )


def _has_room(fighter: Fighter, ability: str) -> bool:
    """Leaves a Fool in the hand out of account: to wait for it would give it away."""
    bonus = max((found.bonus for found in caps.unused_specialties(fighter, ability)), default=0)
    return caps.room(fighter, ability, bonus) != 0
