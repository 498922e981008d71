"""The state as a player knows it, and how each event fills its gaps."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from journal.messages import Event
from journal.rules.godwar import arithmetic
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK, Card, code, lender
from journal.rules.godwar.state import (
    HAND,
    Action,
    Deck,
    Fighter,
    Group,
    Spot,
    State,
    Task,
)
from journal.rules.godwar.values import GM_DECK, TRACKS, Aim, MinionSheet
from journal.rules.shared import events as shared


class Pile(Struct, array_like=True):
    """What is known of one draw pile."""

    gone: list[Card] = []  # certainly not in it
    slack: int | None = 0  # at most so many others are missing from it; None if nobody can say
    order: list[Card] | None = None  # top first
    peeked: int = 0  # at most so many on top have been peeked at


class SeenState(State):
    sheets: list[str] = []  # whose numbers have been seen
    piles: dict[str, Pile] = {}
    sustained: dict[str, dict[str, int]] = {}  # by character and effect, how many cards
    unsure: list[str] = []  # whose condition may have changed unseen
    # The rest is for the open round.
    hands: dict[str, list[Card] | None] = {}  # all that each has drawn, if all of it was seen
    unplaced: list[str] = []  # who may have other cards on their abilities than those seen there

    def pile(self, who: str) -> Pile:
        return self.piles.setdefault(who, Pile(slack=None))

    def sustaining(self, who: str) -> int:
        return sum(self.sustained.get(who, {}).values())


def add(state: SeenState, who: str, kind: shared.Kind) -> None:
    if kind == "character":
        unknown = dict.fromkeys(TRACKS, 1)
        state.fighters.setdefault(who, Fighter(who, True, tracks=unknown, most=dict(unknown)))
    elif kind == "group":
        state.groups.setdefault(who, Group(who, MinionSheet(0, 0, 1), []))
    else:
        state.tasks.setdefault(who, Task(who, 0, 0, 0))


def is_redraw(event: Event) -> bool:
    return (
        isinstance(event, e.PowerUsed) and not event.action and code(event.power.card) == "magician"
    )


def drawn_by(who: str, later: Sequence[Event]) -> e.CardsDealt | None:
    return next((v for v in later if isinstance(v, e.CardsDealt) and v.who == who), None)


def fill_gaps(state: SeenState, event: Event, later: Sequence[Event]) -> None:
    _follow_the_piles(state, event, later)
    match event:
        case shared.CampaignCreated():
            state.piles[GM_DECK] = Pile()
        case shared.Added():
            state.piles[event.who] = Pile()
            add(state, event.who, event.kind)
        case shared.Revealed():
            state.unsure.append(event.who)
        case shared.RoundEnded():
            state.hands, state.unplaced = {}, []
        case e.RoleSet() if state.fighters[event.who].condition != "standing":
            state.unsure.append(event.who)
        case e.SheetSet() | e.MinionsSet() if event.who not in state.sheets:
            state.sheets.append(event.who)
        case e.ConditionChanged() if event.who in state.unsure:
            state.unsure = [who for who in state.unsure if who != event.who]
        case e.MinionsCounted():
            _count(state, event)
        case e.HandDealt():
            fighter = state.fighters[event.who]
            state.active += [event.who] * (event.who not in state.active)
            dealt = drawn_by(event.who, later)
            cards = list(dealt.cards) if dealt else _face_down(fighter, event.size, HAND)
            if fighter.dealt is None:
                fighter.dealt, fighter.owed = cards, None
        case e.LoanMade() if not any(isinstance(each, e.CardsLent) for each in later):
            _turn_up(state.fighters[event.who], event.count)
            _face_down(state.fighters[event.to], event.count, HAND)
        case e.PlansRevealed():
            _lay_out(state, event)
        case e.EffectSustained():
            effects = state.sustained.setdefault(event.who, {})
            effects[event.effect] = effects.get(event.effect, 0) + event.count
            state.unplaced.append(event.who)
            if not any(isinstance(each, e.CardsSustained) for each in later):
                _turn_up(state.fighters[event.who], event.count)
                _face_down(state.fighters[event.who], event.count, Spot("effect", event.effect))
        case e.EffectEnded():
            state.sustained.get(event.who, {}).pop(event.effect, None)
        case e.ActionCancelled():
            _take_back(state, event.action)
        case e.Conceded() if event.who in state.fighters:
            state.fighters[event.who].held.clear()
        case e.PowerUsed():
            _hold(state, event.who, [event.power.card])
            if is_redraw(event) and not drawn_by(event.who, later):
                _face_down(state.fighters[event.who], 1, HAND)
        case e.CardsEvent() if not isinstance(event, e.CardsDealt | e.CardsPeeked | e.CheckDrawn):
            _hold(state, event.who, event.cards)
            if isinstance(event, e.CardsAssigned) and event.lead:  # the lead's plan may be secret
                aim = Aim(event.action, event.lead, event.ability)
                state.actions.setdefault(event.action, Action(aim))


def _follow_the_piles(state: SeenState, event: Event, later: Sequence[Event]) -> None:
    match event:
        case e.HandDealt() | e.PowerUsed() if isinstance(event, e.HandDealt) or is_redraw(event):
            if not drawn_by(event.who, later):
                state.hands[event.who], pile = None, state.pile(event.who)
                pile.order, pile.slack = None, None
        case e.CardsDealt():
            if (hand := state.hands.setdefault(event.who, [])) is not None:
                hand += event.cards
            _draw(state, event.who, event.cards)
        case e.DeathDrawn():
            _draw(state, event.who, [event.card])
        case e.CheckDrawn():
            _draw(state, event.who, event.cards)
        case e.TargetSet():
            _draw(state, GM_DECK, event.cards)
        case e.PeekGranted():
            for pile in map(state.pile, event.to):
                pile.peeked = max(pile.peeked, event.count)
        case e.DeckShuffled():
            hand, pile = state.hands.get(event.who, []), state.pile(event.who)
            in_play = None if hand is None else len(hand) + state.sustaining(event.who)
            left = pile.order if event.why == "empty" else None
            state.piles[event.who] = Pile([], in_play, left)
        case e.DeckOrdered():
            gone = [card for card in DECK if card not in event.pile]
            state.piles[event.who] = Pile(gone, 0, list(event.pile), state.pile(event.who).peeked)
        case e.RoleSet(physical=True):
            state.pile(event.who).order = None


def _draw(state: SeenState, who: str, cards: Sequence[Card]) -> None:
    pile, deck = state.pile(who), state.deck(who)
    pile.gone += [card for card in cards if card not in pile.gone]
    pile.peeked = max(0, pile.peeked - len(cards))
    pile.order = pile.order and [card for card in pile.order if card not in cards]
    _out_of(deck, cards)
    deck.pile += cards  # for the evolver to draw


def _out_of(deck: Deck, cards: Iterable[Card]) -> None:
    for card in cards:
        for place in (deck.pile, deck.discards):
            if card in place:
                place.remove(card)


def _hold(state: SeenState, who: str, cards: Iterable[Card]) -> None:
    held = state.fighters[who].held
    for card in (card for card in cards if card not in held):
        owner = state.fighters[lender(card) or who]
        owner.held.pop(code(card), None)
        _out_of(owner.deck, [code(card)])
        _turn_up(state.fighters[who], 1)
        held[card] = HAND


def _face_down(fighter: Fighter, count: int, spot: Spot) -> list[Card]:
    """Cards that stand for unknown ones. They are lent by their own holder, as no real card is."""
    blanks = (f"{card}@{fighter.id}" for card in DECK)
    added = list(islice((card for card in blanks if card not in fighter.held), count))
    fighter.held.update(dict.fromkeys(added, spot))
    return added


def _turn_up(fighter: Fighter, count: int) -> None:
    for card in [card for card in fighter.hand if lender(card) == fighter.id][:count]:
        del fighter.held[card]


def _place(state: SeenState, who: str, cards: Sequence[Card], spot: Spot) -> None:
    _hold(state, who, cards)
    held = state.fighters[who].held
    for card in cards:
        del held[card]
        held[card] = spot


def _lay_out(state: SeenState, event: e.PlansRevealed) -> None:
    """Whatever was seen of the planning, this is how it ended."""
    for fighter in state.dealt_in():
        for card, spot in fighter.held.items():
            fighter.held[card] = HAND if spot.place in ("action", "assist", "defense") else spot
    state.actions = {}
    for plan in sorted(event.plans, key=lambda plan: plan.aim.number):
        aim, powers = plan.aim, {power.card: power for power in plan.powers}
        state.actions[aim.number] = Action(aim, aim.vs, powers)
        for who, cards in {aim.actor: plan.cards, **plan.helpers}.items():
            spot = Spot("action" if who == aim.actor else "assist", aim.ability or "", aim.number)
            if cards:
                _place(state, who, cards, spot)
    for guard in event.defenses:
        _place(state, guard.who, guard.cards, Spot("defense", guard.ability))
        if not guard.cards:
            state.fighters[guard.who].told[guard.ability] = guard.total
    for who, count in event.committed.items():
        state.unplaced += [who] * (count != arithmetic.cards_committed(state.fighters[who]))


def _take_back(state: SeenState, action: int) -> None:
    """Some of these cards go to the discards, which is told only to their player."""
    for fighter in state.dealt_in():
        fighter.held.update(dict.fromkeys(fighter.cards_on(action), HAND))


def _count(state: SeenState, event: e.MinionsCounted) -> None:
    """Who of them is up cannot be told without their sheet, but how many can."""
    group = state.groups[event.who]
    if (group.up, len(group.health)) != (event.up, event.of):
        group.health = [1] * event.up + [0] * (event.of - event.up)
