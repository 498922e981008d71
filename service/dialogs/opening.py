"""The dialog that an address asks for. A form is built only when it is opened."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2s

from journal import Forbidden, NotFound, Refused, Status, Unusable
from projections.wording.lines import Line
from service.dialogs import disputes, entries, going_back, seats, shared, upload
from service.dialogs import notebook as story_forms
from service.forms.form_context import Asking, refusal_lines
from service.forms.models import Form, gives
from service.screens import cast, playing
from service.screens.screen_context import DIALOG, Visit

Maker = Callable[[Asking[Status]], Form]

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
}
_FOR_ANYONE = ("entry", "sheet")
_FOR_PLAYERS = (
    *("undo", "redo", "dispute", "unplayed", "concede", "gain", "lose"),
    *story_forms.FOR_PLAYERS,
)
# These answer the step of play that was on the screen, as the Table's own buttons do.
_STEPS = ("unplayed", "resolve", "apply", "end-round", "deal", "roll")


def opened(visit: Visit) -> Form | None:
    if not visit.dialog_query:
        return None
    try:
        return _form(visit)
    except (Refused, Unusable) as refusal:
        return Form("That cannot be done now", intro=refusal_lines(refusal), id="dialog-refused")


def title_of(visit: Visit, type: str, values: dict[str, list[str]]) -> str | None:
    """The title of the form for a command, if the viewer may open one."""
    try:
        _require_allowed(visit, type)
        return _makers(visit)[type](visit.asking("", values)).title
    except (KeyError, Refused):
        return None


def _form(visit: Visit) -> Form:
    given: dict[str, list[str]] = {}
    for name, value in visit.dialog_query:
        given.setdefault(name, []).append(value)
    name = given.pop(DIALOG)[0]
    id = f"dialog-{blake2s(repr(visit.dialog_query).encode(), digest_size=4).hexdigest()}"
    _require_allowed(visit, name)
    if name == "mend":
        asking = visit.asking(id, given)
        return entries.mend(visit, id, asking.number("entry") or 1, "drop" in given)
    if name == "play":
        return playing.form(visit, given.get("name", [""])[0])
    if name not in (makers := _makers(visit)):
        raise NotFound("There is no such form.")
    form = visit.form(id, makers[name], given)
    for button in form.buttons if name in _STEPS else ():
        button.answers = visit.pages.step(visit.table)
    return form


def _makers(visit: Visit) -> dict[str, Maker]:
    return {
        **_FORMS,
        **visit.pages.forms,
        "entry": partial(entries.explanation, visit),
        "sheet": partial(cast.sheet, visit),
        "tools": partial(cast.tools, visit),
        "unplayed": _unplayed,
    }


def _require_allowed(visit: Visit, name: str) -> None:
    if not (visit.viewer.gm or name in _FOR_ANYONE or (visit.plays and name in _FOR_PLAYERS)):
        raise Forbidden("Only the GM can do that.", hint="ask the GM")


def _unplayed(asking: Asking[Status]) -> Form:
    """Asks before Ready, when it may be a slip."""
    told = "You have picked cards, but not played them. They stay in your hand."
    if not asking.one("picked"):
        told = "You have made no plan this round. You can still defend later."
    return Form(
        "Ready anyway?",
        [],
        [gives("Yes, I am ready", "ready", name=asking.one("name"))],
        [Line(told)],
    )
