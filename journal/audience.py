"""Who may see a part of an entry, and who is looking."""

from collections.abc import Iterable
from typing import Final, Literal

from msgspec import Struct

# A tuple holds character ids: their players and the GM may see the part.
Audience = Literal["all", "gm", "sealed"] | tuple[str, ...]

EVERYONE: Final = "all"
GM_ONLY: Final = "gm"
SEALED: Final = "sealed"


class Viewer(Struct, frozen=True, omit_defaults=True, gc=False):
    """Who is viewing or acting: the GM, the player of some characters, or an onlooker."""

    gm: bool = False
    characters: tuple[str, ...] = ()
    seat: str | None = None

    def sees(self, audience: Audience) -> bool:
        if isinstance(audience, str):
            return audience == EVERYONE or (self.gm and audience == GM_ONLY)
        return self.gm or any(who in audience for who in self.characters)

    def plays(self, who: str) -> bool:
        return self.gm or who in self.characters

    def speaks_for(self, author: "Viewer") -> bool:
        """The GM does for everyone, and a player for whoever gave a command as their characters."""
        return self.gm or (not author.gm and set(author.characters) <= set(self.characters))


GM: Final = Viewer(gm=True)
ONLOOKER: Final = Viewer()


def narrowest(audiences: Iterable[Audience]) -> Audience:
    """Those who may see every one of the parts, sealed parts aside."""
    shared: tuple[str, ...] | None = None
    for audience in audiences:
        if audience == GM_ONLY:
            return GM_ONLY
        if isinstance(audience, tuple):
            shared = audience if shared is None else tuple(w for w in shared if w in audience)
    return EVERYONE if shared is None else shared or GM_ONLY
