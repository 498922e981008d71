"""The secrets that open seats. They stay outside the chain, and so out of every export."""

import os

from journal.backends.backend import Engine
from journal.log import chain


def mint(engine: Engine, campaign: str, seat: int) -> str:
    token = os.urandom(20).hex()
    engine.keep_token(_hash(token), campaign, seat)
    return token


def holder(engine: Engine, token: str) -> tuple[str, int] | None:
    """The campaign and seat that a token was made for. The seat may have been revoked since."""
    return engine.token(_hash(token))


def _hash(token: str) -> str:
    return chain.digest(token.encode(errors="replace"))
