"""Columns such as Role or Foe, which say whose sheet is the GM's secret."""

import re
from collections.abc import Iterator

from journal.errors import Unusable
from journal.importing.reader import NO, YES, Row, plain
from journal.text import fold

_HEROES = {"hero", "heroes", "heroine", "pc", "pcs", "player", "players", "party", "protagonist"}
_FOES = {
    *("foe", "foes", "npc", "npcs", "enemy", "enemies", "villain", "villains", "monster"),
    *("monsters", "boss", "bbeg", "antagonist", "adversary", "opponent", "hostile", "minion"),
    *("minions", "henchman", "ally", "gm", "dm", "non"),
}
_NAMES_A_SIDE = ("role", "side", "type", "kind", "category", "team", "faction", "player", "pcnpc")


def with_sides(rows: list[Row], file_name: str) -> Iterator[Row]:
    """The same rows, with NPC in place of such columns. Where two disagree, the secret one wins.

    A Role that holds only words such as Tank, or an Enemy that holds names, says nothing of sides.
    """
    telling = {
        header for _, cells in rows for header, text in cells if _is_foe(header, text) is not None
    }
    if not telling - {header for header in telling if plain(header) == "npc"}:
        yield from rows
        return
    for where, cells in rows:
        said, has_cells = [], any(text.strip() for _, text in cells)
        for header, text in (cell for cell in cells if cell[0] in telling):
            is_foe, is_blank = _is_foe(header, text), not text.strip(" -–—")
            if is_foe is None and not is_blank and plain(header) != "player":
                raise Unusable(
                    f"{file_name}, {where}: {header} holds {text[:80]!r}, so it is not clear "
                    "whether this sheet is the GM's secret.",
                    hint="write Hero or Foe in a column of sides, and yes or no in any other",
                )
            # Where the heroes are ticked, the others are foes.
            said.append(is_foe or (is_blank and plain(header) in _HEROES - {"player"}) or is_foe)
        npc = "yes" if any(said) else "no" if False in said else ""
        yield where, [*(cell for cell in cells if cell[0] not in telling), ("NPC", npc * has_cells)]


def _is_foe(header: str, text: str) -> bool | None:
    title, answer = plain(header), fold(text[:200])
    if title in (_FOES | _HEROES) - {"minion", "minions", "player"} and answer in YES + NO:
        return (answer in YES) == (title in _FOES)
    words = set(re.findall(r"\w+", answer)) if title in _NAMES_A_SIDE else set()
    if title == "player":  # it holds people's names, and GM beside a foe
        return bool(words & {"gm", "dm", "npc"}) or None
    return True if words & _FOES else False if words & _HEROES else None
