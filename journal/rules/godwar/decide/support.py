"""Cards that sustain effects (G30), and cards lent within a team (G32)."""

from journal.audience import GM_ONLY
from journal.errors import Refused, give
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import team_audience
from journal.rules.godwar.cards import Card, lender
from journal.rules.godwar.decide import caps, conditions
from journal.rules.godwar.decide.arguments import take
from journal.rules.godwar.decide.preconditions import player, require_fit
from journal.rules.godwar.state import Draft, Fighter, State, Team
from journal.text import choose, counted, same_as


def cards_to_sustain(state: State, fighter: Fighter) -> list[Card]:
    """G30: one's own, from the hand or from an own action that succeeded this round."""

    def is_free(card: Card) -> bool:
        spot = fighter.held[card]
        if spot.place != "action":
            return spot.place == "hand"
        action = state.actions[spot.action]
        succeeded = action.applied and action.verdict is not None and action.verdict.success
        return succeeded and card not in action.powers

    return [card for card in fighter.held if not lender(card) and is_free(card)]


def sustain(draft: Draft, command: c.Sustain) -> None:
    state, fighter = draft.state, player(draft, command.name)
    effect = same_as(command.effect, fighter.effects, "effect", kept=draft.kept)
    cards = tuple(take(state, fighter, command.cards, cards_to_sustain(state, fighter), "G30"))
    caps.keep_fool(draft, fighter, cards)
    draft.emit(e.EffectSustained(fighter.id, effect, len(cards)))
    draft.emit(e.CardsSustained(fighter.id, cards, effect), (fighter.id,))


def release(draft: Draft, command: c.Release) -> None:
    member = draft.own(command.name)
    fighter = draft.state.fighters[member.id]
    if not fighter.effects:
        raise Refused(
            f"{member.name} sustains nothing.",
            hint="an effect starts when cards are left on it",
            field="name",
            remedies=[give("sustain", "effect", "cards", name=member.name)],
            rule="G30",
        )
    require_fit(draft.state, fighter)
    effect = choose(command.effect, fighter.effects, "effect", field="effect")
    draft.emit(e.EffectEnded(fighter.id, effect))


def cards_to_lend(fighter: Fighter) -> list[Card]:
    return [card for card in fighter.hand if not lender(card)]


def can_borrow(fighter: Fighter) -> bool:
    return fighter.dealt is not None and fighter.condition != "dead"


def shared_teams(state: State, who: str, friend: str) -> list[Team]:
    return [t for t in state.teams.values() if who != friend and {who, friend} <= set(t.members)]


def lend(draft: Draft, command: c.Lend) -> None:
    state, fighter = draft.state, player(draft, command.name)
    friend = state.fighters[draft.find(command.to, "character", field="to").id]
    cards = take(state, fighter, command.cards, cards_to_lend(fighter), "G32")
    team = _team(draft, fighter.id, friend.id, len(cards))
    if not can_borrow(friend):
        raise Refused(
            f"{state.name(friend.id)} has no hand to take the cards into.",
            hint="lend to a living teammate who has been dealt",
            field="to",
            rule="G32",
        )
    draft.emit(e.LoanMade(fighter.id, friend.id, len(cards)))
    is_secret = team_audience(state, team.members) == GM_ONLY and draft.has_corrected(
        "a loan no longer names a secret team (G32)", since=3
    )
    lent = e.CardsLent(fighter.id, tuple(cards), friend.id, "" if is_secret else team.name)
    draft.emit(lent, (fighter.id, friend.id))
    if is_secret:
        draft.emit(e.LoanCounted(team.name, len(cards)), GM_ONLY)
    conditions.assess(draft, friend)


def _team(draft: Draft, who: str, friend: str, count: int) -> Team:
    state = draft.state
    shared = shared_teams(state, who, friend)
    if not shared:
        names = state.name(who), state.name(friend)
        raise Refused(
            f"{names[0]} and {names[1]} are not teammates.",
            hint="the GM can make them a team",
            field="to",
            remedies=[give("team", "name", "teamwork", members=names)],
            rule="G32",
        )
    if team := next((team for team in shared if count <= team.left), None):
        return team
    known = (team for team in shared if draft.actor.sees(team_audience(state, team.members)))
    if team := next(known, None):
        message = (
            f"{team.name} may lend {counted(team.teamwork, 'card')} a round; {team.lent} went "
            f"already, and this is {count} more."
        )
    else:
        message = (
            f"{state.name(who)} cannot lend {state.name(friend)} {counted(count, 'card')} more "
            "this round."
        )
    raise Refused(message, hint="lend fewer, or wait for the next round", field="cards", rule="G32")
