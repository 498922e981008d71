"""Titles as file names that Windows, macOS, Linux, web hosts and Obsidian all accept."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from journal.text import fold

_MOST_BYTES = 100  # far below 255, which leaves room for a folder in Windows' 260 characters
_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))", re.IGNORECASE)
# Neither a file system nor a link in Markdown gives these a meaning.
_HARMLESS = " -–—'‘’“”,.()!&+·"


def for_web(title: str) -> str:
    """`Sœur Élise` is `sœur-elise`. An accent can be respelt on the way to a host, so it goes."""
    letters = unicodedata.normalize("NFKD", fold(title).replace("'", ""))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    kept = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in bare)
    return _fitted("-".join(kept.split()), "-") or "page"


def for_vault(title: str) -> str:
    """As near to the title as can be, since Obsidian shows the file's name."""
    kept = "".join(letter if _is_harmless(letter) else " " for letter in title)
    name = _fitted(" ".join(kept.split()), " ")
    # A link to `Map.md` would open the page Map.
    return re.sub(r"\.(?=md$)", " ", name, flags=re.IGNORECASE) or "Page"


def _is_harmless(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] in "LNM" or category == "So" or letter in _HARMLESS


def _fitted(name: str, space: str) -> str:
    name = unicodedata.normalize("NFC", name).lstrip(" .")
    while len(unicodedata.normalize("NFD", name).encode()) > _MOST_BYTES:
        name = name[:-1]
    name = name.rstrip(f" .{space}")
    device = _DEVICE.match(name)
    return f"{device[0]}{space}page{name[device.end() :]}" if device else name


class Names:
    """Hands out names that differ even where case and the spelling of accents are ignored."""

    def __init__(self, taken: Iterable[str], space: str) -> None:
        self._taken, self._space = {*map(fold, taken)}, space
        self._repeats = Counter[str]()

    def free(self, wanted: str) -> str:
        name, key = wanted, fold(wanted)
        while fold(name) in self._taken:
            self._repeats[key] += 1
            name = f"{wanted}{self._space}{self._repeats[key] + 1}"
        self._taken.add(fold(name))
        return name
