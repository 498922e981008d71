"""The full-text indexes behind `search`, and the queries that typed words make of them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from journal import Unusable
from journal.meta.notebook.commands import LONGEST_PAGE
from journal.text import printable, unmarked
from projections.notebook.mentions import UNSPACED

# An id is that of its line or page, under one of these. So the best kind of hit is read first.
PAGES, NOTES = 2 << 56, 1 << 56
ID = NOTES - 1

_UNSPACED = re.compile(f"[{UNSPACED}]+")
_MOST_WORDS = 50


class Query(NamedTuple):
    terms: dict[str, str]  # what each index must match, by its table's name
    runs: list[str]  # of unspaced text
    words: list[str]

    def confirms(self, line: str) -> bool:
        """The indexes skip punctuation and tone marks, which do tell unspaced words apart."""
        return all(run in unicodedata.normalize("NFC", line) for run in self.runs)


def create(db: Database) -> None:
    """Two indexes, since FTS5 stems a prefix too: `ferry*` would look for `ferri`."""
    db.execute("CREATE VIRTUAL TABLE search_words USING fts5(text)")
    db.execute(
        "CREATE VIRTUAL TABLE search_stems USING fts5(text, content=search_words, tokenize=porter)"
    )


def add(db: Database, texts: Iterable[tuple[int, str]]) -> None:
    rows = [(number, _spaced(text)) for number, text in sorted(texts)]
    for index in ("search_words", "search_stems"):
        db.conn.executemany(f"INSERT INTO {index} (rowid, text) VALUES (?, ?)", rows)


def remove(db: Database, ids: list[tuple[int]]) -> None:
    db.conn.executemany("DELETE FROM search_stems WHERE rowid = ?", ids)  # it reads the other
    db.conn.executemany("DELETE FROM search_words WHERE rowid = ?", ids)


def query_for(text: str) -> Query:
    text = unicodedata.normalize("NFC", printable(text[:LONGEST_PAGE]))
    words = [word for word in text.split() if re.search(r"[^\W_]", word)][:_MOST_WORDS]
    if not words:
        raise Unusable("There is no word to search for.", hint="give at least one")
    terms: dict[str, str] = {}
    for word in words:
        # Each word is quoted, so that an apostrophe or an AND is only text. A final * is a prefix.
        phrase = f'"{_spaced(word)}"'
        index, star = ("search_words", "*") if word.endswith("*") else ("search_stems", "")
        terms[index] = f"{terms.get(index, '')} {phrase}{star}"
    return Query(terms, _UNSPACED.findall(" ".join(words)), [w.rstrip("*") for w in words])


def _spaced(text: str) -> str:
    """The words alone, without accents. SQLite would take a newer emoji for a letter.

    Each character of unspaced text becomes a word, so that any run of them is a phrase.
    """
    words = re.sub(r"[\W_]+", " ", unmarked(text))
    return _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", words)
