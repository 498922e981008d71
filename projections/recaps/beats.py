"""Choosing what to tell, and telling it without repeating oneself."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from journal.text import counted
from projections.lines import capitalised, ended
from projections.recaps.model import Face

ALWAYS = 1000
_OPTIONAL = 4  # lesser moments to a scene
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Beat(NamedTuple):
    """A moment that might be told, and several ways to tell it."""

    seq: int
    kind: str
    drama: int
    wordings: tuple[str, ...]
    cards: tuple[Face, ...] = ()


def chosen(beats: Iterable[Beat]) -> list[Beat]:
    """All that must be told, and the most dramatic of the rest, no more than two of a kind."""
    beats = list(beats)
    kept, kinds = set(), Counter[str]()
    for position, beat in sorted(enumerate(beats), key=lambda pair: -pair[1].drama):
        if beat.drama >= ALWAYS:
            kept.add(position)
        elif kinds.total() < _OPTIONAL and kinds[beat.kind] < 2:
            kinds[beat.kind] += 1
            kept.add(position)
    return sorted((beat for n, beat in enumerate(beats) if n in kept), key=lambda beat: beat.seq)


class Wordings:
    """Takes each kind of moment's wordings in turn. Nothing is random, so a recap never varies."""

    def __init__(self, session: int) -> None:
        self._told = Counter[str]()
        self._first = session - 1

    def tell(self, beat: Beat) -> str:
        self._told[beat.kind] += 1
        turn = self._first + self._told[beat.kind] - 1
        return sentence(beat.wordings[turn % len(beat.wordings)])


def sentence(text: str) -> str:
    """With a capital and one stop, though users' words may begin or end it."""
    first_word = text.partition(" ")[0]
    text = capitalised(text) if first_word.islower() else text  # d'Artagnan keeps his spelling
    return ended(text.removesuffix("."))


def in_words(number: int, one: str, many: str | None = None) -> str:
    """`one round`, `three rounds`, `12 rounds`."""
    text = counted(number, one, many)
    return f"{_WORDS[number]} {text.partition(' ')[2]}" if 0 <= number < len(_WORDS) else text


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def clause(text: str) -> str:
    """Users' words, fit to stand inside a sentence."""
    return " ".join(text.split()).rstrip(".")


def long_time(minutes: int) -> str:
    days, rest = divmod(minutes, 24 * 60)
    parts = zip((days, *divmod(rest, 60)), ("day", "hour", "minute"), strict=True)
    return " and ".join([in_words(number, unit) for number, unit in parts if number]) or "no time"
