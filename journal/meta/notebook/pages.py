"""Writing, renaming and sharing pages."""

from itertools import groupby

from msgspec import structs

from journal.errors import Conflict, Forbidden, NotFound, Refused, Unusable, give, retry
from journal.log.entries import Emitted
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta.context import MetaContext, SecretlyGiven
from journal.meta.events import Restated, Retracted
from journal.meta.notebook import commands as c
from journal.meta.notebook import obsidian, versions
from journal.meta.notebook.commands import LONGEST_PAGE
from journal.meta.notebook.events import (
    SECOND_SIDE,
    Merge,
    PageWritten,
    Side,
    ThreadLinked,
    ThreadOpened,
)
from journal.meta.notebook.index import Notebook, Page
from journal.meta.notebook.state import Version
from journal.meta.notebook.versions import addressed, again, text_of
from journal.meta.words.closing import close, restated
from journal.text import clean_name, clean_text, fold, pick

MOST_PAGES = 5000  # with a text for everyone, and as many again with one for the GM


def write_page(context: MetaContext, command: c.WritePage) -> list[Emitted] | SecretlyGiven:
    if command.secret and not context.actor.gm:
        raise Forbidden(
            "Only the GM's text on a page is secret.",
            hint="write it for everyone, or put it in a secret note",
            field="secret",
            remedies=[retry(secret=None)],
        )
    _require_one_change(command)
    known = context.states.notebook(gm=context.actor.gm).called(command.title)
    if command.new and known and any(version.has_text for version in known.sides.values()):
        raise Refused(
            f"There is a page called {known.title} already.",
            hint="choose another title, or open that page and edit it",
            field="title",
        )
    title = command.title.strip() if known and known.owner else _title(command.title, "title")
    side: Side = "secret" if command.secret else "public"
    if side == "public" and context.actor.gm and _waits_for_a_reveal(context, title):
        side = "held"
    if context.format < 3:
        return [addressed(_written(context, command, title, side))]
    events, has_more = _sides(context, command, title, side)
    emitted = list(map(addressed, events))
    if command.clear or command.retract:
        earlier = [v for v in _standing(context, events[0]) if v.side == events[0].side]
        taken = versions.retract_all(context, earlier)
        closed = {seq for _, v in taken if isinstance(v, Retracted) for seq in v.entries()}
        if command.clear and not events[0].who and all(v.entry in closed for v in earlier):
            return SecretlyGiven(taken)  # the title goes too
        emitted += taken
    # Someone who began to edit before a version was taken back has sent its words again.
    is_stale = command.base in context.states.gate().entries
    return SecretlyGiven(emitted) if has_more or is_stale else emitted


def _sides(
    context: MetaContext, command: c.WritePage, title: str, side: Side
) -> tuple[list[PageWritten], bool]:
    """What is marked as secret goes to the GM's text. Also says whether the text was cut at all."""
    if command.text is None:
        return [_written(context, command, title, side)], False
    typed = clean_text(command.text.removeprefix("\ufeff"), "page")
    pasted = obsidian.read(typed)
    if pasted.secrets and not context.actor.gm:
        raise Refused(
            "This text has a comment or a part that is marked as secret, and everyone can read a page.",
            hint="take that part out, or put it in a secret note",
            field="text",
        )
    if not (pasted.public or pasted.secrets or pasted.aliases):
        raise Refused(
            "This text has only properties or empty comments, and no words for the page.",
            hint="write at least one word below them",
            field="text",
        )
    notebook = context.states.notebook(gm=context.actor.gm)
    own = notebook.called(title)
    free = (name for name in pasted.aliases if notebook.called(name) in (None, own))
    command = structs.replace(command, aliases=(*command.aliases, *free))
    text = pasted.text if side == "secret" else pasted.public
    events = []
    if text or not pasted.secrets:
        events.append(_written(context, structs.replace(command, text=text or None), title, side))
    if pasted.secrets and side != "secret":
        old = own.sides.get("secret") if own else None
        kept = text_of(context.stream, old.entry, old.page) if old else ""
        whole = "\n\n".join(filter(None, [kept, *(s for s in pasted.secrets if s not in kept)]))
        if len(whole) > LONGEST_PAGE:
            raise Refused(
                f"With the secrets in this text, the GM's text would pass {LONGEST_PAGE:,} characters.",
                hint="put some of them on a page of their own",
                field="text",
            )
        more = (
            c.WritePage(title, whole) if events else structs.replace(command, text=whole, base=None)
        )
        event = _written(context, more, title, "secret", second=bool(events))
        events.append(structs.replace(event, moved=True))
    return events, text != typed


def _standing(context: MetaContext, event: PageWritten) -> list[Version]:
    """The earlier versions of the page that an event is about to write."""
    notebook = context.states.notebook(gm=event.side != "public")
    return notebook.versions_of(event.title, notebook.stands)


