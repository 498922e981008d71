"""Applying GodWar's events to the state. No rule is worked out here."""

from collections.abc import Iterable

from msgspec import structs

from journal.messages import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import Card, code, lender
from journal.rules.godwar.state import (
    HAND,
    MARGINS_KEPT,
    Action,
    Deck,
    Fighter,
    Group,
    Spot,
    State,
    Task,
    Team,
)
from journal.rules.godwar.values import TRACKS, Aim
from journal.rules.shared import events as shared_events
from journal.rules.shared import evolve as shared
from journal.text import fold

evolvers = Handlers[Event](shared.evolvers)
evolvers.on(
    *(e.MinionsCounted, e.HandDealt, e.PeekGranted, e.DamageReckoned, e.DamageApplied, e.Healed),
    *(e.OddsReckoned, e.Rested, e.EffectSustained, e.LoanMade, e.AssistReduced),
)(shared.changes_nothing)


def _move(fighter: Fighter, cards: Iterable[Card], spot: Spot) -> None:
    held = fighter.held
    for card in cards:
        del held[card]  # so that cards keep the order in which they were put down
        held[card] = spot


def _discard(state: State, fighter: Fighter, cards: Iterable[Card]) -> None:
    for card in cards:
        del fighter.held[card]
        if "@" in card:
            state.fighters[lender(card)].deck.discards.append(code(card))
        else:
            fighter.deck.discards.append(card)


def _draw(deck: Deck, cards: Iterable[Card]) -> None:
    for card in cards:
        deck.pile.remove(card)
        if deck.peek and card in deck.peek:
            deck.peek.remove(card)


@evolvers.on(e.RoleSet)
def role_set(state: State, event: e.RoleSet) -> None:
    fighter = state.fighters.setdefault(event.who, Fighter(event.who))
    fighter.npc, fighter.physical, fighter.unrecorded = event.npc, event.physical, event.unrecorded
    if event.physical:
        fighter.deck.ordered, fighter.deck.peek = False, []


@evolvers.on(e.SheetSet)
def sheet_set(state: State, event: e.SheetSet) -> None:
    fighter = state.fighters[event.who]
    fighter.sheet = event.sheet
    fighter.tracks = {"health": event.health, "stability": event.stability}
    fighter.most = {"health": event.max_health, "stability": event.max_stability}


@evolvers.on(e.WeaponSet)
def weapon_set(state: State, event: e.WeaponSet) -> None:
    state.fighters[event.who].weapons[event.weapon.name] = event.weapon


@evolvers.on(shared_events.WeaponRemoved)
def weapon_removed(state: State, event: shared_events.WeaponRemoved) -> None:
    del state.fighters[event.who].weapons[event.weapon]


@evolvers.on(e.TeamSet)
def team_set(state: State, event: e.TeamSet) -> None:
    old = state.teams.get(event.name)
    state.teams[event.name] = Team(
        event.name, event.members, event.teamwork, old.lent if old else 0
    )


@evolvers.on(e.MinionsSet)
def minions_set(state: State, event: e.MinionsSet) -> None:
    state.groups[event.who] = Group(event.who, event.sheet, list(event.health))


@evolvers.on(e.MinionsChanged)
def minions_changed(state: State, event: e.MinionsChanged) -> None:
    state.groups[event.who].health = list(event.after)


@evolvers.on(e.TaskSet)
def task_set(state: State, event: e.TaskSet) -> None:
    task = state.tasks.setdefault(event.who, Task(event.who, 0, 0, 0))
    task.vs, task.goal, task.round_minutes = event.vs, event.goal, event.round_minutes
    task.state, task.using, task.hasten_with = event.state, event.using, event.hasten_with


@evolvers.on(e.DeckShuffled)
def deck_shuffled(state: State, event: e.DeckShuffled) -> None:
    deck = state.deck(event.who)
    deck.pile += deck.discards
    deck.discards, deck.peek, deck.ordered = [], [], False


@evolvers.on(e.DeckOrdered)
def deck_ordered(state: State, event: e.DeckOrdered) -> None:
    deck = state.deck(event.who)
    deck.pile, deck.ordered = list(event.pile), True
    deck.shuffles += 1
    deck.orders = 1 + (deck.orders if event.commitment == deck.commitment else 0)
    deck.commitment = event.commitment


@evolvers.on(e.HandOwed)
def hand_owed(state: State, event: e.HandOwed) -> None:
    state.fighters[event.who].owed = event.size
    state.active.append(event.who)


@evolvers.on(e.CardsDealt)
def cards_dealt(state: State, event: e.CardsDealt) -> None:
    fighter = state.fighters[event.who]
    _draw(fighter.deck, event.cards)
    fighter.held.update(dict.fromkeys(event.cards, HAND))
    if fighter.dealt is None:
        if fighter.owed is None:
            state.active.append(event.who)
        fighter.dealt, fighter.owed = list(event.cards), None


