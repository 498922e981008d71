"""Face cards and the major arcana (G35 to G39)."""

from journal.errors import Refused, give, retry
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience
from journal.rules.godwar.cards import Card, code, is_face, is_major, lender, opening_title
from journal.rules.godwar.decide import conditions, damage, decks
from journal.rules.godwar.decide.arguments import take
from journal.rules.godwar.decide.preconditions import player, require_fit
from journal.rules.godwar.state import Draft, Fighter, State
from journal.rules.godwar.values import Power
from journal.text import clean_name, fold, listed, optional_text

FACETS = (damage.IGNORE_ARMOR, "move")
_MAGICIAN_HEALS = 10
_IN_WORDS = {"facet": "facet", "effect": "effect", "value": "value", "draw": "drawn cards"}


def use_power(draft: Draft, command: c.UsePower) -> None:
    state, fighter = draft.state, player(draft, command.name, even_reeling=True)
    card, *more = take(state, fighter, [command.card], free_cards(state, fighter), "G35", "card")
    if more:
        raise Refused(
            "A power comes from one card.", hint="use them one at a time", field="card", rule="G35"
        )
    action = fighter.held[card].action
    if code(card) == "magician" and not action:
        _only(command, "draw", rule="G37")
        _redraw(draft, fighter, card, command)
        return
    require_fit(state, fighter)
    power = _power(card, command, on_action=bool(action), kept=draft.kept)
    if action:
        draft.emit(e.PowerUsed(fighter.id, power, action), plan_audience(state, fighter.id))
        return
    draft.emit(e.PowerUsed(fighter.id, power))
    if code(card) == "priestess":
        _peek(draft, fighter.sheet.destiny)


def free_cards(state: State, fighter: Fighter) -> list[Card]:
    """Those in the hand, and those not yet activated on an action that is not yet applied."""
    return [card for card in fighter.held if _is_free(state, fighter, card)]


def redraw_size(fighter: Fighter) -> int:
    """G37: the whole hand, unless borrowed cards make it more than the deck can supply."""
    own = sum(not lender(card) for card in fighter.hand)
    return min(len(fighter.hand), own + len(fighter.deck.pile) + len(fighter.deck.discards))


def _is_free(state: State, fighter: Fighter, card: Card) -> bool:
    spot = fighter.held[card]
    if spot.place != "action":
        return spot.place == "hand"
    action = state.actions[spot.action]
    return not action.applied and card not in action.powers


def _power(card: Card, command: c.UsePower, on_action: bool, kept: bool) -> Power:
    name = opening_title(card)
    assign = give("assign", "ability", name=command.name, cards=[code(card)])
    if is_face(card):
        _only(command, "facet", rule="G35")
        if not on_action:
            raise Refused(
                f"{name} can be activated only on an action.",
                hint="put it on an action first",
                rule="G35",
                field="card",
                remedies=[assign],
            )
        if command.facet is None:
            raise Refused(
                f"{name} is activated for a facet.",
                hint="it can ignore armor, move, or do what the table agrees",
                rule="G35",
                field="facet",
                remedies=[*(retry(facet=known) for known in FACETS), retry("facet")],
            )
        facet = clean_name(command.facet, "facet", kept=kept)
        known = "-".join(fold(facet).replace("armour", "armor").replace("_", " ").split())
        return Power(card, facet=known if known in FACETS else facet)
    if not is_major(card):
        raise Refused(
            f"{name} has no power.",
            hint="only face cards and the major arcana have powers",
            field="card",
            rule="G35",
        )
    if code(card) in ("fool", "magician"):
        raise Refused(
            f"{name} needs no activating: on an action it works by itself.",
            hint="leave it where it lies" if on_action else "put it on an action like any card",
            field="card",
            remedies=() if on_action else [assign],
            rule="G36" if code(card) == "fool" else "G37",
        )
    effect = optional_text(command.effect, "power's effect", field="effect")
    if code(card) == "priestess":
        _only(command, "effect", rule="G38")
        return Power(card, 15 if on_action else 0, effect=effect)
    _only(command, "effect", *(["value"] if on_action else []), rule="G39")
    if effect is None and command.value is None:
        raise Refused(
            f"{name} has no published power, so the journal records what the table agrees.",
            hint="say what it does",
            field="effect",
            remedies=[retry("effect")],
            rule="G39",
        )
    return Power(card, command.value or 0, effect=effect)


def _only(command: c.UsePower, *allowed: str, rule: str) -> None:
    for field, words in _IN_WORDS.items():
        if field not in allowed and getattr(command, field) not in (None, ()):
            raise Refused(
                f"This card takes no {words} where it lies.",
                hint=f"give only its {listed([_IN_WORDS[other] for other in allowed])}",
                rule=rule,
                field=field,
                remedies=[retry(**{field: None})],
            )


def _redraw(draft: Draft, fighter: Fighter, magician: Card, command: c.UsePower) -> None:
    """G37: the whole hand is discarded, as many cards are drawn, and stability is healed."""
    if command.draw and not fighter.physical:
        raise Refused(
            "The journal draws for a digital deck.",
            hint="name no drawn cards",
            field="draw",
            remedies=[retry(draw=None)],
            rule="G4",
        )
    size = redraw_size(fighter)
    draft.emit(e.PowerUsed(fighter.id, Power(magician)))
    if fighter.hand:
        draft.emit(e.CardsDiscarded(fighter.id, tuple(fighter.hand)), (fighter.id,))
    if not fighter.physical:
        cards = decks.top_cards(draft, fighter.id, size)
    elif command.draw:
        cards = decks.typed_cards(draft, fighter, command.draw, size, "G37", "draw")
    else:
        raise Refused(
            f"The Magician redraws the whole hand: {size} from the real deck.",
            hint="enter each card drawn",
            field="draw",
            remedies=[retry("draw")],
            rule="G37",
        )
    draft.emit(e.CardsDealt(fighter.id, cards, fighter.physical), (fighter.id,))
    draft.emit(e.Healed(fighter.id, "stability", _MAGICIAN_HEALS))
    damage.move_track(draft, fighter, "stability", _MAGICIAN_HEALS)
    conditions.assess(draft, fighter)


def _peek(draft: Draft, count: int) -> None:
    """G38: every living player character of the scene sees the top of their own draw pile."""
    state = draft.state
    seers = [
        fighter
        for fighter in state.fighters.values()
        if state.roster[fighter.id].present and not fighter.npc and fighter.condition != "dead"
    ]
    draft.emit(e.PeekGranted(tuple(seer.id for seer in seers), count))
    for seer in seers:
        seen = min(max(count, len(seer.deck.peek)), len(seer.deck.pile))
        if seen and not seer.physical:
            draft.emit(e.CardsPeeked(seer.id, decks.top_cards(draft, seer.id, seen)), (seer.id,))
