"""A screen in fragments, so that after a move only those that changed are sent."""

import re
from collections.abc import Callable, Container
from hashlib import blake2s
from itertools import islice

import msgspec
from markupsafe import Markup, escape

from service.live.cache import SharedCache

_SLOT = re.compile(r'<template data-fragment="([^"]+)"></template>')
_GAP = re.compile(r">\n\s*<")
ROOT = "app"

_Drawn = dict[str, tuple[str, str]]  # by id, the version and the markup
_drawn = SharedCache[_Drawn](
    8_000_000, lambda drawn: sum(len(html) + 300 for _, html in drawn.values())
)
_encode = msgspec.msgpack.Encoder(enc_hook=repr).encode


class Fragments:
    """A template marks a fragment with `{% call fragment(ID) %}`, around one element that has that id.

    `fragment(ID, MODEL…)` promises that nothing else goes into it. Then it is drawn once for all seats
    and moves that have the same models.
    """

    def __init__(self, system: str) -> None:
        self._system = system  # it decides how a card looks
        self._fragments: _Drawn = {}

    def __call__(self, id: str, *models: object, caller: Callable[[], str]) -> Markup:
        key = blake2s(_encode((self._system, id, models))).digest() if models else None
        if key and (known := _drawn.get(key)):
            self._fragments.update(known)
        else:
            before, html = len(self._fragments), _GAP.sub("><", str(caller()).strip())
            self._fragments[id] = (blake2s(html.encode(), digest_size=5).hexdigest(), html)
            if key:
                new = dict(islice(self._fragments.items(), before, None))
                _drawn.put(key, new)
        return Markup(f'<template data-fragment="{escape(id)}"></template>')

    def versions(self) -> dict[str, str]:
        return {id: version for id, (version, _) in self._fragments.items()}

    def changed(self, have: Container[str]) -> _Drawn:
        """Each that the page lacks. A fragment inside one is a slot."""
        return {id: fragment for id, fragment in self._fragments.items() if fragment[0] not in have}

    def whole(self, id: str = ROOT) -> Markup:
        return Markup(_SLOT.sub(lambda slot: str(self.whole(slot[1])), self._fragments[id][1]))