def restore_page(context: MetaContext, command: c.RestorePage) -> list[Emitted] | SecretlyGiven:
    stream, gate = context.stream, context.states.gate()
    notebook = context.states.notebook(gm=context.actor.gm)

    def is_theirs(version: Version) -> bool:
        events = stream.codec.entry(stream.record(version.entry), context.actor, gate).events
        return any(isinstance(v, PageWritten) and v.page == version.page for v in events)

    title, found = notebook.history(command.title, is_theirs)
    old = next((v for v in found if v.entry == command.entry and v.has_text), None)
    if old is None:
        raise NotFound(
            f"Entry {command.entry} is not a version of {title} with a text.",
            hint="the history of the page has their numbers",
            field="entry",
        )
    page, text = notebook.called(title), text_of(stream, old.entry, old.page)
    if page and page.sides.get(old.side) == old:
        raise Refused(f"That is the latest version of {title} already.", field="entry")
    is_gone = not (page and old.side in page.sides)
    aliases = tuple(name for name in old.aliases if is_gone and not notebook.called(name))
    write = c.WritePage(title, text, old.kind, aliases, secret=old.side == "secret")
    written = write_page(context, write)
    first, *rest = written.emitted if isinstance(written, SecretlyGiven) else written
    return [(first[0], structs.replace(first[1], restores=old.entry)), *rest]


def rename_page(context: MetaContext, command: c.RenamePage) -> list[Emitted] | SecretlyGiven:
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
        was = None if command.retract else version.title
        names = {fold(name): name for name in (*version.aliases, was) if name}
        names.pop(fold(title), None)
        aliases = tuple(names.values())[-c.MOST_ALIASES :]
        event = again(context.stream, version)
        renamed.append(addressed(structs.replace(event, title=title, aliases=aliases, was=was)))
    if not command.retract:
        return renamed
    restatements, of_threads = _threads_about(context, page.title, title)
    of_the_page = [
        each
        for side, run in groupby(
            (
                version
                for version in notebook.versions_of(page.title, notebook.stands)
                if version.side == "public"
                and fold(page.title) in map(fold, (version.title, *version.aliases))
            ),
            lambda version: version.page,
        )
        for entries in [dict.fromkeys((version.entry for version in run), ())]
        for each in versions.close_versions(context, side, entries, only=entries)
    ]
    return SecretlyGiven([*restatements, *renamed, *of_the_page, *of_threads])


def _threads_about(context: MetaContext, old: str, new: str) -> tuple[list[Emitted], list[Emitted]]:
    """Each thread about a page, with its new title; and the retraction of what had the old one."""

    def retitled(event: Event) -> Event:
        if not isinstance(event, ThreadOpened | ThreadLinked):
            return event
        return structs.replace(
            event, about=tuple(new if fold(t) == fold(old) else t for t in event.about)
        )

    opened = [thread.opened for thread in context.states.notebook(gm=True).threads.values()]
    emitted = restated(context, opened, retitled, always=False)
    named = {(v.entry, v.part) for _, v in emitted if isinstance(v, Restated)}
    earlier = context.states.meta_state().restatements
    parts = {*named, *((seq, 1) for seq, _ in named)}
    parts |= {(seq, v.place) for seq, v in earlier if (v.entry, v.part) in named}
    return emitted, close(context, "wording", parts, only={seq: () for seq, _ in parts})


def share_page(context: MetaContext, command: c.SharePage) -> list[Emitted]:
    page = context.states.notebook(gm=True).find(command.title)
    if not page.has_text("held"):
        raise Refused(
            f"No text on {page.title}'s page is waiting to be shown.",
            hint="only what is written for everyone about someone hidden waits",
            field="title",
        )
    held, public = again(context.stream, page.sides["held"]), context.states.notebook(gm=False)
    aliases = tuple(name for name in held.aliases if not public.called(name))
    write = c.WritePage(page.title, held.text, held.kind, aliases, base=1)
    gone = structs.replace(held, text="", kind=None, aliases=())
    return [addressed(_written(context, write, page.title, "public")), addressed(gone)]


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


def _written(
    context: MetaContext, command: c.WritePage, title: str, side: Side, *, second: bool = False
) -> PageWritten:
    """Public text is matched among public names alone, so that it gives no secret name away."""
    notebook = context.states.notebook(gm=side != "public")
    page = notebook.called(title) or Page(title)
    if old := page.sides.get(side):
        event = again(context.stream, old)
    else:
        _require_room(context, side)
        event = PageWritten(len(context.stream) + 1 + SECOND_SIDE * second, page.title, "", side)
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


def _text(stream: Stream, command: c.WritePage, latest: PageWritten) -> tuple[str, Merge]:
    if command.text is None and not command.clear:
        return latest.text, "none"
    mine = "" if command.text is None else clean_text(command.text, "page")
    base = latest.text if command.base is None else text_of(stream, command.base, latest.page)
    if latest.text in (base, mine, ""):
        return mine, "none"
    from journal.meta.notebook.merging import merged

    text, fitted = merged(base, latest.text, mine)
    if len(text) > LONGEST_PAGE:
        raise Conflict(
            f"Someone else wrote on this page meanwhile, and both texts together have more than "
            f"{LONGEST_PAGE:,} characters. Nothing was recorded.",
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
    latest = context.states.notebook(gm=True).latest.values()
    alike = ((version.side == "public") == (side == "public") for version in latest)
    if len(latest) >= MOST_PAGES and sum(alike) >= MOST_PAGES:
        raise Refused(
            f"A notebook can have at most {MOST_PAGES:,} pages.",
            hint="clear one that is no longer needed",
            field="title",
        )
