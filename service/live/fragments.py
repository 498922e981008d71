"""A screen in fragments, so that after a move only those that changed are sent."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from hashlib import blake2s
from itertools import islice

import msgspec
from jinja2.runtime import Macro
from markupsafe import Markup

from service.live.cache import SharedCache

_SLOT = re.compile(r'<template data-fragment="([^"]+)"></template>')
_GAP = re.compile(r">\n\s*<")
ROOT = "app"

_Drawn = dict[str, tuple[str, str]]  # by id, the version and the markup
_drawn = SharedCache[_Drawn](
    8_000_000, lambda drawn: sum(len(html) + 300 for _, html in drawn.values())
)
_printed = SharedCache[Markup](2_000_000, lambda html: 2 * len(html) + 200)
_encode = msgspec.msgpack.Encoder(enc_hook=repr).encode


@lru_cache(4096)
def _slot(id: str) -> Markup:
    return Markup('<template data-fragment="{}"></template>').format(id)


class Fragments:
    """A template marks a fragment with `{% call fragment(ID) %}`, around one element that has that id.

    With `fragment(ID, ARGUMENT…)` the fragment is cached by its arguments, so it must read nothing else.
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
        return _slot(id)

    def once(self, macro: Macro, *arguments: object) -> Markup:
        """A macro's markup, from the cache if it has had these arguments. It must hold no fragment."""
        key = _encode((self._system, macro.name, arguments))
        return _printed.get(key) or _printed.put(key, Markup(macro(*arguments)))

    def versions(self) -> dict[str, str]:
        return {id: version for id, (version, _) in self._fragments.items()}

    def changed(self, have: Container[str]) -> _Drawn:
        """Each that the page lacks. A fragment inside one is a slot."""
        return {id: fragment for id, fragment in self._fragments.items() if fragment[0] not in have}

    def whole(self, id: str = ROOT) -> Markup:
        return Markup(_SLOT.sub(lambda slot: str(self.whole(slot[1])), self._fragments[id][1]))
