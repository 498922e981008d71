"""Tarot cards as they are drawn on a page."""

from collections.abc import Iterable
from functools import lru_cache

from journal.rules.godwar.cards import POSITION, SUITS, code, is_major, plain_value, title
from projections.recaps.model import Face

_CORNERS = {"1": "A", "p": "P", "n": "Kn", "q": "Q", "k": "K"}
_COURTS = {"p": "Page", "n": "Knight", "q": "Queen", "k": "King"}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@lru_cache(1024)
def face(card: str) -> Face:
    card = code(card)
    name, worth = title(card), plain_value(card)
    if is_major(card):
        tens, units = divmod(POSITION[card] - POSITION["fool"], 10)
        numeral = "X" * tens + _UNITS[units] or "0"
        label = name.removeprefix("the ").removesuffix(" of Fortune")
        return Face(card, numeral, "major", name, f"major-{card}", label, worth)
    rank, label = card[:-1], SUITS[card[-1]]
    suit = label.lower()
    return Face(card, _CORNERS.get(rank, rank), suit, name, suit, label, worth, _COURTS.get(rank))


def faces(cards: Iterable[str]) -> tuple[Face, ...]:
    return tuple(map(face, cards))
