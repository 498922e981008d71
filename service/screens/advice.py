"""Advice about the latest moves, with a button that puts each right."""

from itertools import islice

from projections.logbook.advice import advice
from projections.systems import Advice
from projections.wording.lines import Line
from service.forms.commands import values_of
from service.forms.models import Button, Form
from service.screens.screen_context import ScreenContext

_RECENT = 8  # entries that the viewer sees; after so many more, they have chosen to leave it
_LOOK_BACK = 200  # a crowd of foes may all have planned in secret since
_MOST = 4


def panel(context: ScreenContext) -> Form | None:
    if not context.plays:
        return None
    line = islice(context.campaign.line(context.status.head), _LOOK_BACK)
    recent = islice((entry for entry in line if entry.events), _RECENT)
    if not (found := advice(context.campaign, recent, context.status)[:_MOST]):
        return None
    buttons = [_button(each) for each in found if each.remedies]
    return Form("", [], buttons, [Line(each.text, "notice") for each in found], id="advice")


def _button(told: Advice) -> Button:
    first = told.remedies[0]
    if first.ask and first.command:
        values = {name: given[0] for name, given in values_of(first.values).items()}
        return Button(told.label, opens={"do": first.command, **values})
    return Button(told.label, [remedy.applied_to({}) for remedy in told.remedies])
