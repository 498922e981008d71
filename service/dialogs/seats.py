"""Seats: the GM's list of them, and the forms that add, change and end one."""

from typing import NamedTuple

from journal import NotFound, Status
from journal.meta.state import Seat
from projections.wording.lines import Line, Names
from projections.wording.seats import played, role
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Field, Form, gives, opens
from service.screens.screen_context import ScreenContext


class SeatRow(NamedTuple):
    id: int
    name: str
    role: str
    stranded: bool
    buttons: list[Button]


def rows(context: ScreenContext) -> list[SeatRow]:
    found = []
    for seat in context.campaign.seats():
        stranded = len(played(seat, context.names)) < len(seat.plays)
        does = f"plays {role(seat, context.names)}" if seat.plays else "watches"
        buttons = [Button("Link", invites=seat.name, about=seat.name)]
        if seat.name != context.viewer.seat:
            buttons.append(opens("Change", "seat.set", about=seat.name, name=seat.name))
        found.append(
            SeatRow(seat.id, seat.name, "runs the game" if seat.gm else does, stranded, buttons)
        )
    return found


def _plays(status: Status) -> Field:
    names = fields.on_the_roster(status, "character", hidden=False)
    return fields.several("plays", "Plays", names, "With nobody picked, they only watch.")


def add(form_context: FormContext[Status]) -> Form:
    co_gm = fields.flag(
        "gm", "They run the game too", hint="They see and do everything.", folded=True
    )
    name = fields.text("name", "The player's own name", required=True)
    return Form(
        "Invite a player",
        [name, _plays(form_context.status), co_gm],
        [gives("Make their link", "seat.add")],
    )


def _seat(form_context: FormContext[Status]) -> Seat:
    for seat in form_context.campaign.seats():
        if seat.name == form_context.one("name"):
            return seat
    raise NotFound("That seat is gone.")


def change(form_context: FormContext[Status]) -> Form:
    seat, names = _seat(form_context), Names.of(form_context.status)
    form_context.suggest({"plays": played(seat, names)})
    return Form(
        f"{seat.name}'s seat",
        [_plays(form_context.status)],
        [
            gives("Save", "seat.set", name=seat.name),
            opens("End this seat…", "seat.revoke", name=seat.name),
        ],
        [Line("Their link keeps working.", "sums")],
    )


def revoke(form_context: FormContext[Status]) -> Form:
    name = _seat(form_context).name
    told = Line("Their links stop working at once. Their characters stay in the campaign.")
    return Form(
        f"End {name}'s seat?", [], [gives("End the seat", "seat.revoke", name=name)], [told]
    )
