"""What the table tells of cards that are not recorded (G47)."""

from journal.errors import Refused, give, retry
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience
from journal.rules.godwar.decide import conditions, damage
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.decide.preconditions import require_fit, require_round
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Draft, Fighter


def _unrecorded(draft: Draft, typed: str) -> Fighter:
    member, state = draft.own(typed), draft.state
    fighter = state.fighters[member.id]
    if not fighter.unrecorded:
        raise Refused(
            f"{member.name}'s cards are recorded, so the journal needs the cards themselves.",
            hint="name the cards, or between rounds make their deck an unrecorded one",
            field="name",
            remedies=[give("character.set", name=member.name, unrecorded=True)],
            rule="G47",
        )
    require_round(state)
    if member.id not in state.active:
        raise Refused(
            f"{member.name} was not dealt into this round.",
            hint="the GM can let them join late",
            field="name",
            remedies=[draft.how_to_join(member.name)],
            rule="G9",
        )
    return fighter


def defend(draft: Draft, command: c.DefendTotal) -> None:
    fighter, ability = _unrecorded(draft, command.name), ability_named(command.ability)
    require_fit(draft.state, fighter)
    total = arithmetic.defense(draft.state, fighter.id, ability) + command.total
    draft.emit(e.DefenseTold(fighter.id, ability, total), plan_audience(draft.state, fighter.id))


def may_offset(fighter: Fighter) -> bool:
    return fighter.condition in ("reeling", "incapacitated")


def offset(draft: Draft, command: c.OffsetTotal) -> None:
    state, fighter = draft.state, _unrecorded(draft, command.name)
    if not may_offset(fighter):
        require_fit(state, fighter)
    track = damage.track_to_offset(state, fighter, command.track)
    if command.total < (needed := conditions.need(state, fighter, track).value):
        name, may_know = state.name(fighter.id), draft.actor.sees(state.sheet_audience(fighter.id))
        raise Refused(
            f"{command.total} does not lift {name}'s {track} above 0.",
            hint=f"it takes {needed if may_know else 'more'}; if the cards cannot pay that, {name} falls",
            field="total",
            remedies=[retry("total"), give("fall", "condition", name=name)],
            rule="G47",
        )
    heals = option(state, "offsets") == "heal"
    draft.emit(e.CardsOffset(fighter.id, (), track, command.total, heals))
    if heals:
        damage.move_track(draft, fighter, track, command.total)
    conditions.assess(draft, fighter)


def fall(draft: Draft, command: c.Fall) -> None:
    fighter = _unrecorded(draft, command.name)
    if fighter.condition != "reeling":
        raise Refused(
            f"{draft.state.name(fighter.id)} is {fighter.condition}, and only the reeling fall.",
            hint="a track must be at 0 or less",
            field="name",
            rule="G47",
        )
    conditions.change(draft, fighter, command.condition)
