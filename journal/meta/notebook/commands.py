"""The commands of the notebook."""

from typing import Annotated, Literal

from msgspec import Meta

from journal.messages import Command, Name, Number, Text

MOST_ALIASES = 20
LONGEST_THREAD = 500

PageKind = Literal["person", "place", "thing", "faction", "rule"]
Titles = Annotated[tuple[Name, ...], Meta(max_length=MOST_ALIASES)]
ThreadText = Annotated[str, Meta(max_length=LONGEST_THREAD)]


class WritePage(Command, frozen=True, tag="page.write"):
    """What is not given stays as it is.

    `base` is the entry of the version that the writer started from, or 1 if there was none. What
    others have written since then is kept.
    """

    for_players = True
    title: Name
    text: Text | None = None
    kind: PageKind | None = None
    aliases: Titles = ()
    unalias: Titles = ()
    secret: bool = False
    clear: bool = False
    base: Number | None = None


class RenamePage(Command, frozen=True, tag="page.rename"):
    title: Name
    to: Name


class SharePage(Command, frozen=True, tag="page.share"):
    """Show everyone the text that was written for them about someone still hidden."""

    title: Name


class OpenThread(Command, frozen=True, tag="thread.open"):
    for_players = True
    text: ThreadText
    about: Titles = ()
    secret: bool = False


class CloseThread(Command, frozen=True, tag="thread.close"):
    for_players = True
    thread: Number
    text: ThreadText | None = None
