"""Choosing what to tell, and telling it without repeating oneself."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from projections.recaps.model import Face
from projections.recaps.telling.grammar import sentence
from projections.recaps.telling.naming import Naming
from projections.wording import links
from projections.wording.lines import ended

ALWAYS = 1000
PINNED = 2 * ALWAYS
_LESSER = 4  # moments to a scene, beyond those that must be told
_QUOTED = 6  # and those in the table's own words
_OF_A_KIND = 2

# "lies" is anything that is told of someone who is down already.
Turn = Literal["falls", "lies", "rises"]


class Beat(NamedTuple):
    """A moment that might be told, and several ways to tell it."""

    seq: int
    kind: str
    drama: int
    wordings: tuple[str, ...]
    cards: tuple[Face, ...] = ()  # those that it speaks of
    quoted: bool = False  # it has the table's own words in it
    turn: tuple[str, Turn] | None = None  # whose, and which
    lasting: bool = False  # it will still matter next time
    happening: tuple[str, int] | None = None  # what it is a part of, such as a fight
    nth: int = 0  # of its kind in the session, so that the GM's edits reword no other sentence


def chosen(beats: Iterable[Beat], insisted: Container[int]) -> list[Beat]:
    """All that must be told, and the most dramatic of the rest."""
    beats = sorted(beats, key=lambda beat: beat.seq)
    repeats, kept = _repeated_falls(beats), set()
    kinds, quoted, said = Counter[str](), 0, set()
    for position, beat in sorted(enumerate(beats), key=lambda pair: -pair[1].drama):
        if position in repeats or (beat.drama < ALWAYS and beat.wordings in said):
            continue
        if beat.drama >= ALWAYS:
            pass
        elif beat.quoted and quoted < _QUOTED:
            quoted += 1
        elif not beat.quoted and kinds.total() < _LESSER and kinds[beat.kind] < _OF_A_KIND:
            kinds[beat.kind] += 1
        else:
            continue
        kept.add(position)
        said.add(beat.wordings)
    told = {beats[position].seq for position in kept}
    return [
        beat._replace(drama=PINNED) if beat.seq in insisted else beat
        for position, beat in enumerate(beats)
        if position in kept or (beat.seq in insisted and beat.seq not in told)
    ]


def _repeated_falls(beats: list[Beat]) -> set[int]:
    """After someone's first fall, each fall that they simply get up from, with the getting up."""
    found: set[int] = set()
    fallen: set[str] = set()
    plain_fall: dict[str, int] = {}
    for position, beat in enumerate(beats):
        if not beat.turn:
            continue
        who, turn = beat.turn
        fall = plain_fall.pop(who, None)
        if turn == "falls":
            if who in fallen and beat.drama == ALWAYS:
                plain_fall[who] = position
            fallen.add(who)
        elif turn == "rises" and fall is not None and beat.drama == ALWAYS:
            found |= {fall, position}
    return found


class Wordings:
    """Takes each kind of moment's wordings in turn. Nothing is random, so a recap never varies."""

    def __init__(self, session: int, naming: Naming) -> None:
        self._naming = naming
        self._first = session - 1

    def tell(self, beat: Beat) -> str:
        wording = beat.wordings[(self._first + beat.nth) % len(beat.wordings)]
        if beat.kind == "retold":
            return ended(links.readable(wording))
        return sentence(links.readable(self._naming.shortened(wording)))
