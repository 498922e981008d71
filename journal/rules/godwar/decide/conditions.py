"""Standing, reeling and falling (G22, G24, G26), and the actions that are dropped (G18)."""

from typing import Literal

from journal.audience import GM_ONLY
from journal.rules.godwar import arithmetic
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience
from journal.rules.godwar.offset_search import Need, is_enough
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Action, Draft, Fighter, State
from journal.rules.godwar.values import CONDITIONS, FALLEN, TRACKS, Condition, Track

Why = Literal["empty", "fallen", "target", "task", "withdrawn", "conceded"]
OFFSET_ABILITY: dict[Track, str] = {"health": "toughness", "stability": "willpower"}


def death_threshold(state: State, fighter: Fighter, track: Track) -> int:
    """G26: −10 × Toughness, which counts as at least 1."""
    ability = option(state, "stability-death") if track == "stability" else "toughness"
    return -10 * max(1, fighter.sheet.rating(ability))


def is_mortal(state: State, fighter: Fighter) -> bool:
    tracks = fighter.tracks.items()
    return any(now < 0 and now <= death_threshold(state, fighter, t) for t, now in tracks)


def need(state: State, fighter: Fighter, track: Track) -> Need:
    """G21: what it takes to lift a track's effective value above 0."""
    most = len(fighter.held)
    if option(state, "offset-cap") == "on":
        used = len(fighter.cards_in("offset", track)) + len(fighter.cards_in("spent", track))
        most = max(0, fighter.sheet.rating(OFFSET_ABILITY[track]) - used)
    return Need(max(0, 1 - fighter.tracks[track] - arithmetic.offset(fighter, track)), most)


def can_stand(state: State, fighter: Fighter) -> bool:
    health, stability = need(state, fighter, "health"), need(state, fighter, "stability")
    return is_enough(arithmetic.movable(state, fighter), health, stability)


def condition_of(state: State, fighter: Fighter, *, afresh: bool = False) -> Condition:
    """G22: the first line that fits decides. A new hand or a revival is judged `afresh`."""
    if is_mortal(state, fighter) or (fighter.condition == "dead" and not afresh):
        return "dead"
    if min(fighter.tracks.values()) > 0 or not any(need(state, fighter, t).value for t in TRACKS):
        return "standing"
    if fighter.fallen and not afresh:
        return fighter.condition
    if fighter.unrecorded:  # G47: only the table knows what the hand can pay
        return "reeling" if fighter.id in state.active else "downed"
    if can_stand(state, fighter):
        return "reeling"
    return "downed" if fighter.dealt is None or _has_committed(state, fighter) else "incapacitated"


def _has_committed(state: State, fighter: Fighter) -> bool:
    return fighter.committed or any(
        spot.place not in ("offset", "spent") and not arithmetic.is_movable(state, fighter, card)
        for card, spot in fighter.held.items()
    )


def assess(draft: Draft, fighter: Fighter, *, afresh: bool = False, healing: bool = False) -> None:
    condition = condition_of(draft.state, fighter, afresh=afresh)
    if healing:
        condition = min(condition, fighter.condition, key=CONDITIONS.index)
    if condition != fighter.condition:
        change(draft, fighter, condition)


def change(
    draft: Draft,
    fighter: Fighter,
    condition: Condition,
    cause: Literal["wounds", "draw", "dispatch"] = "wounds",
    reason: str | None = None,
) -> None:
    rounds = 0 if condition == "standing" else fighter.rounds_incapacitated
    draft.emit(e.ConditionChanged(fighter.id, condition, fighter.condition, rounds, cause, reason))
    if condition in FALLEN:
        _fall(draft, fighter)


def _fall(draft: Draft, fighter: Fighter) -> None:
    """G24. Their own actions are dropped with all others that have become void."""
    state = draft.state
    assists = [
        card
        for card in fighter.cards_in("assist")
        if not state.actions[fighter.held[card].action].applied
    ]
    if assists:
        draft.emit(e.CardsReturned(fighter.id, tuple(assists)), plan_audience(state, fighter.id))
    if arithmetic.guards(state, fighter):
        draft.emit(e.DefenseLapsed(fighter.id), plan_audience(state, fighter.id))
    for effect in fighter.effects:
        draft.emit(e.EffectEnded(fighter.id, effect, fell=True))


def drop_void_actions(draft: Draft) -> None:
    for action in [each for each in draft.state.actions.values() if not each.applied]:
        if why := _why_void(draft.state, action):
            cancel(draft, action, why)


def is_out(state: State, who: str, member: int | None = None) -> bool:
    """Dead, or for minions, out."""
    if group := state.groups.get(who):
        return group.health[member - 1] == 0 if member else group.up == 0
    return state.fighters[who].condition == "dead"


def _why_void(state: State, action: Action) -> Why | None:
    aim = action.aim
    actor = state.fighters.get(aim.actor)
    if actor.fallen if actor else is_out(state, aim.actor):
        return "fallen"
    if actor and not actor.cards_on(aim.number):
        return "empty"
    if aim.target and is_out(state, aim.target, aim.member):
        return "target"
    return "task" if aim.task and state.tasks[aim.task].state != "open" else None


def cancel(draft: Draft, action: Action, why: Why) -> None:
    """The cards go back to the hands that they came from; activated ones are discarded (G35)."""
    state, aim = draft.state, action.aim
    helpers, own = arithmetic.helpers(state, action), arithmetic.own_cards(state, action)
    cancelled = e.ActionCancelled(aim.actor, aim.number, aim.ability, why)
    draft.emit(cancelled, plan_audience(state, aim.actor, *helpers))
    if action.powers:
        draft.emit(e.CardsDiscarded(aim.actor, tuple(action.powers)), (aim.actor,))
    for who, cards in {
        aim.actor: tuple(c for c in own if c not in action.powers),
        **helpers,
    }.items():
        if cards:
            draft.emit(e.CardsReturned(who, cards), plan_audience(state, who))


def recover_unseen(draft: Draft, fighter: Fighter) -> None:
    """An off-stage foe gets better, and the players learn of it only when they meet again."""
    if fighter.condition != "standing":
        recovered = e.ConditionChanged(fighter.id, "standing", fighter.condition, unseen=True)
        draft.emit(recovered, GM_ONLY)


def tell_of_returns(draft: Draft) -> None:
    state = draft.state
    for who, (was, _) in list(state.last_seen.items()):
        if state.roster[who].present or not state.fighters[who].npc:
            draft.emit(e.ConditionChanged(who, state.fighters[who].condition, was))
