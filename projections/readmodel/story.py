"""The read model's part for the notebook: texts that can mention a page, deeds and appearances."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlite_utils import Database

from journal import Campaign
from journal.text import unmarked
from projections.notebook.mentions import words_of

# An id holds its shelf, so that a query reads one shelf alone, and in the order of the entries.
SHELVES = {"told": 0, "threads": 1 << 56, "pages": 2 << 56}
_SHELF = (1 << 56) - 1

_WITH_ANY_OF = """
SELECT seq, texts.kind, audience, text, ref
FROM mention_words CROSS JOIN texts ON texts.id = mention_words.rowid CROSS JOIN entries USING (seq)
WHERE mention_words MATCH ? AND mention_words.rowid BETWEEN ? AND ? AND live
ORDER BY mention_words.rowid {order}
"""
_HANDOUTS = "kind = 'handout' OR (kind = 'note' AND audience != 'all')"


_CORRECTS = "type = 'entry.corrected'"


class Text(NamedTuple):
    seq: int
    kind: str
    audience: str
    text: str
    ref: int  # a note's first number, a page's first version, or a thread's id


def create(db: Database) -> None:
    db.execute("CREATE VIRTUAL TABLE mention_words USING fts5(words, tokenize=ascii)")
    db.table("texts").create_index(["ref"])
    db.execute(f"CREATE INDEX handouts ON texts (seq) WHERE {_HANDOUTS}")
    db.execute(f"CREATE INDEX corrections ON events (seq) WHERE {_CORRECTS}")
    db.table("appearances").create_index(["character", "public", "seq"])
    db.table("deeds").create_index(["character", "kind", "seq"])


def add(db: Database, texts: Iterable[tuple[int, str]]) -> None:
    rows = ((number, _terms(text)) for number, text in sorted(texts))
    db.conn.executemany("INSERT INTO mention_words (rowid, words) VALUES (?, ?)", rows)


def remove(db: Database, ids: list[tuple[int]]) -> None:
    db.conn.executemany("DELETE FROM mention_words WHERE rowid = ?", ids)
    db.conn.executemany("DELETE FROM texts WHERE id = ?", ids)


def _terms(text: str) -> str:
    """Our own words, spelt so that the index neither splits nor drops one."""
    return " ".join(
        w if w.isascii() and w.isalnum() else f"é{w.encode().hex()}"
        for w in words_of(unmarked(text))
    )


class Story:
    """Queries that give one viewer what is theirs, and read no further than they are asked to."""

    def __init__(self, db: Database, campaign: Campaign) -> None:
        self._db, self._viewer, self._length = db, campaign.viewer, len(campaign)
        self._as_known = campaign.as_known

    def with_any_of(
        self, names: list[str], shelf: str, *, oldest_first: bool = False
    ) -> Iterator[Text]:
        """The live texts that hold the words of one of the names. Not all are mentions."""
        query = " OR ".join(f'"{_terms(name)}"' for name in names)
        sql = _WITH_ANY_OF.format(order="ASC" if oldest_first else "DESC")
        return self._visible(
            self._db.execute(sql, [query, SHELVES[shelf], SHELVES[shelf] | _SHELF])
        )

    def handouts_and_secret_notes(self) -> Iterator[Text]:
        """The latest first."""
        sql = (
            f"SELECT seq, kind, audience, text, ref FROM texts WHERE ({_HANDOUTS}) "
            "AND (SELECT live FROM entries WHERE entries.seq = texts.seq) ORDER BY seq DESC"
        )
        return self._visible(self._db.execute(sql))

    def appearance(self, who: str, *, first: bool) -> int | None:
        sql = (
            "SELECT seq FROM appearances WHERE character = ? AND public = ? AND seq <= ? "
            f"ORDER BY seq {'ASC' if first else 'DESC'} LIMIT 1"
        )
        found: list[int] = [
            seq
            for public in ((1, 0) if self._viewer.gm else (1,))
            for (seq,) in self._db.execute(sql, [who, public, self._length])
        ]
        return (min if first else max)(found, default=None)

    def deeds(self, who: str, kind: str, most: int) -> list[Text]:
        """The latest first."""
        sql = (
            "SELECT seq, kind, audience, text, 0 FROM deeds WHERE character = ? AND kind = ? "
            "ORDER BY seq DESC, rowid DESC"
        )
        rows = self._visible(self._db.execute(sql, [who, kind]))
        return [text for _, text in zip(range(most), rows, strict=False)]

    def corrections(self, since: int) -> list[tuple[int, int]]:
        """Each corrected entry with the one that corrects it. They are to be read as the viewer."""
        sql = (
            "SELECT json_extract(data, '$.entry'), seq FROM events INDEXED BY corrections "
            f"WHERE {_CORRECTS} AND live AND seq BETWEEN ? AND ?"
        )
        return list(self._db.execute(sql, [since, self._length]))

    def _visible(self, rows: Iterable[tuple[int, str, str, str, int]]) -> Iterator[Text]:
        for text in map(Text._make, rows):
            audience = tuple(text.audience.split())
            if text.seq <= self._length and (text.audience == "all" or self._viewer.sees(audience)):
                yield text._replace(text=self._as_known(text.text))
