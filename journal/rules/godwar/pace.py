"""Automatic pace: the step that waits for nobody, and who is asked before it (G44, G45)."""

from journal.messages import Command
from journal.rules.engine.pace import AllOrders
from journal.rules.godwar import arithmetic, orders, turn
from journal.rules.godwar import commands as c
from journal.rules.godwar.decide import rounds
from journal.rules.godwar.state import State


def next_step(state: State, given: AllOrders) -> Command | None:
    if not state.in_round:
        return None
    for fighter in (reeling := rounds.reeling(state)):
        if not fighter.unrecorded and orders.in_force(fighter, given).offset == "auto":
            return orders.offset(state, fighter)
    if state.announced:
        return _answer(state, given) or (None if turn.awaited(state, given) else c.Apply())
    if reeling or rounds.unentered(state):
        return None
    if not state.face_up and (turn.awaited(state, given) or turn.foes_are_awaited(state)):
        return None
    queue = arithmetic.queue(state)
    return c.Resolve() if queue and not arithmetic.takes_a_target(queue[0]) else None


def _answer(state: State, given: AllOrders) -> Command | None:
    for fighter, response, action in turn.answers(state):
        assert action.verdict
        standing, succeeds = orders.in_force(fighter, given), action.verdict.success
        move: Command | None = None
        if response == "boost" and standing.boost == "auto" and not succeeds:
            move = orders.boost(state, fighter, action)
        elif response == "defend" and standing.defend == "auto" and succeeds:
            move = orders.defense(state, fighter, action)
        if move:
            return move
    return None
