"""Checking shuffles, draws, and that every card that is played had been dealt."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from journal.rules.engine.chance import Chance
from journal.rules.engine.player_audit import Checks, Sight
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK, Card, code, lender, title, titles
from journal.rules.godwar.decide import decks
from journal.rules.godwar.player_audit.state import SeenState, drawn_by, is_redraw
from journal.rules.godwar.values import GM_DECK

checks = Checks()


def _whose(state: SeenState, who: str) -> str:
    return "The GM's" if who == GM_DECK else f"{state.name(who)}'s"


@checks.on(e.DeckOrdered)
def shuffled_by_the_secret(state: SeenState, event: e.DeckOrdered, sight: Sight) -> Iterator[str]:
    who, pile, whose = event.who, state.pile(event.who), _whose(state, event.who)
    if sight.secret is None:
        return
    shuffles = [each.why for each in sight.before(e.DeckShuffled) if each.who == who]
    label = decks.label_of(
        state.deck(who), who, sight.commitment, "gm" in shuffles and sight.origin
    )
    order = decks.open_order(event.pile, event.kept, Chance(sight.secret.key_for(who), label))
    if event != e.DeckOrdered(who, order, sight.commitment, label, event.kept):
        yield f"{whose} deck is not in the order that the secret and the cuts give."
    if len(set(event.pile).intersection(DECK)) < len(event.pile):
        yield f"{whose} deck has a card twice, or one that is no card."
    if back := [card for card in event.pile if card in pile.gone]:
        yield f"{whose} deck has {titles(back[:3])} back, with no shuffle."
    missing = [card for card in DECK if card not in event.pile and card not in pile.gone]
    if pile.slack is not None and len(missing) > pile.slack:
        yield f"{whose} deck lacks {titles(missing[:3])}."
    top = list(event.pile[: event.kept])
    if shuffles[-1:] == ["empty"]:
        stays = pile.order is None or top == pile.order
    else:
        is_known = who in state.piles and pile.slack is not None and not shuffles
        stays = (event.kept <= pile.peeked or not (is_known or shuffles)) and (
            pile.order is None or top == pile.order[: event.kept]
        )
    if not stays:
        yield f"{whose} deck keeps cards on top that should have been shuffled."


def _from_the_top(state: SeenState, who: str, cards: Sequence[Card], sight: Sight) -> Iterator[str]:
    pile, whose = state.pile(who), _whose(state, who)
    if twice := [card for n, card in enumerate(cards) if card in pile.gone or card in cards[:n]]:
        yield f"{whose} deck gives {title(twice[0])} again, with no shuffle."
    if not cards or (who != GM_DECK and state.fighters[who].physical):
        return
    yield from sight.unannounced_luck(f"{whose} cards")
    if sight.secret and state.deck(who).commitment != sight.commitment:
        yield f"{whose} deck is drawn from, and was never shuffled by the session's secret."
    elif sight.secret and pile.order is not None and list(cards) != pile.order[: len(cards)]:
        top = titles(pile.order[: len(cards)])
        yield f"{whose} deck gives {titles(cards)}, and its top cards were {top}."


@checks.on(e.CardsDealt)
def dealt_from_the_top(state: SeenState, event: e.CardsDealt, sight: Sight) -> Iterator[str]:
    fighter = state.fighters[event.who]
    yield from sight.differs(event, structs.replace(event, physical=fighter.physical))
    yield from _from_the_top(state, event.who, event.cards, sight)
    if event.who in sight.own and (held := [card for card in event.cards if card in fighter.held]):
        yield f"{state.name(event.who)} is dealt {title(held[0])}, and holds it already."


@checks.on(e.DeathDrawn)
def death_card(state: SeenState, event: e.DeathDrawn, sight: Sight) -> Iterator[str]:
    return _from_the_top(state, event.who, [event.card], sight)


@checks.on(e.CheckDrawn)
def check_cards(state: SeenState, event: e.CheckDrawn, sight: Sight) -> Iterator[str]:
    return _from_the_top(state, event.who, event.cards, sight)


@checks.on(e.TargetSet)
def target_cards(state: SeenState, event: e.TargetSet, sight: Sight) -> Iterator[str]:
    return _from_the_top(state, GM_DECK, event.cards, sight)


@checks.on(e.CardsPeeked)
def peeked_cards(state: SeenState, event: e.CardsPeeked, sight: Sight) -> Iterator[str]:
    return _from_the_top(state, event.who, event.cards, sight)


@checks.on(e.CardsDealt, e.DeathDrawn)
def as_peeked(state: SeenState, event: e.CardsDealt | e.DeathDrawn, sight: Sight) -> Iterator[str]:
    peek, cards = state.deck(event.who).peek, event.shown()
    if event.who in sight.own and any(a != b for a, b in zip(peek, cards, strict=False)):
        yield f"{state.name(event.who)} does not draw the cards that they had peeked at."


@checks.on(e.HandDealt, e.HandOwed)
def hand_size(state: SeenState, event: e.HandDealt | e.HandOwed, sight: Sight) -> Iterator[str]:
    fighter, size = state.fighters[event.who], event.size
    if fighter.owed is not None:
        size = fighter.owed
    elif fighter.dealt is None and sight.knows(event.who):
        size = decks.wanted(fighter, state.sustaining(event.who))
    dealt = drawn_by(event.who, sight.later)
    if isinstance(event, e.HandOwed):
        if not fighter.physical:
            yield f"A real hand is awaited from {state.name(event.who)}, whose deck is digital."
    elif event.who in sight.own and not dealt:
        yield f"{state.name(event.who)} gets no cards for this hand."
    elif dealt and size == event.size:
        size = len(dealt.cards)
    yield from sight.differs(event, structs.replace(event, size=size))


@checks.on(e.HandDealt, e.PowerUsed)
def draws_are_opened(
    state: SeenState, event: e.HandDealt | e.PowerUsed, sight: Sight
) -> Iterator[str]:
    draws = event.size > 0 if isinstance(event, e.HandDealt) else is_redraw(event)
    if draws and not state.fighters[event.who].physical:
        yield from sight.unannounced_luck(f"{_whose(state, event.who)} cards")
        if sight.secret and not drawn_by(event.who, sight.later):
            yield f"{_whose(state, event.who)} cards were left out when the secret was opened."


def _were_dealt(state: SeenState, who: str, cards: Iterable[Card]) -> Iterator[str]:
    for card in cards:
        owner = lender(card) or who
        hand = state.hands.get(owner)
        if hand is not None and code(card) not in hand:
            yield f"{state.name(who)} plays {title(card)}, which was never dealt to {state.name(owner)}."


@checks.on(e.CardsAssigned, e.CardsReassigned, e.ActionBoosted, e.CardsOffset, e.CardsLent)
@checks.on(e.CardsSustained, e.CardsWithdrawn, e.CardsReturned)
def played_cards(state: SeenState, event: e.CardsEvent, sight: Sight) -> Iterator[str]:
    yield from _were_dealt(state, event.who, event.cards)
    held = state.fighters[event.who].held
    if isinstance(event, e.ActionBoosted) and any(
        held[c].place != "hand" for c in event.cards if c in held
    ):
        yield f"{state.name(event.who)} boosts with a card that is on the table already."


@checks.on(e.CardsDiscarded)
def own_discards(state: SeenState, event: e.CardsDiscarded, sight: Sight) -> Iterator[str]:
    if event.who in sight.own and not set(event.cards) <= state.fighters[event.who].held.keys():
        yield f"{state.name(event.who)} discards a card that they do not hold."


@checks.on(e.PowerUsed)
def activated_card(state: SeenState, event: e.PowerUsed, sight: Sight) -> Iterator[str]:
    return _were_dealt(state, event.who, [event.power.card])


@checks.on(e.PlansRevealed)
def planned_cards(state: SeenState, event: e.PlansRevealed, sight: Sight) -> Iterator[str]:
    for plan in event.plans:
        for who, cards in {plan.aim.actor: plan.cards, **plan.helpers}.items():
            yield from _were_dealt(state, who, cards)
    for guard in event.defenses:
        yield from _were_dealt(state, guard.who, guard.cards)
