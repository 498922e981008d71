"""Cards in narration. They are written as codes, which a page asks to have marked, to draw them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Control characters, which no user's text can hold. A text that was cut short may lack the second.
_MARKED = re.compile("\x02([\\w-]*)\x03?")
_marking = ContextVar("marking cards", default=False)


@contextmanager
def marking(on: bool = True) -> Iterator[None]:
    token = _marking.set(on)
    try:
        yield
    finally:
        _marking.reset(token)


def is_marking() -> bool:
    return _marking.get()


def written(codes: Iterable[str]) -> str:
    return " ".join(f"\x02{code}\x03" if _marking.get() else code for code in codes)


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Marked text in order: each run of words or card's code, and whether it is a card."""
    for position, piece in enumerate(_MARKED.split(text)):
        if piece:
            yield piece, bool(position % 2)
