"""A long name is given in full once, and is short from then on."""

import re

from projections.recaps.telling.cast import Cast
from projections.recaps.telling.grammar import possessive
from projections.wording.short_names import short_names

_USERS_WORDS = r"“[^”]*”|\[\[.*?\]\]|: .*"


class Naming:
    def __init__(self, cast: Cast) -> None:
        heroes = {cast.names[who] for who in cast.players}
        short = short_names(cast.names.values(), heroes)
        self._short = {
            name: short[name] for who in cast.characters if (name := cast.names[who]) in short
        }
        self._said: set[str] = set()
        names = "|".join(map(re.escape, sorted(self._short, key=len, reverse=True)))
        self._named = re.compile(rf"{_USERS_WORDS}|(?<!\w)(?P<name>{names})(?P<owns>'s?)?(?!\w)")

    def shortened(self, text: str) -> str:
        return self._named.sub(self._one, text) if self._short else text

    def _one(self, found: re.Match[str]) -> str:
        if not (name := found["name"]):
            return found[0]
        if name not in self._said:
            self._said.add(name)
            return found[0]
        return possessive(self._short[name]) if found["owns"] else self._short[name]
