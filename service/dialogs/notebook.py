"""The forms for pages, threads and handouts."""

from collections.abc import Callable
from typing import get_args

from journal import NotFound, Status
from journal.meta.notebook.commands import PageKind
from journal.meta.notebook.events import Side
from journal.meta.notebook.index import Page
from projections.notebook.history import history_of
from projections.notebook.pages import text_on
from projections.notebook.threads import described
from projections.wording.lines import Line
from service.dialogs import words
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Choice, Field, Form, gives

_NO_VERSION = 1
_MARKUP = "Type [[ to link to a page. **Bold**, *italics*, # headings and - lists work."
_COMMENTS = "What you put between %% and %% goes to your own text."
_WHO_SEES = {"Everyone": {}, "Only me": {"secret": True}}


def _kind() -> Field:
    kinds = fields.choices(get_args(PageKind), titled=True)
    return Field("select", "kind", "What it is", [Choice("", "Choose…"), *kinds])


def _hint(context: FormContext[Status]) -> str:
    return (
        f"{_MARKUP} {_COMMENTS}" if context.viewer.gm and not context.given("secret") else _MARKUP
    )


def write(context: FormContext[Status]) -> Form:
    page = context.campaign.notebook().called(context.given("title"))
    return _edit(context, page) if page else _new(context)


def _new(context: FormContext[Status]) -> Form:
    asked = [
        fields.text("title", "Title", required=True),
        _kind(),
        fields.prose("text", "Text", required=True, rows=8, hint=_hint(context)),
        fields.text("aliases", "Another name for it", folded=True),
    ]
    if context.viewer.gm:
        asked.append(fields.either("audience", "Who can read it", _WHO_SEES))
    return Form("New page", asked, [gives("Save the page", "page.write", new=True)])


def _side(context: FormContext[Status], page: Page) -> Side:
    if context.given("secret"):
        return "secret"
    return "held" if page.has_text("held") and not page.is_public else "public"


def _edit(context: FormContext[Status], page: Page) -> Form:
    side = _side(context, page)
    version, text = page.sides.get(side), text_on(context.campaign, page, side)
    latest = str(version.entry if version else _NO_VERSION)
    context.suggest({"text": [text or ""], "kind": [page.kind or ""], "base": [latest]})
    asked = [
        fields.prose("text", "Text", required=bool(text), rows=10, hint=_hint(context)),
        Field("version", "base", ""),
        _kind(),
        fields.text("aliases", "Add another name for it"),
    ]
    if version and version.aliases:
        asked.append(fields.several("unalias", "Take a name off", version.aliases))
    if version:
        asked.append(fields.flag("retract", "Take back the earlier versions"))
    save = gives("Save the page", "page.write", title=page.title, secret=side == "secret")
    form = Form(page.title, asked, [save])
    form.intro = [Line(_readers(page, side), "sums")]
    if text:
        clear = {"do": "page.clear", "title": page.title, "secret": context.given("secret")}
        form.buttons.append(Button("Clear the text…", opens=clear, quiet=True))
    if context.one("base") != latest:
        told = "Someone else has just saved this page. Saving keeps their changes and yours."
        form.preview = [Line(told, "notice")]
    return form


def _readers(page: Page, side: Side) -> str:
    if side == "secret":
        return "Only the GM can read this text."
    if page.owner and not page.is_public:
        return "Everyone can read this text once they are revealed."
    return "Everyone can read this text."


def _page(context: FormContext[Status]) -> Page:
    return context.campaign.notebook().find(context.given("title"))


def clear(context: FormContext[Status]) -> Form:
    page, secret = _page(context), bool(context.given("secret"))
    button = gives("Clear it", "page.write", title=page.title, secret=secret, clear=True)
    whose = "Its" if context.viewer.gm else "Your own"
    told = Line(
        f"{whose} earlier versions are taken back too. The page's history can restore them."
    )
    return words.previewed(context, Form(f"Clear the text of {page.title}?", [], [button], [told]))


def restore(context: FormContext[Status]) -> Form:
    title, seq = context.given("title"), context.number("entry")
    found = [each for each in history_of(context.campaign, title).versions if each.entry == seq]
    if not found:
        raise NotFound("There is no such version.")
    told = [Line(found[0].text, "story")]
    if found[0].retracted and found[0].side == "public":
        told.append(
            Line("This version was taken back. Everyone will be able to read it.", "notice")
        )
    button = gives("Restore it", "page.restore", title=title, entry=seq)
    return Form(f"Restore this version of {title}?", [], [button], told)


def rename(context: FormContext[Status]) -> Form:
    title = _page(context).title
    context.suggest({"to": [title]})
    hint = "The old one still leads here, unless you take it back."
    asked = [
        fields.text("to", "New title", required=True, hint=hint),
        fields.flag("retract", "Take back the old title"),
    ]
    return Form(f"Rename {title}", asked, [gives("Rename", "page.rename", title=title)])


def share_page(context: FormContext[Status]) -> Form:
    title = _page(context).title
    told = Line("Everyone learns of this page and its text. Your own text stays yours.")
    return Form(f"Show {title}'s page?", [], [gives("Show it", "page.share", title=title)], [told])


def open_thread(context: FormContext[Status]) -> Form:
    topic = context.given("topic")
    asked = [fields.prose("text", "A promise, a question or a deadline", required=True)]
    if context.viewer.gm:
        asked.append(fields.either("audience", "Who can read it", _WHO_SEES))
    button = gives("Open the thread", "thread.open", about=[topic] if topic else [])
    return Form(f"New thread about {topic}" if topic else "New thread", asked, [button])


def close_thread(context: FormContext[Status]) -> Form:
    thread = context.campaign.notebook().threads.get(context.number("thread") or 0)
    if thread is None:
        raise NotFound("There is no such thread.")
    return Form(
        "Close the thread",
        [fields.prose("text", "How it ended")],
        [gives("Close it", "thread.close", thread=thread.id)],
        [Line(described(context.campaign, thread).text, "story")],
    )


def handout(context: FormContext[Status]) -> Form:
    text = fields.prose("text", "Its text", required=True, rows=6)
    told = Line("It is a secret note until you share it.", "sums")
    return Form("Write a handout", [text], [gives("Keep it ready", "note", secret=True)], [told])


FORMS: dict[str, Callable[[FormContext[Status]], Form]] = {
    "page.write": write,
    "page.clear": clear,
    "thread.open": open_thread,
    "thread.close": close_thread,
    "page.restore": restore,
    "reword": words.reword,
    "retract": words.retract,
    "page.rename": rename,
    "page.share": share_page,
    "handout": handout,
    "share": words.share,
}
