"""The commands of the notebook."""

from typing import Annotated, Literal

from msgspec import Meta

from journal.messages import Command, Name, Number

MOST_ALIASES = 20
LONGEST_THREAD = 500
LONGEST_PAGE = 100_000

PageKind = Literal["person", "place", "thing", "faction", "rule"]
Titles = Annotated[tuple[Name, ...], Meta(max_length=MOST_ALIASES)]
ThreadText = Annotated[str, Meta(max_length=LONGEST_THREAD)]


class WritePage(Command, frozen=True, tag="page.write"):
    """What is not given stays as it is.

    `base` is the entry of the version that the writer started from, or 1 if there was none. What
    others have written since then is kept.
    """

    for_players = True
    in_notebook = True
    title: Name
    text: Annotated[str, Meta(max_length=LONGEST_PAGE)] | None = None
    kind: PageKind | None = None
    aliases: Titles = ()
    unalias: Titles = ()
    secret: bool = False
    clear: bool = False
    base: Number | None = None
    retract: bool = False  # take back the earlier versions of this text
    new: bool = False  # refuse a title that has a text already


class RenamePage(Command, frozen=True, tag="page.rename"):
    in_notebook = True
    title: Name
    to: Name
    retract: bool = False  # take back the old title


class RestorePage(Command, frozen=True, tag="page.restore"):
    for_players = True
    in_notebook = True
    title: Name
    entry: Number


class SharePage(Command, frozen=True, tag="page.share"):
    """Show everyone the text that was written for them about someone still hidden."""

    in_notebook = True
    title: Name


class OpenThread(Command, frozen=True, tag="thread.open"):
    for_players = True
    in_notebook = True
    text: ThreadText
    about: Titles = ()
    secret: bool = False


class CloseThread(Command, frozen=True, tag="thread.close"):
    for_players = True
    in_notebook = True
    thread: Number
    text: ThreadText | None = None


class ReopenThread(Command, frozen=True, tag="thread.reopen"):
    for_players = True
    in_notebook = True
    thread: Number
