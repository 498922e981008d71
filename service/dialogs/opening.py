"""The dialog that an address asks for. A form is built only when it is opened."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2s

from journal import Command, Forbidden, NotFound, Refused, Status, Unusable
from projections.wording.lines import Line
from service.dialogs import (
    disputes,
    entries,
    forgotten,
    going_back,
    retelling,
    seats,
    shared,
    upload,
)
from service.dialogs import notebook as story_forms
from service.forms.commands import kind_of
from service.forms.form_context import FormContext, refusal_lines
from service.forms.models import Form, gives
from service.screens import cast, playing
from service.screens.screen_context import DIALOG, ScreenContext

Maker = Callable[[FormContext[Status]], Form]

_FORMS: dict[str, Maker] = {
    **shared.FORMS,
    **story_forms.FORMS,
    "undo": going_back.undo,
    "redo": going_back.redo,
    "rewind": going_back.rewind,
    "dispute": disputes.dispute,
    "ruling": disputes.ruling,
    "seat.add": seats.add,
    "seat.set": seats.change,
    "seat.revoke": seats.revoke,
    "upload": upload.form,
    "retell": retelling.retell,
    "summary": retelling.summary,
}
_FOR_ANYONE = ("entry", "sheet")
# The dialogs that have another name than the command that they give.
_GIVES = {"unplayed": "ready", "page.clear": "page.write", "forgotten": "dispute"}


def opened(context: ScreenContext) -> Form | None:
    if not context.dialog_query:
        return None
    if _answers_a_step(context) and context.opened_at not in (None, context.step_mark):
        return None
    try:
        return _form(context)
    except (Refused, Unusable) as refusal:
        return Form("That cannot be done now", intro=refusal_lines(refusal), id="dialog-refused")


def title_of(context: ScreenContext, type: str, values: dict[str, list[str]]) -> str | None:
    """The title of the form for a command, if the viewer may open one."""
    try:
        _require_allowed(context, type)
        return _makers(context)[type](context.form_context("", values)).title
    except (KeyError, Refused):
        return None


def _form(context: ScreenContext) -> Form:
    given: dict[str, list[str]] = {}
    for name, value in context.dialog_query:
        given.setdefault(name, []).append(value)
    name = given.pop(DIALOG)[0]
    id = f"dialog-{blake2s(repr(context.dialog_query).encode(), digest_size=4).hexdigest()}"
    _require_allowed(context, name)
    if name == "amend":
        form_context = context.form_context(id, given)
        return entries.amend(context, id, form_context.number("entry") or 1, "drop" in given)
    if name == "forgotten":
        return forgotten.form(context, id, given)
    if name == "play":
        return playing.form(context, given.get("name", [""])[0])
    if name not in (makers := _makers(context)):
        raise NotFound("There is no such form.")
    form = context.form(id, makers[name], given)
    for button in form.buttons if _answers_a_step(context) else ():
        button.answers = button.answers or context.step
    return form


def _makers(context: ScreenContext) -> dict[str, Maker]:
    return {
        **_FORMS,
        **context.system.forms,
        "entry": partial(entries.explanation, context),
        "sheet": partial(cast.sheet, context),
        "tools": partial(cast.tools, context),
        "unplayed": _unplayed,
    }


def _answers_a_step(context: ScreenContext) -> bool:
    """Undo and its like are not about a step. They show what they would take back now."""
    name = context.dialog_query[0][1]
    is_a_step = name in context.system.forms and _kind(context, name).needs_head
    return is_a_step or name in ("unplayed", "play", "plan")


def _kind(context: ScreenContext, name: str) -> type[Command]:
    return kind_of(context.campaign.system, _GIVES.get(name, name))


def _require_allowed(context: ScreenContext, name: str) -> None:
    if not (
        context.viewer.gm
        or name in _FOR_ANYONE
        or (context.plays and _kind(context, name).for_players)
    ):
        raise Forbidden("Only the GM can do that.", hint="ask the GM")


def _unplayed(form_context: FormContext[Status]) -> Form:
    """Asks before Ready, when it may be a slip."""
    told = "You have picked cards, but not played them. They stay in your hand."
    if not form_context.one("picked"):
        told = "You have made no plan this round. You can still defend later."
    return Form(
        "Ready anyway?",
        [],
        [gives("Yes, I am ready", "ready", name=form_context.one("name"))],
        [Line(told)],
    )
