"""Finding the pages that a text mentions: by a link, or by a title or alias as whole words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

from journal.meta.notebook.index import Notebook, Page
from journal.meta.notebook.obsidian import note_name
from journal.text import fold, loosely
from projections.wording.links import LINK, shown_by
from projections.wording.short_names import short_names

# Scripts that put no space between words, or none before a word's ending: Thai and Lao, Burmese,
# Khmer, Japanese, Chinese and Korean.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff\u3400-\u9fff"
    "\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# Accents and vowel signs, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(f"(?:[^\\W_{UNSPACED}]|[{_MARKS}])+|\\S")


# Names that are also everyday words. So are most names of up to four letters.
_EVERYDAY = """
    amber angel archer autumn blade blaze brook candy chance charity chase cliff crystal daisy drake
    dusty earnest echo ember faith flint frank frost ginger glory grace grant hazel heather holly honey
    honor honour hunter justice lance lucky mason melody mercy miles misty north olive patience pearl
    penny pepper raven river robin rocky rusty sandy scout shade shadow smith spark spike stone storm
    summer thorn victor violet whisper willow winter
""".split()  # noqa: SIM905
_SHORT = 4
_ASKS = ("will", "may")  # as in "Will you come?"
_ASKED = ("i", "you", "he", "she", "it", "we", "they", "the", "there", "anyone")


class Piece(NamedTuple):
    text: str
    page: Page | None = None
    missing: str | None = None  # the title in a link to a page that the viewer does not have


def words_of(text: str) -> list[str]:
    """Folded. A sign, and each character of an unspaced script, counts as a word."""
    return [_folded(word) for word in _WORD.findall(text)]


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else fold(word) or word


_numbers = count()


class Mentions:
    """It knows only the pages of one notebook index, so it can link to no secret."""

    def __init__(self, names: dict[str, Page], linked: Callable[[str], Page | None]) -> None:
        self.number = next(_numbers)  # no other has the same
        self._linked = linked
        self._by_first_word = defaultdict[str, dict[tuple[str, ...], Page]](dict)
        people = {page.title: page for page in names.values() if page.kind == "person"}
        short = short_names({page.title for page in names.values()}, people)
        self._short = {
            people[name]: word
            for name, word in short.items()
            if name in people and fold(word) not in names
        }
        for name, page in (*names.items(), *((word, page) for page, word in self._short.items())):
            if words := tuple(words_of(name)):
                self._by_first_word[words[0]][words] = page
        self._lengths = {
            first: sorted({len(words) for words in begun}, reverse=True)
            for first, begun in self._by_first_word.items()
        }

    def pieces(self, text: str) -> Iterator[Piece]:
        """The whole text, in order, with each mention as a piece of its own."""
        done = 0
        for link in LINK.finditer(text):
            yield from self._unlinked(text[done : link.start()])
            page = self._linked(link["title"])
            title = link["title"].strip().rstrip("\\")
            yield Piece(_shown(link, page), page, None if page else note_name(title) or title)
            done = link.end()
        yield from self._unlinked(text[done:])

    def names_of(self, page: Page) -> list[str]:
        return [page.title, *page.aliases, *filter(None, [self._short.get(page)])]

    def has(self, text: str, page: Page) -> bool:
        return any(piece.page is page for piece in self.pieces(text))

    def _unlinked(self, text: str) -> Iterator[Piece]:
        """The longest name wins, so "Salt Bishop" does not also mention "Salt"."""
        found = list(_WORD.finditer(text))
        words, done, n = [_folded(word[0]) for word in found], 0, 0
        while n < len(words):
            size = 1
            for length in self._lengths.get(words[n], ()):
                name = tuple(words[n : n + length])
                page = self._by_first_word[words[n]].get(name)
                if page and (len(name) > 1 or self._is_a_name(page, found[n][0], words, n)):
                    size = len(name)
                    start, end = found[n].start(), found[n + size - 1].end()
                    yield from [Piece(text[done:start])] * (start > done)
                    yield Piece(text[start:end], page)
                    done = end
                    break
            n += size
        yield from [Piece(text[done:])] * (done < len(text))

    def _is_a_name(self, page: Page, written: str, words: list[str], n: int) -> bool:
        """Whether one word means a person, and is not just spelt like them."""
        if page.kind != "person":
            return True
        word, before, after = words[n], words[n - 1 : n], words[n + 1 : n + 2]
        if fold(self._short.get(page, "")) == word:
            if written.islower() or before in (["the"], ["a"], ["an"]):
                return False
        elif written.islower() and not page.title.islower() and word.isascii():
            is_an_alias = fold(page.title) != word and written in page.aliases
            return is_an_alias or (len(word) > _SHORT and word not in _EVERYDAY)
        opens = before in ([], ["."], ["!"], ["?"], ["“"], ['"'])
        return not (opens and word in _ASKS and after and after[0] in _ASKED)


def _shown(link: re.Match[str], page: Page | None) -> str:
    """A link to a heading, or through a folder, reads as it does in Obsidian."""
    words = shown_by(link)
    if link["shown"] or (page and loosely(words) in map(loosely, (page.title, *page.aliases))):
        return words
    return " › ".join(filter(None, (note_name(words), words.partition("#")[2]))) if page else words


_known = WeakKeyDictionary[Notebook, Mentions]()


def mentions_in(notebook: Notebook) -> Mentions:
    if notebook not in _known:
        notebook_ref = proxy(notebook)  # or the cache would keep its own key alive
        _known[notebook] = Mentions(notebook.names, lambda title: notebook_ref.linked(title))
    return _known[notebook]
