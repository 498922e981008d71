"""Checking plans, results, margins and tiers, and the steps of long tasks."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from journal.messages import Event
from journal.rules.engine.player_audit import Checks, Sight
from journal.rules.godwar import arithmetic
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, plain_value, title
from journal.rules.godwar.decide import caps, tasks
from journal.rules.godwar.decide.checks import verdict_of
from journal.rules.godwar.player_audit.state import SeenState
from journal.rules.godwar.state import Action
from journal.rules.godwar.values import Verdict
from journal.rules.shared import events as shared

checks = Checks()


def knows_the_fool(state: SeenState, who: str, sight: Sight) -> bool:
    """G36: its worth depends on a rating, and on how many cards lie on that ability."""
    return sight.knows(who) and (who in sight.own or who not in state.unplaced)


def knows_defense(state: SeenState, who: str, ability: str | None, sight: Sight) -> bool:
    if who in state.groups:
        return sight.knows(who)
    cards = state.fighters[who].cards_in("defense", ability)
    return not arithmetic.has_fool(cards) or knows_the_fool(state, who, sight)


@checks.on(e.CardsAssigned, e.CardsReassigned, e.ActionBoosted)
def within_the_cap(
    state: SeenState, event: e.CardsAssigned | e.CardsReassigned | e.ActionBoosted, sight: Sight
) -> Iterator[str]:
    fighter = state.fighters[event.who]
    is_known = event.who in sight.own and sight.knows(event.who)
    if (
        is_known
        and not sight.before(shared.Overruled)
        and not caps.fits(fighter, event.ability, event.cards)
    ):
        yield f"{state.name(event.who)} has more cards on {event.ability.title()} than its cap."


@checks.on(e.CardsReassigned)
def defense_total(state: SeenState, event: e.CardsReassigned, sight: Sight) -> Iterator[str]:
    fighter = state.fighters[event.who]
    if state.face_up or event.who in sight.own:
        cards = [*fighter.cards_in("defense", event.ability), *event.cards]
        if not arithmetic.has_fool(cards) or knows_the_fool(state, event.who, sight):
            total = arithmetic.defense_with(fighter, event.ability, event.cards)
            yield from sight.differs(event, structs.replace(event, total=total))


@checks.on(e.PlansRevealed)
def plans_as_made(state: SeenState, event: e.PlansRevealed, sight: Sight) -> Iterator[str]:
    shown = [
        (p.aim.actor, card, p.aim.number, p.aim.ability) for p in event.plans for card in p.cards
    ]
    shown += [
        (who, card, plan.aim.number, plan.aim.ability)
        for plan in event.plans
        for who, cards in plan.helpers.items()
        for card in cards
    ]
    shown += [
        (guard.who, card, 0, guard.ability) for guard in event.defenses for card in guard.cards
    ]
    for (who, card), times in Counter((who, card) for who, card, *_ in shown).items():
        if times > 1:
            yield f"{state.name(who)} has {title(card)} in two places."
    for who, count in Counter(who for who, *_ in shown).items():
        if event.committed.get(who, 0) < count:
            yield f"{state.name(who)} has more cards on the table than are counted."
    for guard in event.defenses:
        if (
            guard.cards
            and not arithmetic.has_fool(list(guard.cards))
            and guard.total != sum(map(plain_value, guard.cards))
        ):
            yield f"{state.name(guard.who)}'s defense does not add up to {guard.total}."
    for who in sight.own.intersection(state.active):
        held = state.fighters[who].held.items()
        made = {
            (who, c, s.action, s.on) for c, s in held if s.place in ("action", "assist", "defense")
        }
        aims = {(a.aim, *a.powers.values()) for a in state.actions_of(who)}
        shown_aims = {(p.aim, *p.powers) for p in event.plans if p.aim.actor == who}
        if made != {each for each in shown if each[0] == who} or aims != shown_aims:
            yield f"The plans that are turned up for {state.name(who)} are not those that were made."


@checks.on(e.TargetSet)
def target_as_drawn(state: SeenState, event: e.TargetSet, sight: Sight) -> Iterator[str]:
    if not arithmetic.takes_a_target(state.actions[event.action]):
        yield "A target number is set for an action that had one."
    if event.cards:
        yield from sight.differs(
            event, structs.replace(event, vs=sum(map(plain_value, event.cards)))
        )


@checks.on(e.ContestStarted)
def rivals_meet(state: SeenState, event: e.ContestStarted, sight: Sight) -> Iterator[str]:
    first = state.actions[event.action]
    rival = arithmetic.rival_of(state, first)
    if rival is None:
        yield "Two actions meet in a contest that do not oppose each other."
        return
    due = e.ContestStarted(first.aim.actor, event.action, rival.aim.actor, rival.aim.number)
    yield from sight.differs(event, due)


@checks.on(e.ActionResolved, e.ActionRevised)
def result_adds_up(state: SeenState, event: e.ActionResolved, sight: Sight) -> Iterator[str]:
    action = state.actions[event.aim.number]
    yield from sight.differs(
        event, type(event)(action.aim, _verdict(state, action, event.verdict, sight))
    )


def _verdict(state: SeenState, action: Action, told: Verdict, sight: Sight) -> Verdict:
    """By the rules, with the record's word for each term that comes from a secret."""
    due, actor = arithmetic.verdict(state, action), action.aim.actor
    values, picks, result = due.values, due.picks, due.result
    if actor in state.groups:
        result = result if sight.knows(actor) else told.result
    else:
        if not knows_the_fool(state, actor, sight):
            said = dict(zip(told.cards, told.values, strict=False))
            values = tuple(
                said[card] if code(card) == "fool" and said.get(card) in arithmetic.FOOL else value
                for card, value in zip(due.cards, values, strict=True)
            )
        if not sight.knows(actor):
            pooled = [
                plain_value(c) for cs in arithmetic.helpers(state, action).values() for c in cs
            ]
            picks = tuple(sorted(pooled, reverse=True)[: len(told.picks)])
        result = sum(values) + sum(picks)
    target = _target(state, action, due, told, sight)
    margin, tier = arithmetic.graded(state, result, target, due.basis)
    return Verdict(result, target, due.basis, margin, tier, due.cards, values, picks, due.count)


