"""Announcing, boosting and applying actions (G15 to G17), and taking whichever step is due."""

from journal.errors import Refused, Unusable, give, part_of, retry
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import plain_value
from journal.rules.godwar.decide import caps, conditions, damage, decks, rounds, tasks
from journal.rules.godwar.decide.arguments import from_hand
from journal.rules.godwar.decide.preconditions import player
from journal.rules.godwar.state import Action, Draft, State
from journal.rules.godwar.turn import due, holding_up
from journal.rules.godwar.values import GM_DECK, Plan
from journal.text import listed


def resolve(draft: Draft, command: c.Resolve) -> None:
    state = draft.state
    if command.vs is not None and command.draw is not None:
        raise Unusable(
            "A target number is given or drawn, not both.",
            hint="choose one of the two",
            remedies=[retry(vs=None), retry(draw=None)],
        )
    rounds.require_settled(state, "Nothing more resolves")
    if not (queue := arithmetic.queue(state)):
        plan = give("assign", "name", "ability", "cards")
        raise Refused(
            "There is no action to resolve.",
            hint="end the round" if state.face_up else "plan one, or end the round",
            remedies=[give("end-round")] if state.face_up else [plan, give("end-round")],
            rule="G17",
        )
    if not state.face_up:
        draft.emit(_plans_revealed(state, queue))
    _set_target(draft, queue[0], command)
    first, rival = queue[0], arithmetic.rival_of(state, queue[0])
    if rival and not draft.has_corrected("two opposed actions now meet in a contest (G40)"):
        rival = None
    if rival:
        draft.emit(
            e.ContestStarted(first.aim.actor, first.aim.number, rival.aim.actor, rival.aim.number)
        )
    for action in (first, rival) if rival else (first,):
        draft.emit(e.ActionResolved(action.aim, arithmetic.verdict(state, action)))
    if command.apply:
        apply(draft, c.Apply())


def _plans_revealed(state: State, queue: list[Action]) -> e.PlansRevealed:
    plans = tuple(
        Plan(
            action.aim,
            tuple(arithmetic.own_cards(state, action)),
            arithmetic.helpers(state, action),
            tuple(action.powers.values()),
        )
        for action in queue
    )
    cast = state.dealt_in()
    guards = tuple(guard for fighter in cast for guard in arithmetic.guards(state, fighter))
    return e.PlansRevealed(plans, guards, {f.id: arithmetic.cards_committed(f) for f in cast})


def _set_target(draft: Draft, action: Action, command: c.Resolve) -> None:
    aim, given = action.aim, command.vs is not None or command.draw is not None
    if not given and arithmetic.has_target(action):
        return
    what = f"{draft.state.name(aim.actor)}'s {(aim.ability or 'next').title()} action"
    if given and not arithmetic.takes_a_target(action):
        field = "draw" if command.vs is None else "vs"
        raise Refused(
            f"{what} has its target number already.",
            hint="resolve it as it is",
            rule="G15",
            field=field,
            remedies=[retry(**{field: None})],
        )
    if not given:
        raise Refused(
            f"{what} has no target number yet.",
            hint="give one, or draw cards for one",
            rule="G15",
            field="vs",
            remedies=[give("resolve", "vs"), give("resolve", "draw")],
        )
    if command.vs is not None:
        draft.emit(e.TargetSet(aim.number, arithmetic.target_number(command.vs)))
    elif command.draw is not None:
        cards = decks.top_cards(draft, GM_DECK, command.draw)
        draft.emit(e.TargetSet(aim.number, sum(map(plain_value, cards)), cards))


def _announced(state: State) -> list[Action]:
    if not state.announced:
        raise Refused(
            "No action is announced.",
            hint="announce the next one first",
            remedies=[give("resolve")],
            rule="G17",
        )
    return state.announced_actions()


def boost(draft: Draft, command: c.Boost) -> None:
    state, fighter = draft.state, player(draft, command.name)
    aims = [action.aim for action in _announced(state)]
    aim = next((aim for aim in aims if aim.actor == fighter.id), aims[0])
    if aim.actor != fighter.id or aim.ability is None:
        raise Refused(
            f"The announced action is {state.name(aim.actor)}'s, and only its actor may boost it.",
            hint="others may defend",
            field="name",
            remedies=[give("defend", "ability", name=state.name(fighter.id), cards=command.cards)],
            rule="G17",
        )
    cards = from_hand(state, fighter, command.cards, "G17")
    caps.make_room(
        draft,
        fighter,
        aim.ability,
        cards,
        command.specialty,
        force=command.force,
        reason=command.reason,
    )
    draft.emit(e.ActionBoosted(fighter.id, tuple(cards), aim.ability, aim.number))


def apply(draft: Draft, command: c.Apply) -> None:
    actions = _announced(draft.state)
    aim = actions[0].aim
    if command.percent is not None and not any(map(is_astounding, actions)):
        raise Refused(
            "The GM sets a percentage only for an astounding success.",
            hint="apply it as it is",
            field="percent",
            remedies=[retry(percent=None)],
            rule="G16",
        )
    if command.damage is not None:
        if not aim.harms:
            raise Refused(
                "Only an attack does damage.",
                hint="apply it as it is, and then deal the damage directly",
                field="damage",
                remedies=[retry(damage=None), give("damage", "name", amount=command.damage)],
                rule="G20",
            )
        draft.overrule(aim.actor, "G20", damage.exactly(command.damage), command.reason)
    for action in actions:
        take_effect(draft, action, command)


def is_astounding(action: Action) -> bool:
    return action.verdict is not None and action.verdict.tier == "astounding"


def take_effect(draft: Draft, action: Action, command: c.Apply) -> None:
    aim, verdict = action.aim, action.verdict
    assert verdict is not None
    draft.emit(e.ActionApplied(aim, verdict, command.percent if is_astounding(action) else None))
    if aim.harms and (verdict.success or command.damage is not None):
        damage.strike(draft, action, verdict, command.damage)
    elif aim.heals and aim.target and verdict.success:
        damage.mend(
            draft, e.Healed(aim.target, aim.heals, verdict.margin, aim.member, by=aim.actor)
        )
    elif aim.task:
        draft.emit(tasks.progress(draft.state, aim, verdict, command.percent))


def settle(draft: Draft) -> None:
    """After any command: drop what has become void, and work the announcement out again."""
    last = type(draft.emitted[-1][1]) if draft.emitted else None
    if last is e.ActionResolved or (last is e.CardsAssigned and not draft.state.announced):
        return  # neither an announcement nor a new plan makes anything void
    conditions.drop_void_actions(draft)
    conditions.tell_of_returns(draft)
    for action in draft.state.announced_actions():
        verdict = arithmetic.verdict(draft.state, action)
        if verdict != action.verdict:
            draft.emit(e.ActionRevised(action.aim, verdict))


def next_step(draft: Draft, command: c.Next) -> None:
    state, step = draft.state, due(draft.state)
    if names := [
        state.name(f.id)
        for f in holding_up(state, draft.occasion.seated(), draft.occasion.orders())
    ]:
        raise Refused(
            f"Waiting for {listed(names)} to be ready.",
            hint="the GM can answer for them, or go on without waiting",
            remedies=[give("ready", name=names[0]), give(step)],
        )
    with part_of(None):
        match step:
            case "deal":
                rounds.deal(draft, c.Deal())
            case "resolve":
                resolve(draft, c.Resolve())
            case "apply":
                apply(draft, c.Apply())
            case "end-round":
                rounds.end_round(draft, c.EndRound())
