"""The secrets that open seats. They stay outside the chain, and so out of every export.

A seat's id is its entry's number, which another seat may take once a store has been put back to an
older copy. So a token ends with a mark of that entry. Those of release 1.0 lack this.
"""

import os

import msgspec

from journal.backends.backend import Backend
from journal.log import chain
from journal.log.entries import Entry

_RANDOM_DIGITS = 40
_MARK_DIGITS = 16


def mark_of(seat: Entry) -> str:
    """Not its hash: a player must still get in after a rewrite, for their browser to raise the alarm."""
    return chain.digest(msgspec.json.encode([seat.header.at, seat.events]))[:_MARK_DIGITS]


def mint(backend: Backend, campaign: str, seat: Entry) -> str:
    token = os.urandom(_RANDOM_DIGITS // 2).hex() + mark_of(seat)
    backend.keep_token(_hash(token), campaign, seat.seq)
    return token


def made_for(backend: Backend, token: str) -> tuple[str, int] | None:
    """A campaign, and the number that its seat had."""
    return backend.token(_hash(token))


def fits(token: str, seat: Entry) -> bool:
    return mark_of(seat).startswith(token[_RANDOM_DIGITS:])


def _hash(token: str) -> str:
    return chain.digest(token.encode(errors="replace"))
