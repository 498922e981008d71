"""Advice about the latest moves, with a button that puts each right."""

from projections.logbook.advice import advice
from projections.systems import Advice
from projections.wording.lines import Line
from service.forms.commands import values_of
from service.forms.models import Button, Form
from service.screens.screen_context import ScreenContext

_MOST = 4


def panel(context: ScreenContext) -> Form | None:
    if not context.plays:
        return None
    if not (found := advice(context.campaign, context.feed.recent, context.status)[:_MOST]):
        return None
    buttons = [_button(each) for each in found if each.remedies]
    return Form("", [], buttons, [Line(each.text, "notice") for each in found], id="advice")


def _button(told: Advice) -> Button:
    first = told.remedies[0]
    if first.ask and first.command:
        values = {name: given[0] for name, given in values_of(first.values).items()}
        return Button(told.label, opens={"do": first.command, **values})
    return Button(told.label, [remedy.applied_to({}) for remedy in told.remedies])
