"""Tarot cards as they are drawn on a page."""

from collections.abc import Iterable

from journal.rules.godwar.cards import POSITION, SUITS, code, is_major, title
from projections.recaps.model import Face

_CORNERS = {"1": "A", "p": "P", "n": "Kn", "q": "Q", "k": "K"}
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def face(card: str) -> Face:
    card = code(card)
    if is_major(card):
        tens, units = divmod(POSITION[card] - POSITION["fool"], 10)
        return Face(card, "X" * tens + _UNITS[units] or "0", "major", title(card))
    return Face(card, _CORNERS.get(card[:-1], card[:-1]), SUITS[card[-1]].lower(), title(card))


def faces(cards: Iterable[str]) -> tuple[Face, ...]:
    return tuple(map(face, cards))
