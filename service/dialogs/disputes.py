"""Disputes, as the Table and the Record show them, and the forms to raise and settle one."""

from typing import NamedTuple

from journal import Campaign, NotFound, Status
from journal.meta.events import MoveProposed
from journal.meta.state import Dispute
from projections.logbook.entries import log_entry
from projections.logbook.positions import position_of, position_of_dispute
from projections.logbook.revisions import in_a_line
from projections.wording.lines import Line
from projections.wording.narration import actor_name
from service.dialogs import going_back
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Field, Fields, Form, gives, opens
from service.screens import log
from service.screens.screen_context import ScreenContext


class DisputeCard(NamedTuple):
    id: int
    by: str
    place: str
    url: str
    text: str
    move: list[Line]  # the one that it says was forgotten
    ruling: str | None
    buttons: list[Button]
    waits: bool  # for someone else's ruling, if it has none


def cards(context: ScreenContext, disputes: list[Dispute]) -> list[DisputeCard]:
    found = []
    for dispute in disputes:
        place = position_of_dispute(context.campaign, dispute)
        url = context.url("record", start=place.entry)
        if not context.campaign.is_live(place.entry):
            url = context.url("table", at=place.entry)
        by = log.by_whom(actor_name(dispute.by, context.names), dispute.by.seat)
        rule = opens("Rule on it…", "ruling", about=f"dispute {dispute.id}", dispute=dispute.id)
        buttons = [rule] if context.viewer.gm and dispute.ruling is None else []
        watch = context.url("record", view="replay", dispute=dispute.id, secrets=1)
        buttons.append(Button("Watch it", goes=watch, about=f"dispute {dispute.id}"))
        found.append(
            DisputeCard(
                dispute.id,
                by,
                str(place),
                url,
                dispute.text,
                _move(context.campaign, dispute),
                dispute.ruling,
                buttons,
                waits=not context.viewer.gm,
            )
        )
    return found


def _move(campaign: Campaign, dispute: Dispute) -> list[Line]:
    entry = campaign.entry(dispute.seq)
    if not any(isinstance(event, MoveProposed) for event in entry.events):
        return []
    return log_entry(campaign, entry).lines[1:]


def dispute(form_context: FormContext[Status]) -> Form:
    campaign = form_context.campaign
    entry = campaign.entry(form_context.number("entry") or form_context.status.head)
    place, told = position_of(campaign, entry.seq), in_a_line(campaign, entry)
    ways = {"This move": {"entry": entry.seq}}
    about: list[Field] = []
    if place.round and entry.header.is_play and campaign.is_live(entry.seq):
        whole = {"round": place.round, "scene": str(place.scene), "entry": None}
        about = [fields.either("about", "About", {**ways, f"All of round {place.round}": whole})]
    return Form(
        "Raise a dispute",
        [Field("area", "text", "What went wrong?", required=True), *about],
        [gives("Raise the dispute", "dispute", entry=entry.seq)],
        [*([told] if told else []), Line("Everyone sees it, and it stays on the record.", "sums")],
    )


def ruling(form_context: FormContext[Status]) -> Form:
    number = form_context.number("dispute")
    raised = next(
        (d for d in form_context.campaign.disputes() if d.id == number and d.ruling is None), None
    )
    if raised is None:
        raise NotFound("That dispute is settled already.")
    move = _move(form_context.campaign, raised)
    ways: dict[str, Fields] = {"Put the move in": {"accept": True}} if move else {}
    ways |= {"Play stands": {"accept": False}, "Go back to just before it": {"rewind": True}}
    outcome = fields.either("outcome", "Then", ways)
    if move:
        form_context.suggest({"accept": ["on"], "text": ["The move is put in."]})
    form = Form(
        f"Rule on dispute {raised.id}",
        [Field("area", "text", "Your ruling", required=True), outcome],
        [gives("Give the ruling", "ruling", dispute=raised.id)],
        [
            Line(raised.text, "story"),
            *move,
            Line(f"It is about {position_of_dispute(form_context.campaign, raised)}.", "sums"),
        ],
        live=True,
    )
    form_context.fill(form)
    if move and outcome.values == [outcome.choices[0].value]:
        form.buttons[0].label = "Give the ruling and put it in"
        going_back.preview(form_context, form, text="…")
    elif "rewind" in form_context.one("+outcome"):
        form.fields.append(going_back.keep_notes())
        form.buttons[0].label = "Give the ruling and go back"
        going_back.preview(form_context, form, text="…")
    return form
