"""A screen in fragments, so that after a move only those that changed are made and sent."""

import re
from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Any, TypeVar, TypeVarTuple
from weakref import ref

import msgspec
from markupsafe import Markup
from msgspec import Struct

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SLOT = re.compile(r'<template data-fragment="([^"]+)"></template>')
_GAP = re.compile(r">\n\s*<")
ROOT = "app"
_SMALL = 1000  # bytes of arguments

_Drawn = dict[str, tuple[str, str]]  # by id, the version and the markup


class _Made(Struct, weakref=True):
    result: Any
    drawn: _Drawn
    parts: list["_Made"]


class Fragments:
    """Those of one screen. As long as this is kept, nothing that it was made from is made again."""

    def __init__(self, system: str) -> None:
        self.system = system  # it decides how a card looks
        self.drawn: _Drawn = {}  # each comes after those that are inside it
        self.parts: list[_Made] = []

    def versions(self) -> dict[str, str]:
        return {id: version for id, (version, _) in self.drawn.items()}

    def changed(self, have: Container[str]) -> _Drawn:
        """Each that a page with these versions lacks. A fragment inside one is a slot."""
        return {id: fragment for id, fragment in self.drawn.items() if fragment[0] not in have}

    def changed_since(self, earlier: "Fragments") -> _Drawn:
        had = earlier.drawn.get
        return {id: fragment for id, fragment in self.drawn.items() if fragment != had(id)}

    def whole(self, id: str = ROOT) -> Markup:
        return Markup(_SLOT.sub(lambda slot: str(self.whole(slot[1])), self.drawn[id][1]))


_current = ContextVar[Fragments]("the screen that is being drawn")
_made: dict[Hashable, ref[_Made]] = {}  # a `WeakValueDictionary` adds a twentieth to a screen
_lately = deque[_Made](maxlen=3000)  # small things that no screen shows now, but that may come back
_encode = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode  # the hook is for `Markup`
current = _current.get


@contextmanager
def collected(system: str) -> Iterator[Fragments]:
    token = _current.set(Fragments(system))
    try:
        yield _current.get()
    finally:
        _current.reset(token)


def fragment(markup: str, id: str) -> Markup:
    """A template puts `{% filter fragment(ID) %}` around one element that has that id, and gets a slot."""
    html = _GAP.sub("><", str(markup).strip())
    _current.get().drawn[id] = (blake2s(html.encode(), digest_size=5).hexdigest(), html)
    return _slot(id)


@lru_cache(4096)
def _slot(id: str) -> Markup:
    return Markup('<template data-fragment="{}"></template>').format(id)


def once(make: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """What a function or macro makes of these arguments, with the fragments that it draws.

    It is made once for all seats and moves. So `make` must read nothing but its arguments, and
    nobody may change what it returns. An argument is always text or always `Markup`: both have one key.
    """
    if (screen := _current.get(None)) is None:
        return make(*arguments)
    packed = _encode(arguments)
    key = (make, screen.system, packed)
    if not ((known := _made.get(key)) and (made := known())):
        outside = screen.drawn, screen.parts
        screen.drawn, screen.parts = {}, []
        try:
            made = _Made(make(*arguments), screen.drawn, screen.parts)
        finally:
            screen.drawn, screen.parts = outside
        _made[key] = ref(made, partial(_made.pop, key))
        if len(packed) < _SMALL:
            _lately.append(made)
    screen.parts.append(made)
    if made.drawn:
        screen.drawn.update(made.drawn)
    result: T = made.result
    return result
