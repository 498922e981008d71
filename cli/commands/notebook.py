"""Writing in the notebook: pages, threads, rewordings and handouts."""

import sys
from typing import Annotated

import typer

from cli.arguments import argument, option
from cli.context import context_of
from cli.verbs import Verbs
from journal import Command, Refused, Unusable
from journal.messages import LONGEST_TEXT
from journal.meta import commands as meta
from journal.meta.notebook import commands as c

verbs = Verbs("The notebook")

_MOST_BYTES = 8 * LONGEST_TEXT  # more than any encoding needs

Title = Annotated[str, argument("TITLE", "A page's title or alias.")]
NoteNumber = Annotated[int, argument("N", "The note's entry, from the log.")]


@verbs.records("page write")
def write_page(
    ctx: typer.Context,
    title: Title,
    text: Annotated[
        list[str] | None, argument("[TEXT]", "Markdown, with [[links]]; - reads standard input.")
    ] = None,
    kind: Annotated[
        c.PageKind | None, option("--kind", "person|place|thing|faction|rule", "What it is about.")
    ] = None,
    aliases: Annotated[list[str] | None, option("--alias", "NAME", "Another name for it.")] = None,
    unalias: Annotated[list[str] | None, option("--unalias", "NAME", "Take one off.")] = None,
    secret: Annotated[bool, option("--secret", None, "The GM's text, not everyone's.")] = False,
    clear: Annotated[bool, option("--clear", None, "Take the text away.")] = False,
    base: Annotated[
        int | None, option("--base", "N", "The version you edited: keep what others added since.")
    ] = None,
) -> Command:
    """Write a new version of a page's public text, or of the GM's."""
    words = " ".join(text) if text else None
    if words == "-":
        words = _standard_input(ctx)
    return c.WritePage(
        title, words, kind, tuple(aliases or ()), tuple(unalias or ()), secret, clear, base
    )


def _standard_input(ctx: typer.Context) -> str:
    from projections.sheet_import.encodings import text_of

    if not context_of(ctx).has_standard_input or sys.stdin is None:
        raise Unusable(
            "Only a command given from the shell can read standard input.",
            hint="put the text itself in quotes",
        )
    data = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Refused(
            f"The text must be at most {LONGEST_TEXT:,} characters long.",
            hint="put the rest on a page of its own",
        )
    return text_of(data, "Standard input").strip()


@verbs.records("page rename")
def rename_page(title: Title, new: Annotated[str, argument("NEW", "The new title.")]) -> Command:
    """Give a page another title. The old one stays as an alias."""
    return c.RenamePage(title, new)


@verbs.records("page share")
def share_page(title: Title) -> Command:
    """Show a hidden foe's public text now, and not at their reveal."""
    return c.SharePage(title)


@verbs.records("thread open")
def open_thread(
    text: Annotated[list[str], argument("TEXT", "A promise, a question or a deadline.")],
    about: Annotated[list[str] | None, option("--about", "TITLE", "A page it concerns.")] = None,
    secret: Annotated[bool, option("--secret", None, "For the GM alone.")] = False,
) -> Command:
    """Keep something in mind until it is closed."""
    return c.OpenThread(" ".join(text), tuple(about or ()), secret)


@verbs.records("thread close")
def close_thread(
    thread: Annotated[int, argument("ID", "Its number, from `threads`.")],
    text: Annotated[list[str] | None, argument("[TEXT]", "How it ended.")] = None,
) -> Command:
    """Close a thread."""
    return c.CloseThread(thread, " ".join(text) if text else None)


@verbs.records("reword")
def reword(
    entry: NoteNumber, text: Annotated[list[str], argument("TEXT", "What it should say.")]
) -> Command:
    """Correct a note, as its author or the GM. Nothing is replayed."""
    return meta.Reword(entry, " ".join(text))


@verbs.records("share")
def share(entry: NoteNumber) -> Command:
    """Open a secret note or whisper to everyone, as a handout."""
    return meta.Share(entry)
