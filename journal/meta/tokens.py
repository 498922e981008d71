"""The secrets that open seats. They stay outside the chain, and so out of every export."""

import os

from journal.backends.backend import Backend
from journal.log import chain


def mint(backend: Backend, campaign: str, seat: int) -> str:
    token = os.urandom(20).hex()
    backend.keep_token(_hash(token), campaign, seat)
    return token


def holder(backend: Backend, token: str) -> tuple[str, int] | None:
    """The campaign and seat that a token was made for. The seat may have been revoked since."""
    return backend.token(_hash(token))


def _hash(token: str) -> str:
    return chain.digest(token.encode(errors="replace"))
