"""Fleeing or surrendering (G42)."""

from journal.audience import Viewer
from journal.errors import Forbidden, Refused, give
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.decide import conditions
from journal.rules.godwar.decide.preconditions import require_no_announcement
from journal.rules.godwar.state import Draft, Fighter
from journal.rules.godwar.values import Condition
from journal.text import optional_text


def may_concede(fighter: Fighter, actor: Viewer) -> bool:
    """Leaving stops the countdown (G25), so only the GM has the incapacitated carried off."""
    return fighter.condition != "dead" and (actor.gm or fighter.condition != "incapacitated")


def condition_after(fighter: Fighter) -> Condition:
    """Whoever is reeling has no cards left to stay up with."""
    return "downed" if fighter.condition == "reeling" else fighter.condition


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
    if fighter := state.fighters.get(member.id):
        _require_able(draft, fighter)
    terms = optional_text(command.terms, "concession", field="terms")
    for action in list(state.actions.values()):
        if not action.applied and member.id in (action.aim.actor, action.aim.target):
            conditions.cancel(draft, action, "conceded")
    if fighter:
        _lay_down(draft, fighter)
    draft.emit(e.Conceded(member.id, terms))


def _require_able(draft: Draft, fighter: Fighter) -> None:
    rule = "the dead no longer concede, nor the incapacitated without the GM (G42)"
    if may_concede(fighter, draft.actor) or not draft.has_corrected(rule, since=3):
        return
    name = draft.state.name(fighter.id)
    if fighter.condition == "dead":
        raise Refused(
            f"{name} is dead, and the dead do not concede.",
            hint="between rounds, the GM can take the body out of the scene",
            field="name",
            remedies=[give("leave", name=name)] if draft.actor.gm else (),
            rule="G42",
        )
    raise Forbidden(
        f"{name} is incapacitated, and cannot leave unless someone carries them off.",
        hint="ask the GM, who can concede for them",
        field="name",
        rule="G42",
    )


def _lay_down(draft: Draft, fighter: Fighter) -> None:
    for effect in fighter.effects:
        draft.emit(e.EffectEnded(fighter.id, effect))
    if fighter.held:
        draft.emit(e.CardsDiscarded(fighter.id, tuple(fighter.held)), (fighter.id,))
    if (after := condition_after(fighter)) != fighter.condition:
        conditions.change(draft, fighter, after)
