"""Whether some cards can lift one track and leave enough for the other (G21, G22)."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from journal.rules.godwar.cards import Card, plain_value

_Ways = dict[tuple[int, int, int, int], tuple[int, tuple[Card, ...]]]


class Need(NamedTuple):
    value: int  # that the cards must add up to
    cards: int  # at most


def is_enough(cards: Sequence[Card], this: Need, other: Need) -> bool:
    if this.value > 0 and other.value > 0:
        return cheapest(cards, this, other) is not None
    need = this if this.value > 0 else other
    return sum(sorted(map(plain_value, cards), reverse=True)[: need.cards]) >= need.value


def cheapest(
    cards: Sequence[Card], this: Need, other: Need, hand: Container[Card] = ()
) -> tuple[Card, ...] | None:
    """The cards for `this` need, such that the rest can meet the `other`; None if there are none.

    The cheapest have the least total, then the fewest cards, then the most from the hand.
    """
    if sum(map(plain_value, cards)) < max(this.value, 0) + max(other.value, 0):
        return None
    # Going from high cards to low, the other need is best served by each card that is not taken.
    # A way is known by what it has paid so far, and with how many cards, on either side.
    ways: _Ways = {(0, 0, 0, 0): (0, ())}
    for card in sorted(cards, key=plain_value, reverse=True):
        worth = plain_value(card)
        onward: _Ways = {}
        for (paid, count, rest, rest_count), (off_plans, taken) in ways.items():
            if rest < other.value and rest_count < other.cards:
                passed = (paid, count, min(rest + worth, other.value), rest_count + 1)
            else:
                passed = (paid, count, rest, rest_count)
            steps = [(passed, (off_plans, taken))]
            if paid < this.value and count < this.cards:
                way = (off_plans + (card not in hand), (*taken, card))
                steps.append(((paid + worth, count + 1, rest, rest_count), way))
            for key, way in steps:
                if key not in onward or way[0] < onward[key][0]:
                    onward[key] = way
        ways = onward
    enough = [
        (paid, count, off_plans, taken)
        for (paid, count, rest, _), (off_plans, taken) in ways.items()
        if paid >= this.value and rest >= other.value
    ]
    return min(enough, key=lambda way: way[:3])[3] if enough else None
