"""The tables that every campaign has. Each system's `readmodel` module adds its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlite_utils import Database

from journal.audience import Audience
from projections.readmodel import search_index, story

VERSION = 13  # raise it when a table or any narration changes: old read models are then rebuilt

_LINKS = {"seq": ("entries", "seq"), "entry": ("entries", "seq"), "replaces": ("entries", "seq")}
_LINKS |= dict.fromkeys(
    ("character", "actor", "target", "source", "task", "attacker", "defender", "listener"),
    ("characters", "id"),
)


Row = tuple[str, dict[str, Any]]  # a table's name, and one row for it


class SqlTable(NamedTuple):
    """A column named as in `_LINKS` is a foreign key."""

    name: str
    columns: Mapping[str, type]
    key: str | tuple[str, ...] | None = None


def columns(**kinds: type) -> dict[str, type]:
    return kinds


def spelt(audience: Audience) -> str:
    return audience if isinstance(audience, str) else " ".join(audience)


SHARED = (
    SqlTable("position", columns(version=int, entries=int, hash=str, head=int)),
    SqlTable(
        "entries",
        columns(seq=int, at=str, giver=str, kind=str, live=int, session=int, scene=int, round=int)
        | columns(parent=int, amends=int, command=str, hash=str),
        "seq",
    ),
    SqlTable(
        "characters",
        columns(id=str, name=str, kind=str, hidden=int, retired=int),
        "id",
    ),
    SqlTable("possessions", columns(character=str, thing=str, amount=int)),
    SqlTable("tags", columns(character=str, text=str, rounds=int)),
    SqlTable(
        "events",
        columns(seq=int, number=int, type=str, live=int, audience=str, data=str),
        ("seq", "number"),
    ),
    SqlTable("narration", columns(id=int, seq=int, audience=str, is_note=int, text=str), "id"),
    SqlTable("texts", columns(id=int, seq=int, kind=str, ref=int, audience=str, text=str), "id"),
    SqlTable(
        "pages",
        columns(id=int, seq=int, side=str, title=str, kind=str, aliases=str, text=str),
        "id",
    ),
    SqlTable(
        "threads", columns(id=int, seq=int, text=str, secret=int, closed=int, outcome=str), "id"
    ),
    SqlTable(
        "disputes", columns(id=int, seq=int, entry=int, round=int, text=str, ruling=str), "id"
    ),
)
# These, and a system's own, hold the live line alone.
SCENES = SqlTable("scenes", columns(seq=int, number=int, title=str), "seq")
NOTES = SqlTable("notes", columns(seq=int, text=str, secret=int, listener=str), "seq")
POSSESSIONS = SqlTable(
    "possession_changes", columns(seq=int, character=str, thing=str, before=int, after=int)
)
SHEETS = SqlTable(
    "sheet_changes", columns(seq=int, character=str, weapon=str, what=str, before=int, after=int)
)
APPEARANCES = SqlTable("appearances", columns(seq=int, character=str, public=int))
DEEDS = SqlTable("deeds", columns(seq=int, character=str, kind=str, audience=str, text=str))
LIVE = (SCENES, NOTES, POSSESSIONS, SHEETS, APPEARANCES, DEEDS)

_VIEWS = {
    "story": """SELECT seq, session, scenes.title AS scene, round, text
        FROM narration JOIN entries USING (seq)
        LEFT JOIN (SELECT seq AS began, title FROM scenes) AS scenes ON began = entries.scene
        WHERE live ORDER BY narration.id""",
}


def create(db: Database, own: tuple[SqlTable, ...], views: Mapping[str, str]) -> None:
    for table in (*SHARED, *LIVE, *own):
        links = [
            (column, *_LINKS[column])
            for column in table.columns
            if column in _LINKS and _LINKS[column][0] != table.name
        ]
        db.table(table.name).create(dict(table.columns), pk=table.key, foreign_keys=links)
        if table in (POSSESSIONS, SHEETS, APPEARANCES, DEEDS, *own):
            db.table(table.name).create_index(["seq"])
    db.execute("CREATE INDEX stand_ins ON entries (amends) WHERE amends IS NOT NULL")
    search_index.create(db)
    story.create(db)
    # For the GM's own queries, and for Datasette's search box.
    db.table("narration").enable_fts(["text"], create_triggers=True, tokenize="porter")
    for name, sql in (_VIEWS | dict(views)).items():
        db.create_view(name, sql)
