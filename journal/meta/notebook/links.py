"""`[[Title|words]]` shows only its words, so its title must not reach those who lack that page.

When the GM links to a page that only the GM knows, the players' part of the entry is recorded with
just the words, and the command as typed is the GM's. An older entry, or a link that came before
its page, holds the title, which is left out when a player reads it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, structs

from journal.audience import GM_ONLY, SEALED, Audience, Viewer
from journal.log.entries import Emitted, Entry
from journal.log.snapshots import StateCache
from journal.messages import Command
from journal.meta.events import ASIDES, HEAD_MOVES
from journal.meta.notebook.index import Notebook
from journal.meta.notebook.obsidian import PICTURE, with_wiki_links
from journal.rules.shared.commands import Note

T = TypeVar("T")

LINK = re.compile(
    r"\[\[ *(?P<title>[^\s|\[\]][^|\[\]\n]{0,399})"
    r"(?:\|(?P<shown>(?:[^\[\]]|\[(?!\[)[^\[\]]*+\]){0,2000}+))?\]\]"
)
_MAY_HAVE_ONE = re.compile(rb"\[\[[^\[\]|]*+\||\.md[#>)]")
# The fields, of commands, events and views, that hold people's own words.
_WORDS = {
    *("text", "title", "scene_title", "label", "reason", "because", "terms", "effect", "facet"),
    *("thing", "weapon", "outcome", "ruling", "reworded"),
}
_OUTSIDE_PLAY = (*ASIDES, *HEAD_MOVES)


def shown_by(link: re.Match[str]) -> str:
    return (link["shown"] or "").strip() or link["title"].strip()


def plain(text: str) -> str:
    """With each link as the words that it shows."""
    return LINK.sub(shown_by, text) if "[[" in text else text


def as_told(states: StateCache, actor: Viewer, command: Command) -> Command:
    """A command of play as it is decided, so that no title gets into the state of the game."""
    if not actor.gm or (isinstance(command, Note) and command.secret):
        return command
    return _unlinked(command, lambda title: _is_secret(states, title))


def addressed(
    states: StateCache, command: Command, emitted: Sequence[Emitted], actor: Viewer
) -> tuple[Sequence[Emitted], Audience | None]:
    """An entry's events as they are recorded, and its command's audience if that must be narrowed."""
    if not actor.gm:
        return emitted, None
    recorded = [
        (to, _unlinked(event, lambda title: _is_secret(states, title)))
        if isinstance(event, _OUTSIDE_PLAY) and to not in (GM_ONLY, SEALED)
        else (to, event)
        for to, event in emitted
    ]
    told = (_titles_in(event) for to, event in recorded if to not in (GM_ONLY, SEALED))
    tells_more = (typed := set(_titles_in(command))) and typed.difference(*told)
    # A player's audit gives a visible command again, and could not arrive at the changed events.
    return recorded, GM_ONLY if tells_more or recorded != list(emitted) else None


def as_known(value: T, notebook: Callable[[], Notebook]) -> T:
    """For a player: without the title in any link to a page that their notebook lacks.

    A link that a player typed in this very entry is no secret, and stays for them to edit.
    """
    own = value.command if isinstance(value, Entry) and not value.header.by.gm else None
    return _unlinked(
        value, lambda title: not (notebook().linked(title) or title in _titles_in(own))
    )


def as_typed(entry: Entry) -> Entry:
    """For the GM: with the links again that the players' part of the entry was recorded without."""
    if entry.header.audiences[0] != GM_ONLY or not entry.command or not _has_one(entry.command):
        return entry
    typed = (
        with_wiki_links(text).replace("\r\n", "\n").strip() for text in _words_in(entry.command)
    )
    by_words = {plain(text): text for text in typed}
    events = _changed(entry.events, lambda text: by_words.get(plain(text), text))
    return structs.replace(entry, events=events)


def _is_secret(states: StateCache, title: str) -> bool:
    return bool(
        states.notebook(gm=True).linked(title) and not states.notebook(gm=False).linked(title)
    )


def _has_one(value: object) -> bool:
    """Nearly nothing has such a link, and this finds that out quickly."""
    text = msgspec.json.encode(value)
    return (b"|" in text or b".md" in text) and bool(_MAY_HAVE_ONE.search(text))


def _unlinked(value: T, is_unknown: Callable[[str], bool]) -> T:
    def told(link: re.Match[str]) -> str:
        title = link["title"].strip()
        hides_its_title = shown_by(link) != title and not PICTURE.search(title)  # that has a width
        return shown_by(link) if hides_its_title and is_unknown(title) else link[0]

    return _changed(value, lambda text: LINK.sub(told, text)) if _has_one(value) else value


def _titles_in(value: object) -> Iterator[str]:
    for text in _words_in(value) if _has_one(value) else ():
        yield from (link["title"].strip() for link in LINK.finditer(text) if link["shown"])


def _words_in(value: object) -> list[str]:
    found: list[str] = []

    def keep(text: str) -> str:
        found.append(text)
        return text

    _changed(value, keep)
    return found


def _changed(value: Any, change: Callable[[str], str], is_words: bool = True) -> Any:
    """A copy of a text, or of any struct or collection, with its users' words changed."""
    if isinstance(value, str):
        return change(value) if is_words else value
    if isinstance(value, Struct):
        fields = structs.asdict(value).items()
        return structs.replace(value, **{k: _changed(v, change, k in _WORDS) for k, v in fields})
    if type(value) in (list, tuple):
        return type(value)(_changed(item, change, is_words) for item in value)
    if isinstance(value, dict):
        return {key: _changed(item, change, is_words) for key, item in value.items()}
    return value