@evolvers.on(e.CardsDiscarded)
def cards_discarded(state: State, event: e.CardsDiscarded) -> None:
    _discard(state, state.fighters[event.who], event.cards)


@evolvers.on(e.CardsPeeked)
def cards_peeked(state: State, event: e.CardsPeeked) -> None:
    state.deck(event.who).peek = list(event.cards)


@evolvers.on(e.ActionDeclared)
def action_declared(state: State, event: e.ActionDeclared) -> None:
    state.actions[event.aim.number] = Action(event.aim, event.aim.vs)
    state.declared = event.aim.number
    _remember_aim(state, event.aim)


def _remember_aim(state: State, aim: Aim) -> None:
    if fighter := state.fighters.get(aim.actor):
        fighter.last_aim = structs.replace(aim, number=0, label=None)


@evolvers.on(e.DealtIn)
def dealt_in(state: State, event: e.DealtIn) -> None:
    state.active.append(event.who)


@evolvers.on(e.DefenseTold)
def defense_told(state: State, event: e.DefenseTold) -> None:
    state.fighters[event.who].told[event.ability] = event.total


@evolvers.on(e.CheckDrawn)
def check_drawn(state: State, event: e.CheckDrawn) -> None:
    deck = state.fighters[event.who].deck
    _draw(deck, event.cards)
    deck.discards += event.cards


@evolvers.on(e.Checked)
def checked(state: State, event: e.Checked) -> None:
    aim = structs.replace(
        event.aim, label=None
    )  # the state keeps no words that could be taken back
    state.check = Action(aim, aim.vs, verdict=event.verdict)
    _remember_aim(state, aim)
    if aim.task and aim.ability:
        state.tasks[aim.task].checked.append(aim.ability)


@evolvers.on(e.CardsAssigned)
def cards_assigned(state: State, event: e.CardsAssigned) -> None:
    _move(state.fighters[event.who], event.cards, Spot(event.to, event.ability, event.action))


@evolvers.on(e.CardsReassigned)
def cards_reassigned(state: State, event: e.CardsReassigned) -> None:
    _move(state.fighters[event.who], event.cards, Spot("defense", event.ability))


@evolvers.on(e.CardsWithdrawn, e.CardsReturned)
def cards_back_in_hand(state: State, event: e.CardsEvent) -> None:
    _move(state.fighters[event.who], event.cards, HAND)


@evolvers.on(e.SpecialtyInvoked)
def specialty_invoked(state: State, event: e.SpecialtyInvoked) -> None:
    state.fighters[event.who].invoked.append((event.ability, fold(event.name)))


@evolvers.on(e.ActionCancelled)
def action_cancelled(state: State, event: e.ActionCancelled) -> None:
    rival = state.actions.pop(event.action).rival
    if rival:
        state.actions[rival].rival = 0
    if state.announced == event.action:
        state.announced = rival


@evolvers.on(e.ActionReduced)
def action_reduced(state: State, event: e.ActionReduced) -> None:
    action = state.actions[event.action]
    action.aim = structs.replace(action.aim, count=event.count)


@evolvers.on(e.ContestStarted)
def contest_started(state: State, event: e.ContestStarted) -> None:
    state.actions[event.action].rival = event.rival_action
    state.actions[event.rival_action].rival = event.action


@evolvers.on(e.PlansRevealed)
def plans_revealed(state: State, event: e.PlansRevealed) -> None:
    state.face_up, state.committed = True, dict(event.committed)


@evolvers.on(e.TargetSet)
def target_set(state: State, event: e.TargetSet) -> None:
    action = state.actions[event.action]
    action.vs = event.vs
    if action.aim.proposed:
        action.aim = structs.replace(action.aim, vs=None, proposed=False)
    _draw(state.gm_deck, event.cards)
    state.gm_deck.discards += event.cards


@evolvers.on(e.ActionResolved, e.ActionRevised)
def action_resolved(state: State, event: e.ActionResolved) -> None:
    state.announced = state.announced or event.aim.number  # of a contest, the first
    state.actions[event.aim.number].verdict = event.verdict
    state.ready.clear()


@evolvers.on(e.ActionBoosted)
def action_boosted(state: State, event: e.ActionBoosted) -> None:
    _move(state.fighters[event.who], event.cards, Spot("action", event.ability, event.action))


@evolvers.on(e.ActionApplied)
def action_applied(state: State, event: e.ActionApplied) -> None:
    action = state.action(event.aim.number)
    action.applied = True
    if action is not state.check:
        state.announced, state.ready = 0, []


@evolvers.on(e.TrackChanged)
def track_changed(state: State, event: e.TrackChanged) -> None:
    state.fighters[event.who].tracks[event.track] = event.after


