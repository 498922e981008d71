"""The full-text indexes behind `search`, and the queries that typed words make of them."""

import re
import unicodedata
from typing import NamedTuple

from sqlite_utils import Database

from journal import Unusable
from journal.text import printable

# Scripts that put no space between words, or none before a word's ending: Thai and Lao, Burmese,
# Khmer, Japanese, Chinese and Korean.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff\u3400-\u9fff"
    "\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]+"
)
_MOST_WORDS = 50
_LONGEST_TEXT = 20_000


class Query(NamedTuple):
    terms: dict[str, str]  # what each index must match, by its table's name
    runs: list[str]  # of unspaced text

    def confirms(self, line: str) -> bool:
        """The indexes skip punctuation and tone marks, which do tell unspaced words apart."""
        return all(run in unicodedata.normalize("NFC", line) for run in self.runs)


def create(db: Database) -> None:
    """Two indexes, since FTS5 stems a prefix too: `ferry*` would look for `ferri`."""
    db.execute("CREATE VIRTUAL TABLE search_words USING fts5(text)")
    db.execute(
        "CREATE VIRTUAL TABLE search_stems USING fts5(text, content=search_words, tokenize=porter)"
    )


def add(db: Database, after: int) -> None:
    """Index the lines of narration whose ids are above `after`."""
    lines = db.execute("SELECT id, text FROM narration WHERE id > ?", [after])
    db.conn.executemany(
        "INSERT INTO search_words (rowid, text) VALUES (?, ?)",
        ((number, _spaced(text)) for number, text in lines),
    )
    db.execute(
        "INSERT INTO search_stems (rowid, text) SELECT rowid, text FROM search_words WHERE rowid > ?",
        [after],
    )


def query_for(text: str) -> Query:
    text = unicodedata.normalize("NFC", printable(text[:_LONGEST_TEXT]))
    words = [word for word in text.split() if re.search(r"[^\W_]", word)][:_MOST_WORDS]
    if not words:
        raise Unusable("There is no word to search for.", hint="give at least one")
    terms: dict[str, str] = {}
    for word in words:
        # Each word is quoted, so that an apostrophe or an AND is only text. A final * is a prefix.
        phrase = '"{}"'.format(_spaced(word).replace('"', '""'))
        index, star = ("search_words", "*") if word.endswith("*") else ("search_stems", "")
        terms[index] = f"{terms.get(index, '')} {phrase}{star}"
    return Query(terms, _UNSPACED.findall(" ".join(words)))


def _spaced(text: str) -> str:
    """Each character of unspaced text becomes a word, so that any run of them is a phrase."""
    return _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", unicodedata.normalize("NFC", text))
