"""Checking damage against tracks, falls and death draws."""

from collections.abc import Iterator

from msgspec import structs

from journal.messages import Event
from journal.rules.engine.player_audit import Checks, Sight
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import plain_value
from journal.rules.godwar.decide import conditions, damage, minions, rounds, sheets
from journal.rules.godwar.options import option
from journal.rules.godwar.player_audit.actions import knows_defense
from journal.rules.godwar.player_audit.state import SeenState
from journal.rules.godwar.state import Action
from journal.rules.godwar.values import Track
from journal.rules.shared import events as shared

checks = Checks()


@checks.on(e.ActionApplied)
def hits_and_heals(state: SeenState, event: e.ActionApplied, sight: Sight) -> Iterator[str]:
    action = state.action(event.aim.number)
    aim, verdict = action.aim, action.verdict or event.verdict
    overrides = sight.before(shared.Overruled)
    blows: list[Event] = []
    if aim.target and aim.harms and (verdict.success or overrides):
        told = next((blow.amount for blow in sight.after(e.DamageApplied)), 0)
        if overrides and overrides[0].what != damage.exactly(told):
            yield f"The damage is {told}, and the GM's override says otherwise."
        amount = told if overrides else _amount(state, action, told, sight)
        blows.append(e.DamageApplied(aim.target, aim.harms, amount, aim.actor, aim.member))
    yield from sight.follows(e.DamageApplied, blows)
    healings: list[Event] = []
    if aim.target and aim.heals and verdict.success:
        healings.append(e.Healed(aim.target, aim.heals, verdict.margin, aim.member, by=aim.actor))
    yield from sight.follows(e.Healed, healings)


def _amount(state: SeenState, action: Action, told: int, sight: Sight) -> int:
    """With one side's sheet secret, its terms can only make the damage more, or only less."""
    aim, verdict = action.aim, action.verdict
    assert aim.target and verdict
    knows_attacker, knows_target = sight.knows(aim.actor), _knows_protection(state, action, sight)
    if not knows_attacker:
        action = structs.replace(action, aim=structs.replace(aim, weapon=None))
    due = damage.reckon(state, action, verdict)
    most = sum(term for _, term in due.base) + due.margin
    if knows_attacker:
        return due.amount if knows_target else min(told, most)
    return max(told, due.margin - due.armor - due.soak) if knows_target else told


def _knows_protection(state: SeenState, action: Action, sight: Sight) -> bool:
    target, soaks = action.aim.target or "", option(state, "defense-soaks") == "on"
    return sight.knows(target) and (
        not soaks
        or (
            (state.face_up or not state.in_round)
            and knows_defense(state, target, action.aim.resist, sight)
        )
    )


@checks.on(e.DamageReckoned)
def sum_is_right(state: SeenState, event: e.DamageReckoned, sight: Sight) -> Iterator[str]:
    action = state.action(sight.before(e.ActionApplied)[-1].aim.number)
    if action.verdict and sight.knows(action.aim.actor) and _knows_protection(state, action, sight):
        yield from sight.differs(event, damage.reckon(state, action, action.verdict))


@checks.on(e.DamageApplied, e.Healed, e.CardsOffset)
def reaches_the_track(
    state: SeenState, event: e.DamageApplied | e.Healed | e.CardsOffset, sight: Sight
) -> Iterator[str]:
    if getattr(event, "by", None) and not sight.before(e.ActionApplied):
        yield f"Something is done to {state.name(event.who)} by an action that is not applied."
    if isinstance(event, e.CardsOffset):
        total, heals = sum(map(plain_value, event.cards)), option(state, "offsets") == "heal"
        total = event.total if state.fighters[event.who].unrecorded else total
        yield from sight.differs(event, structs.replace(event, total=total, heals=heals))
    if not sight.knows(event.who):
        return
    if isinstance(event, e.CardsOffset) and event.track not in damage.tracks_down(
        state, state.fighters[event.who]
    ):
        yield f"{state.name(event.who)} offsets {event.track}, which is not down."
    if group := state.groups.get(event.who):
        if isinstance(event, e.DamageApplied):
            after = minions.after_damage(group, event.member, event.amount)
            changed = e.MinionsChanged(group.id, tuple(group.health), tuple(after))
            yield from sight.follows(e.MinionsChanged, [changed] * (after != group.health))
    elif (by := _change(event)) is not None:
        yield from sight.follows(
            e.TrackChanged, [damage.moved(state.fighters[event.who], event.track, by)]
        )


