"""Writing, renaming and sharing pages."""

from msgspec import structs

from journal.audience import EVERYONE, GM_ONLY
from journal.errors import Conflict, Forbidden, Refused, Unusable, give, retry
from journal.log.entries import Emitted
from journal.log.stream import Stream
from journal.messages import LONGEST_TEXT
from journal.meta.context import MetaContext
from journal.meta.notebook import commands as c
from journal.meta.notebook.events import Merge, PageWritten, Side
from journal.meta.notebook.index import Notebook, Page
from journal.meta.notebook.state import Version
from journal.text import clean_name, clean_text, fold, pick

MOST_PAGES = 5000  # with a text for everyone, and as many again with one for the GM


def write_page(context: MetaContext, command: c.WritePage) -> list[Emitted]:
    if command.secret and not context.actor.gm:
        raise Forbidden(
            "Only the GM's text on a page is secret.",
            hint="write it for everyone, or put it in a secret note",
            field="secret",
            remedies=[retry(secret=None)],
        )
    _require_one_change(command)
    known = context.states.notebook(gm=context.actor.gm).called(command.title)
    title = command.title.strip() if known and known.owner else _title(command.title, "title")
    side: Side = "secret" if command.secret else "public"
    if side == "public" and context.actor.gm and _waits_for_a_reveal(context, title):
        side = "held"
    return [_addressed(_written(context, command, title, side))]


def rename_page(context: MetaContext, command: c.RenamePage) -> list[Emitted]:
    notebook, title = context.states.notebook(gm=True), _title(command.to, "to")
    page = notebook.find(command.title)
    if page.owner:
        raise Refused(
            f"That page is {page.title}'s, and has their name.",
            hint="rename them, and the page follows",
            field="title",
            remedies=[give("rename", name=page.title, to=title)],
        )
    _require_free(notebook, title, page, "to")
    renamed = []
    for version in page.sides.values():
        names = {fold(name): name for name in (*version.aliases, version.title)}
        names.pop(fold(title), None)
        event = structs.replace(
            _again(context.stream, version),
            title=title,
            aliases=tuple(names.values())[-c.MOST_ALIASES :],
            was=version.title,
        )
        renamed.append(_addressed(event))
    return renamed


def share_page(context: MetaContext, command: c.SharePage) -> list[Emitted]:
    page = context.states.notebook(gm=True).find(command.title)
    if not page.has_text("held"):
        raise Refused(
            f"No text on {page.title}'s page is waiting to be shown.",
            hint="only what is written for everyone about someone hidden waits",
            field="title",
        )
    held, public = _again(context.stream, page.sides["held"]), context.states.notebook(gm=False)
    aliases = tuple(name for name in held.aliases if not public.called(name))
    write = c.WritePage(page.title, held.text, held.kind, aliases, base=1)
    gone = structs.replace(held, text="", kind=None, aliases=())
    return [_addressed(_written(context, write, page.title, "public")), _addressed(gone)]


def share_on_reveal(context: MetaContext, name: str) -> None:
    """The text that was waiting for this reveal becomes public, in an entry of its own."""
    if not context.states.meta_state().notebook:
        return
    page = context.states.notebook(gm=True).called(name)
    if page and page.has_text("held"):
        command = c.SharePage(page.title)
        try:
            context.append(command, share_page(context, command), context.actor)
        except Refused:
            return  # a full notebook must not hold up play; the text goes on waiting


def text_of(stream: Stream, seq: int, page: int) -> str:
    """What an entry wrote on one side of a page; nothing, if it is no version of that side."""
    events = stream.codec.events(stream.record(seq)) if seq <= len(stream) else ()
    return next((e.text for e in events if isinstance(e, PageWritten) and e.page == page), "")


def _require_one_change(command: c.WritePage) -> None:
    if command.clear and command.text is not None:
        raise Unusable(
            "A page's text is replaced or cleared, not both.",
            hint="choose one of the two",
            field="clear",
            remedies=[retry(clear=None), retry(text=None)],
        )
    details = command.kind or command.aliases or command.unalias
    if not command.clear and not (command.text.strip() if command.text is not None else details):
        raise Refused(
            "There is nothing to write on the page.",
            hint="write at least one word, or clear its text",
            field="text",
            remedies=[retry("text"), retry(text=None, clear=True)],
        )


