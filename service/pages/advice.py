"""Advice about the latest moves, with a button that puts each right."""

from itertools import islice

from projections.advice import Advice, advice
from projections.lines import Line
from service.pages.commands import values_of
from service.pages.models import Button, Form
from service.pages.visit import Visit

_RECENT = 8  # entries; after so many more, the table has chosen to leave it
_MOST = 4


def panel(visit: Visit) -> Form | None:
    if not visit.plays:
        return None
    recent = islice(visit.campaign.line(visit.table.head), _RECENT)
    if not (found := advice(visit.campaign, recent, visit.table)[:_MOST]):
        return None
    buttons = [_button(each) for each in found if each.remedies]
    return Form("", [], buttons, [Line(each.text, "notice") for each in found], id="advice")


def _button(told: Advice) -> Button:
    first = told.remedies[0]
    if first.ask and first.command:
        values = {name: given[0] for name, given in values_of(first.values).items()}
        return Button(told.label, opens={"do": first.command, **values})
    return Button(told.label, [remedy.applied_to({}) for remedy in told.remedies])