def _target(state: SeenState, action: Action, due: Verdict, told: Verdict, sight: Sight) -> int:
    aim = action.aim
    if due.basis == "contest":
        coming = (v.verdict for v in sight.after(e.ActionResolved) if v.aim.number == action.rival)
        rival = next(coming, state.actions[action.rival].verdict)
        return rival.result if rival else told.target
    if due.basis == "defense" and not knows_defense(state, aim.target or "", aim.resist, sight):
        return told.target
    return due.target


@checks.on(e.Checked)
def check_adds_up(state: SeenState, event: e.Checked, sight: Sight) -> Iterator[str]:
    """The record's word is taken for a total that was told, and for what comes from a secret."""
    aim, told = event.aim, event.verdict
    hand = tuple(card for drawn in sight.before(e.CheckDrawn) for card in drawn.cards)
    is_known = not event.told and sight.knows(aim.actor)
    due = verdict_of(state, aim, None if is_known else told.result, hand)
    if not (is_known or event.told):
        due = structs.replace(due, cards=told.cards, values=told.values)
    is_open = state.face_up or not state.in_round or aim.target in (*sight.own, *state.groups)
    if due.basis == "defense" and not (
        is_open and knows_defense(state, aim.target or "", aim.resist, sight)
    ):
        margin, tier = arithmetic.graded(state, due.result, told.target, due.basis)
        due = structs.replace(due, target=told.target, margin=margin, tier=tier)
    yield from sight.differs(event, structs.replace(event, verdict=due))


@checks.on(e.ActionApplied)
def applied_as_announced(state: SeenState, event: e.ActionApplied, sight: Sight) -> Iterator[str]:
    action = state.action(event.aim.number)
    if action.verdict is None or action.applied:
        yield f"An action of {state.name(action.aim.actor)}'s is applied that was not announced."
        return
    percent = event.percent if action.verdict.tier == "astounding" else None
    yield from sight.differs(
        event,
        e.ActionApplied(
            event.aim if action is state.check else action.aim, action.verdict, percent
        ),
    )
    if not action.rival:
        due: list[Event] = []
        if action.aim.task:
            due.append(tasks.progress(state, action.aim, action.verdict, event.percent))
        for kind in (e.TaskAdvanced, e.TaskHastened):
            yield from sight.follows(kind, [each for each in due if isinstance(each, kind)])


@checks.on(e.TaskAdvanced, e.TaskHastened)
def work_was_done(
    state: SeenState, event: e.TaskAdvanced | e.TaskHastened, sight: Sight
) -> Iterator[str]:
    if not any(applied.aim.task == event.who for applied in sight.before(e.ActionApplied)):
        yield f"{state.name(event.who)} moves on, and nobody worked on it."


@checks.on(shared.RoundEnded)
def time_is_spent(state: SeenState, event: shared.RoundEnded, sight: Sight) -> Iterator[str]:
    due = sorted(tasks.time_spent(state), key=lambda timed: timed.who)
    told = sorted(sight.after(e.TaskTimed), key=lambda timed: timed.who)
    yield from sight._replace(later=told).follows(e.TaskTimed, due)
    if state.face_up and arithmetic.waiting(state):
        yield "The round ends with an action that was never announced."


@checks.on(e.ActionCancelled)
def cancelled_as_declared(
    state: SeenState, event: e.ActionCancelled, sight: Sight
) -> Iterator[str]:
    if not (state.face_up or event.who in sight.own):
        return
    action = state.actions[event.action]
    due = structs.replace(event, who=action.aim.actor, ability=action.aim.ability)
    yield from sight.differs(event, due)
