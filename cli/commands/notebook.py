"""Writing in the notebook: pages, threads, rewordings and handouts."""

import sys
from typing import Annotated

import typer

from cli.arguments import argument, option
from cli.context import context_of
from cli.verb import Verbs
from journal import Command, Refused, Unusable
from journal.meta import commands as meta
from journal.meta.notebook import commands as c
from journal.meta.notebook.commands import LONGEST_PAGE

verbs = Verbs("The notebook", "notebook")

_MOST_BYTES = 8 * LONGEST_PAGE  # more than any encoding needs

Title = Annotated[str, argument("TITLE", "A page's title or alias.")]
EntryNumber = Annotated[int, argument("N", "Its entry, from the log.")]
ThreadNumber = Annotated[int, argument("ID", "Its number, from `threads`.")]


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
    clear: Annotated[
        bool, option("--clear", None, "Take the text away, with its versions.")
    ] = False,
    base: Annotated[
        int | None, option("--base", "N", "The version you edited: keep what others added since.")
    ] = None,
    retract: Annotated[
        bool, option("--retract", None, "Take back this text's earlier versions.")
    ] = False,
) -> Command:
    """Write a new version of a page's public text, or of the GM's."""
    words = " ".join(text) if text else None
    if words == "-":
        words = _standard_input(ctx)
    return c.WritePage(
        title, words, kind, tuple(aliases or ()), tuple(unalias or ()), secret, clear, base, retract
    )


def _standard_input(ctx: typer.Context) -> str:
    from cli.words import text_of

    if not context_of(ctx).has_standard_input or sys.stdin is None:
        raise Unusable(
            "Only a command given from the shell can read standard input.",
            hint="put the text itself in quotes",
        )
    data = sys.stdin.buffer.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Refused(
            f"The text must be at most {LONGEST_PAGE:,} characters long.",
            hint="put the rest on a page of its own",
        )
    return text_of(data, "Standard input").strip()


@verbs.records("page rename")
def rename_page(
    title: Title,
    new: Annotated[str, argument("NEW", "The new title.")],
    retract: Annotated[bool, option("--retract", None, "Take back the old title.")] = False,
) -> Command:
    """Give a page another title. The old one stays as an alias, unless it is taken back."""
    return c.RenamePage(title, new, retract)


@verbs.records("page restore")
def restore_page(
    title: Title, entry: Annotated[int, argument("N", "The version, from `page history`.")]
) -> Command:
    """Make an earlier version of a page the latest again."""
    return c.RestorePage(title, entry)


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
    thread: ThreadNumber,
    text: Annotated[list[str] | None, argument("[TEXT]", "How it ended.")] = None,
) -> Command:
    """Close a thread."""
    return c.CloseThread(thread, " ".join(text) if text else None)


@verbs.records("thread reopen")
def reopen_thread(thread: ThreadNumber) -> Command:
    """Open a closed thread again."""
    return c.ReopenThread(thread)


@verbs.records("reword")
def reword(
    entry: EntryNumber,
    text: Annotated[list[str], argument("TEXT", "What it should say.")],
    retract: Annotated[bool, option("--retract", None, "Take back the old wording.")] = False,
) -> Command:
    """Correct a note, a thread, a scene's or session's title, or an action's label."""
    return meta.Reword(entry, " ".join(text), retract)


@verbs.records("retell")
def retell(
    entry: EntryNumber,
    text: Annotated[
        list[str] | None, argument("[TEXT]", "The sentence that recaps tell it in.")
    ] = None,
    cut: Annotated[bool, option("--cut", None, "Leave it out of the story.")] = False,
    pin: Annotated[bool, option("--pin", None, "Always tell it, in `previously` too.")] = False,
    reset: Annotated[bool, option("--reset", None, "Tell it as it was generated.")] = False,
) -> Command:
    """Change how the story tells an entry. The log stays as it was played."""
    return meta.Retell(entry, " ".join(text) if text else None, cut, pin, reset)


@verbs.records("summary")
def summary(
    text: Annotated[list[str] | None, argument("[TEXT]", "The evening in your own words.")] = None,
    session: Annotated[
        int | None, option("--session", "S", "Which session; else the latest.")
    ] = None,
    reset: Annotated[bool, option("--reset", None, "Take the opening off.")] = False,
) -> Command:
    """Write the opening of a session's recap, and its first lines in `previously`."""
    return meta.Summarise(" ".join(text) if text else None, session, reset)


@verbs.records("retract")
def retract(entry: EntryNumber) -> Command:
    """Take back a note, handout, rewording, page version or thread, or a move that is set aside."""
    return meta.Retract(entry)


@verbs.records("share")
def share(entry: EntryNumber) -> Command:
    """Open a secret note or whisper to everyone, as a handout; or a retracted entry again."""
    return meta.Share(entry)
