"""The forms for words that are on the record: rewording, taking back and sharing them."""

from journal import Entry, NotFound, Status
from journal.meta.notebook.events import PageWritten
from projections.logbook.retraction_report import retraction_report
from projections.logbook.revisions import in_a_line
from projections.wording.lines import Line
from projections.wording.narration.notebook import WORDED
from service.forms import fields
from service.forms.form_context import FormContext, refusal_lines
from service.forms.models import Form, gives


def _entry(context: FormContext[Status]) -> Entry:
    entry = context.campaign.entry(context.number("entry") or 1)
    if not entry.events:
        raise NotFound("Nothing in that entry is yours to see.")
    return entry


def _quoted(context: FormContext[Status], entry: Entry) -> list[Line]:
    pages = [event.text for event in entry.events if isinstance(event, PageWritten)]
    words = [entry.reworded or each.text for event in entry.events for each in event.wordings()]
    if text := next(iter(pages + words * (not entry.header.is_play or len(entry.events) == 1)), ""):
        return [Line(text, "story")]
    return [told] if (told := in_a_line(context.campaign, entry)) else []


def previewed(context: FormContext[Status], form: Form) -> Form:
    """Say who has seen what the form's first button would take back."""
    button = form.buttons[0]
    lines, refusal = context.attempt(
        lambda: context.command(form, button.commands[0]),
        lambda entry: retraction_report(context.campaign, entry),
    )
    form.preview, button.disabled = (
        refusal_lines(refusal) if refusal else lines or (),
        bool(refusal),
    )
    return form


def retract(context: FormContext[Status]) -> Form:
    entry = _entry(context)
    told = Line(
        "Only the GM and its author will be able to read it. The log keeps a trace.", "sums"
    )
    button = gives("Take back", "retract", entry=entry.seq)
    return previewed(
        context, Form("Take this back?", [], [button], [*_quoted(context, entry), told])
    )


def share(context: FormContext[Status]) -> Form:
    entry = _entry(context)
    title, label, who = ("Share this note?", "Share it", "Everyone")
    if entry.retracted:
        title, label, who = ("Bring this back?", "Bring it back", "Whoever it was for")
    told = [*_quoted(context, entry), Line(f"{who} will be able to read it.", "notice")]
    return Form(title, [], [gives(label, "share", entry=entry.seq)], told)


def reword(context: FormContext[Status]) -> Form:
    entry = _entry(context)
    wording = next((each for event in entry.events for each in event.wordings()), None)
    if wording is None:
        raise NotFound("That entry has no words to change.")
    context.suggest({"text": [entry.reworded or wording.text]})
    what = WORDED.get(wording.what, wording.what)
    hint = "The old wording stays in the record, unless you take it back."
    ask = fields.prose if wording.what in ("note", "handout", "thread") else fields.text
    asked = [
        ask("text", f"The {what}", required=True, hint=hint),
        fields.flag("retract", "Take back the old wording"),
    ]
    form = Form(f"Reword the {what}", asked, [gives("Reword it", "reword", entry=entry.seq)])
    form.live = True
    return (
        previewed(context, form) if context.one("retract") and context.one("text").strip() else form
    )
