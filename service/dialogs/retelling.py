"""The GM's forms for the story: one sentence of a recap, and its opening."""

import projections
from journal import Entry, Status
from projections.logbook.positions import session_of
from projections.recaps.model import Moment
from projections.recaps.telling.edits import Edits
from projections.wording import card_marks
from projections.wording.lines import Line
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Fields, Form, gives


def retell(context: FormContext[Status]) -> Form:
    campaign = context.campaign
    entry = campaign.entry(context.number("entry") or 1)
    edit = Edits(campaign).of(entry)
    context.suggest({"text": [edit.text or _as_told(context, entry)]})

    def alone(label: str, flag: str) -> Button:
        command: Fields = {"type": "retell", "entry": entry.seq, flag: True}
        return Button(label, [command], takes_fields=False)

    buttons = [gives("Tell it this way", "retell", entry=entry.seq)]
    buttons += [alone("Cut it", "cut")] * (not edit.cut) + [alone("Pin it", "pin")] * (
        not edit.pinned
    )
    buttons += [alone("As it was at first", "reset")] * any(edit)
    state = "It is left out." if edit.cut else "It is pinned." * edit.pinned
    told = f"{state} A pinned sentence is always told, in “Previously” too.".strip()
    text = fields.prose("text", "How the story tells it", required=True, rows=4)
    return Form("Retell this", [text], buttons, [Line(told, "sums")])


def _as_told(context: FormContext[Status], entry: Entry) -> str:
    """As the table reads it, unless only the GM does. A note just after a session goes with that one."""
    session = session_of(context.campaign, entry.seq)
    for secrets, number in ((False, session), (True, session), (True, max(1, session - 1))):
        with card_marks.marking(False):
            [chapter] = projections.recap(
                context.campaign, session=number, secrets=secrets
            ).chapters
        passages = [passage for scene in chapter.scenes for passage in scene.passages]
        moments = [m for p in passages for m in p.moments or [Moment(p.entry or 0, p.text)]]
        told = [moment.text for moment in moments if moment.entry == entry.seq]
        if told:
            return " ".join(told)
    return ""


def summary(context: FormContext[Status]) -> Form:
    session = context.number("session") or context.status.session
    written = Edits(context.campaign).summary(session)
    context.suggest({"text": [written or ""]})
    hint = "Everyone reads it: at the top of the recap, and first in “Previously”."
    buttons = [gives("Save the opening", "summary", session=session)]
    if written:
        off: Fields = {"type": "summary", "session": session, "reset": True}
        buttons.append(Button("Take it off", [off], takes_fields=False))
    text = fields.prose("text", "The evening in your own words", required=True, rows=5, hint=hint)
    return Form(f"The opening of session {session}", [text], buttons)
