"""Face cards and the major arcana (G35 to G39, G43)."""

from msgspec import structs

from journal.errors import Refused, give, retry
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience
from journal.rules.godwar.cards import Card, code, is_face, is_major, lender, opening_title
from journal.rules.godwar.decide import conditions, damage, decks
from journal.rules.godwar.decide.arguments import take
from journal.rules.godwar.decide.preconditions import player, require_fit
from journal.rules.godwar.state import Draft, Fighter, State
from journal.rules.godwar.values import TRACKS, Arcanum, Power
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
    meaning = state.arcana.get(code(card))
    if meaning and optional_text(command.effect) is None and command.value is None:
        _use_house_meaning(draft, fighter, card, meaning, command)
        return
    power = _power(card, command, on_action=bool(action), kept=draft.kept)
    if meaning:
        power = structs.replace(power, house="replaced")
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
        return Power(card, facet=facet_named(command.facet, kept))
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
            hint="say what it does; between rounds, the GM can give it a lasting meaning",
            field="effect",
            remedies=[retry("effect")],
            rule="G39",
        )
    return Power(card, command.value or 0, effect=effect)


def facet_named(typed: str, kept: bool) -> str:
    facet = clean_name(typed, "facet", kept=kept)
    known = "-".join(fold(facet).replace("armour", "armor").replace("_", " ").split())
    return known if known in FACETS else facet


def _use_house_meaning(
    draft: Draft, fighter: Fighter, card: Card, meaning: Arcanum, command: c.UsePower
) -> None:
    spot, used = fighter.held[card], Power(card, effect=meaning.text, house="used")
    _only(command, "effect", "value" if spot.action or not meaning.draw else "draw", rule="G43")
    if not spot.action:
        count = house_draw(fighter, card, meaning)
        draft.emit(e.PowerUsed(fighter.id, used))
        if meaning.heal:
            damage.mend(draft, e.Healed(fighter.id, TRACKS[meaning.mental], meaning.heal))
        if count:
            draft.emit(e.HandDealt(fighter.id, count))
            _draw(draft, fighter, count, command, f"{opening_title(card)} draws", "G43")
        return
    if not meaning.works_in(spot.on):
        abilities = listed([ability.title() for ability in meaning.on], "or")
        raise Refused(
            f"{opening_title(card)} can be activated only in {abilities}.",
            hint="leave it as a plain 5, or agree on another effect this once",
            field="card",
            remedies=[retry("effect")],
            rule="G43",
        )
    used = structs.replace(used, value=meaning.value or 0, facet=meaning.facet)
    draft.emit(e.PowerUsed(fighter.id, used, spot.action), plan_audience(draft.state, fighter.id))


def house_draw(fighter: Fighter, card: Card, meaning: Arcanum) -> int:
    """G43: no more cards than the deck can supply, once this one is discarded."""
    return min(
        meaning.draw, len(fighter.deck.pile) + len(fighter.deck.discards) + (not lender(card))
    )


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
    size = redraw_size(fighter)
    draft.emit(e.PowerUsed(fighter.id, Power(magician)))
    if fighter.hand:
        draft.emit(e.CardsDiscarded(fighter.id, tuple(fighter.hand)), (fighter.id,))
    _draw(draft, fighter, size, command, "The Magician redraws the whole hand:", "G37")
    draft.emit(e.Healed(fighter.id, "stability", _MAGICIAN_HEALS))
    damage.move_track(draft, fighter, "stability", _MAGICIAN_HEALS)
    conditions.assess(draft, fighter)


def _draw(
    draft: Draft, fighter: Fighter, count: int, command: c.UsePower, why: str, rule: str
) -> None:
    if command.draw and not fighter.physical:
        raise Refused(
            "The journal draws for a digital deck.",
            hint="name no drawn cards",
            field="draw",
            remedies=[retry(draw=None)],
            rule="G4",
        )
    if fighter.physical and not command.draw:
        raise Refused(
            f"{why} {count} from the real deck.",
            hint="enter each card drawn",
            field="draw",
            remedies=[retry("draw")],
            rule=rule,
        )
    if fighter.physical:
        cards = decks.typed_cards(draft, fighter, command.draw, count, rule, "draw")
    else:
        cards = decks.top_cards(draft, fighter.id, count)
    draft.emit(e.CardsDealt(fighter.id, cards, fighter.physical), (fighter.id,))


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
