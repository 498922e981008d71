"""Reading the notebook."""

from typing import TYPE_CHECKING, Annotated

import typer

import projections
from cli import output
from cli.arguments import option
from cli.commands.notebook import Title
from cli.context import context_of
from cli.verb import Verbs
from journal.text import listed
from projections.wording import links, times
from projections.wording.lines import Line

if TYPE_CHECKING:
    from projections.notebook.pages import Mention, PageView

verbs = Verbs("The notebook", "notebook")


@verbs.runs("page show")
def show_page(
    ctx: typer.Context,
    title: Title,
    all: Annotated[bool, option("--all", None, "Every mention; else the latest 50.")] = False,
    source: Annotated[
        bool, option("--source", None, "Only the public text, as typed, to edit it.")
    ] = False,
) -> None:
    """A page's text, when it was first and last seen, its threads, and what mentions it."""
    context = context_of(ctx)
    page = projections.page(context.caught_up(), context.campaign, title, all=all)
    context.answer(page, lambda: print(page.text or "") if source else show(page))


def show(page: "PageView") -> None:
    from projections.notebook.markup import tidied

    about = [page.kind, page.aliases and f"also {listed(page.aliases)}"]
    about.append(None if page.known else "unknown to the players")
    output.say(Line(page.title, "heading"))
    if any(about):
        output.say(Line(" · ".join(each for each in about if each), "sums"))
    if page.text and page.text != page.held:
        output.say("", links.plain(tidied(page.text)))
    for title, text in (("For everyone, once revealed", page.held), ("For the GM", page.secret)):
        if text:
            output.say("", Line(title, "heading"), Line(links.plain(tidied(text)), secret=True))
    if page.sightings:
        output.say(
            "", *(f"{label} in {seen} (entry {seen.entry})." for label, seen in page.sightings)
        )
    elif not (page.written or page.mentions or page.threads):
        output.say("", "Nothing is written here yet, and play has not touched it.")
    if page.open_threads:
        output.say("", Line("Open threads", "heading"))
    for thread in page.open_threads:
        output.say(Line(links.plain(thread.text), secret=thread.secret), margin=f"  {thread.id}. ")
    for title, found in (("Did", page.did), ("Suffered", page.suffered)):
        _show_mentions(title, found)
    _show_mentions("Mentioned" + " (--all has earlier ones)" * page.more_mentions, page.mentions)


def _show_mentions(title: str, mentions: "list[Mention]") -> None:
    if mentions:
        output.say("", Line(title, "heading"))
    place = None
    for each in mentions:
        if place != (place := f"The page {each.page}" if each.page else f"In {each}"):
            output.say(Line(f"  {place}", "sums"))
        output.say(Line(each.text, secret=each.secret), margin=f"    {each.entry}. ")


@verbs.runs("page history")
def page_history(ctx: typer.Context, title: Title) -> None:
    """List a page's versions with their authors, even if the page was cleared."""
    context = context_of(ctx)
    found = projections.page_history(context.campaign, title)

    def show() -> None:
        for each in found:
            by = "the GM" if each.by == "gm" else each.by
            about = ", ".join([f"By {by} on {times.minute(each.at, None)}", *each.marks])
            output.say(Line(about, "heading"), margin=f"{each.entry}. ")
            text = Line(links.plain(each.text) or "(no text)", secret=each.is_secret)
            output.say(text, margin=" " * len(f"{each.entry}. "))
        if not found:
            output.say("Nothing has been written on this page.")

    context.answer(found, show)


@verbs.runs("pages")
def pages(ctx: typer.Context) -> None:
    """List the pages. Every character, group and task has one."""
    context = context_of(ctx)
    found = projections.pages(context.campaign)
    rows = [
        (page.title, page.kind or "", ", ".join(page.aliases), "" if page.known else "GM only")
        for page in found
    ]
    empty = 'No pages yet. `page write TITLE "TEXT"` starts one.'
    context.answer(
        found,
        lambda: output.grid(("Page", "Kind", "Also", ""), rows) if rows else output.say(empty),
    )


@verbs.runs("threads")
def threads(
    ctx: typer.Context, all: Annotated[bool, option("--all", None, "The closed ones too.")] = False
) -> None:
    """List the open promises, questions and deadlines."""
    context = context_of(ctx)
    found = projections.threads(context.campaign, all=all)
    rows = [
        (
            str(thread.id),
            str(thread.session),
            links.plain(thread.text) + " (secret)" * thread.secret,
            ", ".join(thread.about),
            "" if thread.open else links.plain(thread.outcome or "closed"),
        )
        for thread in found
    ]
    columns = ("Id", "Session", "Thread", "About", "How it ended")
    empty = 'No open threads. `thread open "TEXT"` starts one.'
    context.answer(found, lambda: output.grid(columns, rows) if rows else output.say(empty))


@verbs.runs("handouts")
def handouts(ctx: typer.Context) -> None:
    """List the handouts, and the secret notes that could be shared."""
    context = context_of(ctx)
    found = projections.handouts(context.caught_up(), context.campaign)
    rows = [
        (str(h.entry), str(h.session), "everyone" if h.shared else h.to or "secret", h.text)
        for h in found
    ]
    empty = "No handouts. The GM writes one with `note TEXT --secret`, and shows it with `share N`."
    context.answer(
        found,
        lambda: output.grid(("Entry", "Session", "For", ""), rows) if rows else output.say(empty),
    )