def _waits_for_a_reveal(context: MetaContext, title: str) -> bool:
    page = context.states.notebook(gm=True).called(title)
    if not (page and page.owner and page.owner.hidden):
        return False
    return "held" in page.sides or not context.states.notebook(gm=False).called(title)


def _written(context: MetaContext, command: c.WritePage, title: str, side: Side) -> PageWritten:
    """Public text is matched among public names alone, so that it gives no secret name away."""
    notebook = context.states.notebook(gm=side != "public")
    page = notebook.called(title) or Page(title)
    if old := page.sides.get(side):
        event = _again(context.stream, old)
    else:
        _require_room(context, side)
        event = PageWritten(len(context.stream) + 1, page.title, "", side)
    if page.owner:
        event = structs.replace(event, title=page.title, who=page.owner.id)
    if command.clear and not event.text:
        raise Refused(f"{page.title} has no such text to clear.", field="clear")
    if command.clear and not page.owner:
        return structs.replace(event, text="", kind=None, aliases=())
    text, merge = _text(context.stream, command, event)
    if not text and not page.owner and not any(map(page.has_text, {side, "public"})):
        raise Refused(
            f"There is no page called {title!r} yet.",
            hint="a new page starts with some text",
            field="text",
            remedies=[retry("text")],
        )
    aliases = _aliases(notebook, page, event.aliases, command)
    kind = command.kind or event.kind
    return structs.replace(event, text=text, merge=merge, kind=kind, aliases=aliases)


def _again(stream: Stream, old: Version) -> PageWritten:
    text = text_of(stream, old.entry, old.page)
    return PageWritten(
        old.page, old.title, text, old.side, old.kind, old.aliases, old.who, previous=old.entry
    )


def _text(stream: Stream, command: c.WritePage, latest: PageWritten) -> tuple[str, Merge]:
    if command.text is None and not command.clear:
        return latest.text, "none"
    mine = "" if command.text is None else clean_text(command.text, "page")
    base = latest.text if command.base is None else text_of(stream, command.base, latest.page)
    if latest.text in (base, mine, ""):
        return mine, "none"
    from journal.meta.notebook.merging import merged

    text, fitted = merged(base, latest.text, mine)
    if len(text) > LONGEST_TEXT:
        raise Conflict(
            f"Someone else wrote on this page meanwhile, and both texts together have more than "
            f"{LONGEST_TEXT:,} characters. Nothing was recorded.",
            hint="put some of yours on a page of its own",
            field="text",
        )
    return text, "clean" if fitted else "both"


def _aliases(
    notebook: Notebook, page: Page, old: tuple[str, ...], command: c.WritePage
) -> tuple[str, ...]:
    names = {fold(name): name for name in old}
    for typed in command.unalias:
        named = ((name, fold(name)) for name in old)
        names.pop(pick(typed, named, "alias", if_none="it has none", field="unalias"), None)
    for typed in command.aliases:
        alias = _title(typed, "aliases", "name")
        if fold(alias) != fold(page.title) and fold(alias) not in names:
            _require_free(notebook, alias, page, "aliases")
            names[fold(alias)] = alias
    if len(names) > c.MOST_ALIASES:
        raise Refused(
            f"A page can have at most {c.MOST_ALIASES} aliases.",
            hint="take one off first",
            field="aliases",
        )
    return tuple(names.values())


def _title(typed: str, field: str, what: str = "title") -> str:
    title = " ".join(clean_name(typed, what, field=field).split())
    if "|" in title or "[[" in title or "]]" in title:
        raise Refused(
            f"A page's {what} cannot hold |, [[ or ]], which are for links.",
            hint="leave them out",
            field=field,
        )
    return title


def _require_free(notebook: Notebook, name: str, page: Page, field: str) -> None:
    if (other := notebook.called(name)) and other is not page:
        raise Refused(
            f"{name} already names the page {other.title}.", hint="choose another", field=field
        )


def _require_room(context: MetaContext, side: Side) -> None:
    versions = context.states.notebook_state().versions.values()
    if sum((version.side == "public") == (side == "public") for version in versions) >= MOST_PAGES:
        raise Refused(
            f"A notebook can have at most {MOST_PAGES:,} pages.",
            hint="clear one that is no longer needed",
            field="title",
        )


def _addressed(event: PageWritten) -> Emitted:
    return EVERYONE if event.side == "public" else GM_ONLY, event
