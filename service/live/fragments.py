"""A screen in fragments, so that after a move only those that changed are made and sent."""

import re
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from hashlib import blake2s
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import msgspec
from markupsafe import Markup

from service.live.cache import SharedCache

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SLOT = re.compile(r'<template data-fragment="([^"]+)"></template>')
_GAP = re.compile(r">\n\s*<")
ROOT = "app"

_Drawn = dict[str, tuple[str, str]]  # by id, the version and the markup


class Fragments:
    """Those of one screen. Each comes after the fragments that are inside it."""

    def __init__(self, system: str) -> None:
        self.system = system  # it decides how a card looks
        self.drawn: _Drawn = {}

    def versions(self) -> dict[str, str]:
        return {id: version for id, (version, _) in self.drawn.items()}

    def changed(self, have: Container[str]) -> _Drawn:
        """Each that the page lacks. A fragment inside one is a slot."""
        return {id: fragment for id, fragment in self.drawn.items() if fragment[0] not in have}

    def whole(self, id: str = ROOT) -> Markup:
        return Markup(_SLOT.sub(lambda slot: str(self.whole(slot[1])), self.drawn[id][1]))


class _Made(NamedTuple):
    result: Any
    drawn: _Drawn


_current = ContextVar[Fragments]("the screen that is being drawn")
_made = SharedCache[_Made](40_000_000)  # about so many bytes
_encode = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode  # the hook is for `Markup`
current = _current.get


@contextmanager
def collected(system: str) -> Iterator[Fragments]:
    token = _current.set(Fragments(system))
    try:
        yield _current.get()
    finally:
        _current.reset(token)


def fragment(id: str, caller: Callable[[], str]) -> Markup:
    """A template puts `{% call fragment(ID) %}` around one element that has that id, and gets a slot."""
    html = _GAP.sub("><", str(caller()).strip())
    _current.get().drawn[id] = (blake2s(html.encode(), digest_size=5).hexdigest(), html)
    return _slot(id)


@lru_cache(4096)
def _slot(id: str) -> Markup:
    return Markup('<template data-fragment="{}"></template>').format(id)


def once(make: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """What a function or macro makes of these arguments, with the fragments that it draws.

    It is made once for all seats and moves. So `make` must read nothing but its arguments, and
    nobody may change what it returns.
    """
    if (screen := _current.get(None)) is None:
        return make(*arguments)
    packed = _encode(arguments)
    key = (make, screen.system, packed)
    if (made := _made.get(key)) is None:
        outside, screen.drawn = screen.drawn, {}
        try:
            made = _Made(make(*arguments), screen.drawn)
        finally:
            screen.drawn = outside
        size = sum([len(html) for _, html in made.drawn.values()]) + len(packed) + 500
        _made.put(key, made, size + (len(made.result) if isinstance(made.result, str) else 0))
    screen.drawn.update(made.drawn)
    result: T = made.result
    return result
