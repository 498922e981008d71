"""Shuffles and dice, drawn from a secret so that an undo cannot change them."""

import hmac
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class OpenSecret(NamedTuple):
    """A secret of open dealing, with the players' cuts."""

    commitment: int  # the entry that holds it
    secret: str
    cuts: tuple[tuple[tuple[str, ...], str], ...]  # in order: whose characters, and the words

    def key_for(self, who: str) -> str:
        """A player's own cut alone, so that no later cutter can pick their cards."""
        own = [words for characters, words in self.cuts if who in characters]
        cuts = own or [words for _, words in self.cuts]
        return "/".join([self.secret, *(sha256(words.encode()).hexdigest() for words in cuts)])


class Chance:
    """The HMAC-SHA-256 stream for one label. Unlike `random`, it is the same on every Python."""

    def __init__(self, secret: str, label: str) -> None:
        key = secret.encode()
        self._bytes: Iterator[int] = chain.from_iterable(
            hmac.digest(key, f"{label}/{block}".encode(), "sha256") for block in count()
        )

    def below(self, bound: int) -> int:
        """A fair number under `bound`, which is at most 256."""
        fair = 256 - 256 % bound
        while (byte := next(self._bytes)) >= fair:
            pass
        return byte % bound

    def shuffled(self, items: Sequence[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