@evolvers.on(e.CardsOffset)
def cards_offset(state: State, event: e.CardsOffset) -> None:
    spot, told = (
        Spot("spent" if event.heals else "offset", event.track),
        state.fighters[event.who].told,
    )
    if not (event.cards or event.heals):
        told[event.track] = told.get(event.track, 0) + event.total
    _move(state.fighters[event.who], event.cards, spot)


@evolvers.on(e.ConditionChanged)
def condition_changed(state: State, event: e.ConditionChanged) -> None:
    fighter = state.fighters[event.who]
    if event.unseen:
        state.last_seen.setdefault(event.who, (fighter.condition, fighter.rounds_incapacitated))
    else:
        state.last_seen.pop(event.who, None)
    fighter.condition, fighter.rounds_incapacitated = event.condition, event.rounds


@evolvers.on(e.DefenseLapsed)
def defense_lapsed(state: State, event: e.DefenseLapsed) -> None:
    fighter = state.fighters[event.who]
    held, fighter.told = fighter.held, {on: n for on, n in fighter.told.items() if on in TRACKS}
    for card, spot in held.items():
        if spot.place == "defense":
            held[card] = Spot("lapsed", spot.on)


@evolvers.on(e.DeathDrawn)
def death_drawn(state: State, event: e.DeathDrawn) -> None:
    fighter = state.fighters[event.who]
    _draw(fighter.deck, [event.card])
    fighter.deck.discards.append(event.card)
    fighter.rounds_incapacitated = event.rounds


def _worked_on(state: State, who: str) -> Task:
    task = state.tasks[who]
    if not task.worked:
        task.worked, task.margins = True, [*task.margins[1 - MARGINS_KEPT :], 0]
    return task


@evolvers.on(e.TaskAdvanced)
def task_advanced(state: State, event: e.TaskAdvanced) -> None:
    task = _worked_on(state, event.who)
    task.margins[-1] += event.margin
    task.total, task.state = event.total, event.state


@evolvers.on(e.TaskHastened)
def task_hastened(state: State, event: e.TaskHastened) -> None:
    _worked_on(state, event.who).hastened = event.best


@evolvers.on(e.TaskTimed)
def task_timed(state: State, event: e.TaskTimed) -> None:
    task = state.tasks[event.who]
    task.minutes, task.worked, task.hastened, task.checked = event.total, False, 0, []


@evolvers.on(e.PowerUsed)
def power_used(state: State, event: e.PowerUsed) -> None:
    fighter = state.fighters[event.who]
    fighter.committed = True
    if event.action:
        state.actions[event.action].powers[event.power.card] = event.power
    else:
        _discard(state, fighter, [event.power.card])


@evolvers.on(e.ArcanumSet)
def arcanum_set(state: State, event: e.ArcanumSet) -> None:
    if event.meaning:
        state.arcana[event.card] = event.meaning
    else:
        del state.arcana[event.card]


@evolvers.on(e.Conceded)
def conceded(state: State, event: e.Conceded) -> None:
    state.roster[event.who].in_scene = False
    if event.who in state.active:
        state.active.remove(event.who)
        state.fighters[event.who].leave_round()
    if event.who in state.ready:
        state.ready.remove(event.who)


@evolvers.on(e.CardsSustained)
def cards_sustained(state: State, event: e.CardsSustained) -> None:
    _move(state.fighters[event.who], event.cards, Spot("effect", event.effect))


@evolvers.on(e.EffectEnded)
def effect_ended(state: State, event: e.EffectEnded) -> None:
    fighter = state.fighters[event.who]
    _discard(state, fighter, fighter.cards_in("effect", event.effect))
    fighter.committed = event.who in state.active


@evolvers.on(e.CardsLent)
def cards_lent(state: State, event: e.CardsLent) -> None:
    fighter = state.fighters[event.who]
    fighter.committed = True
    for card in event.cards:
        del fighter.held[card]
        state.fighters[event.to].held[f"{card}@{event.who}"] = HAND
    if event.team:
        state.teams[event.team].lent += len(event.cards)


@evolvers.on(e.LoanCounted)
def loan_counted(state: State, event: e.LoanCounted) -> None:
    state.teams[event.team].lent += event.count


@evolvers.on(shared_events.RoundEnded)
def round_ended(state: State, event: shared_events.RoundEnded) -> None:
    """Every card goes to its owner's discards, but for those that sustain an effect."""
    shared.round_turned(state, event)
    for fighter in state.dealt_in():
        _discard(state, fighter, [c for c, spot in fighter.held.items() if spot.place != "effect"])
        fighter.leave_round()
    for team in state.teams.values():
        team.lent = 0
    state.actions, state.committed, state.active = {}, {}, []
    state.declared, state.announced, state.face_up = 0, 0, False
