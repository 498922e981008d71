"""Fleeing or surrendering (G42)."""

from journal.errors import Forbidden
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.decide import conditions
from journal.rules.godwar.decide.preconditions import require_no_announcement
from journal.rules.godwar.state import Draft, Fighter
from journal.text import optional_text


def concede(draft: Draft, command: c.Concede) -> None:
    state, member = draft.state, draft.find(command.name, "character", "group")
    if not draft.actor.plays(member.id):
        raise Forbidden(
            f"You do not play {member.name}.",
            hint="their player or the GM can do this",
            field="name",
        )
    draft.played = member.id
    require_no_announcement(state, "Nobody concedes")
    draft.require_present(member, "G42")
    terms = optional_text(command.terms, "concession", field="terms")
    for action in list(state.actions.values()):
        if not action.applied and member.id in (action.aim.actor, action.aim.target):
            conditions.cancel(draft, action, "conceded")
    if fighter := state.fighters.get(member.id):
        _lay_down(draft, fighter)
    draft.emit(e.Conceded(member.id, terms))


def _lay_down(draft: Draft, fighter: Fighter) -> None:
    for effect in fighter.effects:
        draft.emit(e.EffectEnded(fighter.id, effect))
    if fighter.held:
        draft.emit(e.CardsDiscarded(fighter.id, tuple(fighter.held)), (fighter.id,))
    if fighter.condition == "reeling":
        conditions.change(draft, fighter, "downed")
