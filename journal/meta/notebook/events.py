"""The events of the notebook. These types are a storage format. Each is an aside."""

from typing import Literal

from journal.messages import Event, Id, WordsIn
from journal.meta.notebook.commands import PageKind

# Whom a page's text is for. A held one is for everyone, once the page's owner is revealed.
Side = Literal["public", "secret", "held"]
Merge = Literal["none", "clean", "both"]
# A side is numbered by its first entry. Where one entry begins two sides, the second adds this.
SECOND_SIDE = 1 << 40


class PageWritten(Event, frozen=True, tag="page.written"):
    """One side of a page, whole. With no text, kind or alias, that side is gone."""

    since = 2
    stands_alone = True
    page: int  # the entry of this side's first version
    title: str
    text: str
    side: Side = "public"
    kind: PageKind | None = None
    aliases: tuple[str, ...] = ()
    who: Id | None = None  # the character, group or task whose page it is
    previous: int = 0  # the entry of the version before
    was: str | None = None  # its title, if this renames it
    merge: Merge = "none"  # how it was joined with what someone else wrote meanwhile
    restores: int = 0  # the entry of the earlier version that it brings back
    moved: bool = False  # it gains what was marked as secret in a text for everyone


class ThreadOpened(Event, frozen=True, tag="thread.opened"):
    since = 2
    words_in = WordsIn("thread", "text", "thread")
    thread: int
    text: str
    about: tuple[str, ...] = ()  # titles
    secret: bool = False


class ThreadLinked(Event, frozen=True, tag="thread.linked"):
    """For the GM: a public thread is also about pages that the players do not know of."""

    since = 2
    thread: int
    about: tuple[str, ...]


class ThreadClosed(Event, frozen=True, tag="thread.closed"):
    since = 2
    words_in = WordsIn("thread", "text", "thread")
    thread: int
    text: str  # the thread's own
    outcome: str | None = None


class ThreadReopened(Event, frozen=True, tag="thread.reopened"):
    since = 3
    thread: int


NOTEBOOK = (PageWritten, ThreadOpened, ThreadLinked, ThreadClosed, ThreadReopened)
