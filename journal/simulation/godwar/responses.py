"""How a forecast's characters answer an announced action, from its public sums and their own cards."""

from journal import Command
from journal.rules.godwar import arithmetic, orders
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import Card, plain_value
from journal.rules.godwar.decide import caps
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Action, Fighter, State
from journal.simulation.godwar.card_play import activated_worth, best_cards, worth

_USUAL_BASE = 7  # a guess at an attack's base damage, as the other side's sheets are secret


def activation(state: State, action: Action) -> Command | None:
    """Left until now, because an activated card can no longer be moved to a defense."""
    aim = action.aim
    for card in arithmetic.own_cards(state, action):
        gain = activated_worth(state, card, aim.ability or "", bool(aim.harms))
        if gain > plain_value(card) and card not in action.powers:
            return c.UsePower(state.name(aim.actor), card)
    return None


def boost(state: State, action: Action) -> Command | None:
    """With the best cards that fit, unless even those would miss."""
    aim, actor = action.aim, state.fighters.get(action.aim.actor)
    if not (actor and aim.ability and action.verdict and aim.target):
        return None
    target = state.fighters.get(aim.target)
    if (target and target.fallen) or caps.room(actor, aim.ability) == 0:
        return None
    cards = best_cards(state, actor, aim.ability)
    gain = sum(worth(state, card, aim.ability) for card in cards)
    if not cards or action.verdict.margin + gain <= 0:
        return None
    return c.Boost(state.name(actor.id), tuple(cards))


def defense(state: State, action: Action, style: str) -> Command | None:
    """Spare cards always defend. Those meant for an attack do only to keep their owner up."""
    aim, verdict = action.aim, action.verdict
    fighter = state.fighters.get(aim.target or "")
    if not (fighter and verdict and verdict.success and aim.resist and aim.harms):
        return None
    if fighter.condition != "standing":
        return None
    ability, beaten_by = aim.resist, verdict.result + (option(state, "ties") == "succeed")
    left = fighter.tracks[aim.harms] + arithmetic.offset(fighter, aim.harms)
    armor = fighter.sheet.armor if aim.harms == "health" else 0

    def stops(cards: list[Card]) -> bool:
        return arithmetic.defense_with(fighter, ability, cards) >= beaten_by

    def stays_up(cards: list[Card]) -> bool:
        margin = verdict.result - arithmetic.defense_with(fighter, ability, cards)
        return stops(cards) or _USUAL_BASE + margin - armor < left

    def enough(cards: list[Card]) -> list[Card]:
        ranked = sorted(cards, key=lambda card: (card != "fool", -plain_value(card)))
        ranked = ranked if "fool" in ranked else ranked[: caps.room(fighter, ability)]
        return list(orders.to_stop(state, fighter, action, cards)) or ranked

    cards = enough(_spare(state, fighter))
    if style == "hold" and not stops(cards) and stops(whole_hand := enough(fighter.hand)):
        cards = whole_hand
    if not stays_up(cards):
        # The Fool stays where it lies: without it, its action may be over the cap.
        free = [x for x in arithmetic.movable(state, fighter) if x != "fool" or x in fighter.hand]
        if stays_up(everything := enough(free)):
            cards = everything
    return c.Defend(state.name(fighter.id), ability, tuple(cards)) if cards else None


def _spare(state: State, fighter: Fighter) -> list[Card]:
    """The hand, less what is kept to boost an attack that is still to come."""
    for action in state.actions_of(fighter.id):
        if not action.verdict:
            kept = best_cards(state, fighter, action.aim.ability or "")
            return [card for card in fighter.hand if card not in kept]
    return fighter.hand