def _change(event: e.DamageApplied | e.Healed | e.CardsOffset) -> int | None:
    if isinstance(event, e.CardsOffset):
        return event.total if event.heals else None
    return event.amount if isinstance(event, e.Healed) else -event.amount or None


@checks.on(e.TrackChanged)
def has_a_cause(state: SeenState, event: e.TrackChanged, sight: Sight) -> Iterator[str]:
    if not sight.knows(event.who) or state.roster[event.who].hidden:
        return
    fighter, kinds = state.fighters[event.who], e.DamageApplied | e.Healed | e.CardsOffset
    causes = [v for v in sight.earlier if isinstance(v, kinds) and v.who == event.who]
    if not any(_change(cause) is not None for cause in causes):  # so it is a rest
        if state.in_round:
            yield f"{state.name(event.who)}'s {event.track} changes with no blow or healing."
        lost = fighter.most[event.track] - fighter.tracks[event.track]
        yield from sight.differs(event, damage.moved(fighter, event.track, lost))
    elif event.after < event.before and event.who not in state.unsure:
        yield from _falls(state, event.who, event.track, event.after, sight)


def _falls(state: SeenState, who: str, track: Track, left: int, sight: Sight) -> Iterator[str]:
    was = state.fighters[who]
    fighter = structs.replace(was, tracks=was.tracks | {track: left})
    told = [v.condition for v in sight.after(e.ConditionChanged) if v.who == who]
    condition = told[0] if told else fighter.condition
    if conditions.is_mortal(state, fighter) and condition != "dead":
        yield f"{state.name(who)} lives through a mortal wound."
    elif condition == "standing" and damage.tracks_down(state, fighter):
        yield f"{state.name(who)} stays standing at {left} {track}."


@checks.on(e.ConditionChanged)
def fits_the_tracks(state: SeenState, event: e.ConditionChanged, sight: Sight) -> Iterator[str]:
    fighter, name = state.fighters[event.who], state.name(event.who)
    is_known = not fighter.npc and event.who not in state.unsure
    if is_known:
        count = 0 if event.condition == "standing" else fighter.rounds_incapacitated
        yield from sight.differs(event, structs.replace(event, was=fighter.condition, rounds=count))
    if event.cause != "wounds":
        fatal = [draw for draw in sight.before(e.DeathDrawn) if draw.who == event.who]
        drew = bool(fatal) and not fatal[0].survived
        if event.condition != "dead" or drew != (event.cause == "draw"):
            yield f"{name}'s death does not follow from what happened."
    elif is_known and sight.knows(event.who):
        down = bool(damage.tracks_down(state, fighter))
        if event.condition == "dead" and not conditions.is_mortal(state, fighter):
            yield f"{name} dies of wounds that are not mortal."
        elif event.condition != "dead" and down == (event.condition == "standing"):
            yield f"{name} is {event.condition}, which does not fit their wounds."


@checks.on(shared.RoundEnded)
def the_fallen_draw(state: SeenState, event: shared.RoundEnded, sight: Sight) -> Iterator[str]:
    drawing = {draw.who for draw in sight.after(e.DeathDrawn)}
    for who in drawing ^ {fighter.id for fighter in rounds.facing_death(state)}:
        if who not in state.unsure:
            does = "draws against death, and need not" if who in drawing else "makes no death draw"
            yield f"{state.name(who)} {does}."


@checks.on(e.DeathDrawn)
def death_draw(state: SeenState, event: e.DeathDrawn, sight: Sight) -> Iterator[str]:
    fighter = state.fighters[event.who]
    if event.who in state.unsure:
        fighter = structs.replace(fighter, rounds_incapacitated=event.rounds - 1)
    yield from sight.differs(event, rounds.death_draw(fighter, event.card))
    deaths = [v for v in sight.after(e.ConditionChanged) if (v.who, v.cause) == (event.who, "draw")]
    if not event.survived and not deaths:
        yield f"{state.name(event.who)} lives through a fatal draw."


@checks.on(e.SheetSet)
def tracks_from_ratings(state: SeenState, event: e.SheetSet, sight: Sight) -> Iterator[str]:
    most = sheets.max_health(event.sheet), sheets.max_stability(event.sheet)
    yield from sight.differs(
        event, structs.replace(event, max_health=most[0], max_stability=most[1])
    )


@checks.on(e.MinionsCounted)
def minions_add_up(state: SeenState, event: e.MinionsCounted, sight: Sight) -> Iterator[str]:
    group = state.groups.get(event.who)
    if group and group.health and sight.before(e.DamageApplied):
        up = group.up if sight.knows(event.who) else group.up - event.felled
        yield from sight.differs(event, structs.replace(event, up=up, of=len(group.health)))
