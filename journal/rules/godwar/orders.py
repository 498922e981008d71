"""Standing orders, and the cards that they choose (G45)."""

from collections.abc import Callable, Container, Sequence

from msgspec import Struct, structs

from journal.rules.engine.pace import AllOrders, Boosting, Defending, Offsetting
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import Card, code, codes, plain_value
from journal.rules.godwar.decide import caps, damage
from journal.rules.godwar.state import Action, Fighter, Spot, State


class Orders(Struct, frozen=True):
    defend: Defending
    boost: Boosting
    offset: Offsetting
    away: bool


_OF_A_HERO = Orders("ask", "failing", "ask", False)
_AUTO = Orders("auto", "auto", "auto", False)


def as_given(fighter: Fighter, given: AllOrders) -> Orders:
    usual = _AUTO if fighter.npc else _OF_A_HERO
    if fighter.id not in given:
        return usual
    said = structs.asdict(given[fighter.id])
    return structs.replace(usual, **{name: value for name, value in said.items() if value})


def in_force(fighter: Fighter, given: AllOrders) -> Orders:
    orders = as_given(fighter, given)
    return structs.replace(_AUTO, away=True) if orders.away else orders


def to_stop(
    state: State, fighter: Fighter, action: Action, cards: Sequence[Card]
) -> tuple[Card, ...]:
    """The cheapest of these cards that make the action fail. None, if it cannot be stopped."""
    ability = action.aim.resist or ""
    return _cheapest(
        state, fighter, action, cards, Spot("defense", ability), lambda succeeds: not succeeds
    )


def defense(state: State, fighter: Fighter, action: Action) -> c.Defend | None:
    ability = action.aim.resist or ""
    cards = to_stop(state, fighter, action, fighter.hand)
    if not cards and action.aim.harms:
        highest = sorted(fighter.hand, key=plain_value, reverse=True)
        cards = tuple(highest[: caps.room(fighter, ability)])
    return c.Defend(state.name(fighter.id), ability, tuple(codes(cards))) if cards else None


def boost(state: State, fighter: Fighter, action: Action) -> c.Boost | None:
    spot = Spot("action", action.aim.ability or "", action.aim.number)
    cards = _cheapest(state, fighter, action, fighter.hand, spot, lambda succeeds: succeeds)
    return c.Boost(state.name(fighter.id), tuple(codes(cards))) if cards else None


def offset(state: State, fighter: Fighter, spared: Container[Card] = ()) -> c.Offset:
    """For someone who is reeling. The `spared` cards are used only if nothing else will do."""
    track = damage.tracks_down(state, fighter)[0]
    cards = damage.offset_from_hand(state, fighter, track)
    if not cards or any(code(card) in spared for card in cards):
        others = damage.cheapest_offset(state, fighter, track, spared)
        cards = others or cards or damage.cheapest_offset(state, fighter, track)
    return c.Offset(state.name(fighter.id), tuple(codes(cards)), track)


def _cheapest(
    state: State,
    fighter: Fighter,
    action: Action,
    cards: Sequence[Card],
    spot: Spot,
    is_wanted: Callable[[bool], bool],
) -> tuple[Card, ...]:
    """The least total, and then the fewest cards, that give the wanted outcome at a spot."""

    def laid(some: Sequence[Card]) -> tuple[State, Fighter]:
        after = structs.replace(fighter, held=fighter.held | dict.fromkeys(some, spot))
        return structs.replace(state, fighters=state.fighters | {fighter.id: after}), after

    def does_it(some: Sequence[Card]) -> bool:
        return is_wanted(arithmetic.verdict(laid(some)[0], action).success)

    room = caps.room(fighter, spot.on)
    worth = {card: arithmetic.value(*laid([card]), card) for card in cards if room != 0}
    if not worth or not does_it(sorted(worth, key=worth.__getitem__, reverse=True)[:room]):
        return ()
    ways: dict[tuple[int, int], tuple[Card, ...]] = {(0, 0): ()}  # by total and count
    for card, value in worth.items():
        for (total, count), taken in list(ways.items()):
            if room is None or count < room:
                ways.setdefault((total + value, count + 1), (*taken, card))
    return next((ways[key] for key in sorted(ways)[1:] if does_it(ways[key])), ())
