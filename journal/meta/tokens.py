"""The secrets that open seats. They stay outside the chain, and so out of every export.

A seat's id is its entry's number, which another seat may take once a store has been put back to an
older copy. So a token ends with the start of that entry's hash. Those of release 1.0 lack this.
"""

import os

from journal.backends.backend import Backend
from journal.log import chain, entries

_RANDOM_DIGITS = 40
_HASH_DIGITS = 16


def mint(backend: Backend, campaign: str, seat: int, entry_hash: str) -> str:
    token = os.urandom(_RANDOM_DIGITS // 2).hex() + entry_hash[:_HASH_DIGITS]
    backend.keep_token(_hash(token), campaign, seat)
    return token


def holder(backend: Backend, token: str) -> tuple[str, int] | None:
    """The campaign and seat that a token was made for. The seat may have been revoked since."""
    if found := backend.token(_hash(token)):
        campaign, seat = found
        for _, row in backend.rows(campaign, seat, seat):
            if entries.stored_hash(row, seat).startswith(token[_RANDOM_DIGITS:]):
                return found
    return None


def _hash(token: str) -> str:
    return chain.digest(token.encode(errors="replace"))
