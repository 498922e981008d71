"""A screen in parts, so that after a move only those that changed are sent."""

import re
from collections.abc import Callable, Container
from hashlib import blake2s

from markupsafe import Markup

_SLOT = re.compile(r'<template data-part="([^"]+)"></template>')
ROOT = "app"


class Parts:
    """A template marks a part with `{% call part(ID) %}`, around one element that has that id."""

    def __init__(self) -> None:
        self._html: dict[str, str] = {}

    def __call__(self, id: str, caller: Callable[[], str]) -> Markup:
        self._html[id] = re.sub(r">\n\s*<", "><", str(caller()).strip())
        return Markup('<template data-part="{}"></template>').format(id)

    def versions(self) -> dict[str, str]:
        return {
            id: blake2s(html.encode(), digest_size=5).hexdigest() for id, html in self._html.items()
        }

    def changed(self, have: Container[str]) -> dict[str, tuple[str, str]]:
        """By id, the version and markup of each that the page lacks. A part inside one is a slot."""
        return {
            id: (version, self._html[id])
            for id, version in self.versions().items()
            if version not in have
        }

    def whole(self, id: str = ROOT) -> Markup:
        return Markup(_SLOT.sub(lambda slot: str(self.whole(slot[1])), self._html[id]))
