"""Seats: the GM's list of them, and the forms that add, change and end one."""

from typing import NamedTuple

from journal import NotFound, Status
from journal.meta.state import Seat
from projections.wording.lines import Line, Names
from projections.wording.seats import played, role
from service.forms import fields
from service.forms.form_context import Asking
from service.forms.models import Button, Field, Form, gives, opens
from service.screens.screen_context import Visit


class SeatRow(NamedTuple):
    id: int
    name: str
    role: str
    stranded: bool
    buttons: list[Button]


def rows(visit: Visit) -> list[SeatRow]:
    found = []
    for seat in visit.campaign.seats():
        stranded = len(played(seat, visit.names)) < len(seat.plays)
        does = f"plays {role(seat, visit.names)}" if seat.plays else "watches"
        buttons = [Button("Link", invites=seat.name, about=seat.name)]
        if seat.name != visit.viewer.seat:
            buttons.append(opens("Change", "seat.set", about=seat.name, name=seat.name))
        found.append(
            SeatRow(seat.id, seat.name, "runs the game" if seat.gm else does, stranded, buttons)
        )
    return found


def _plays(table: Status) -> Field:
    names = fields.on_the_roster(table, "character", hidden=False)
    return fields.several("plays", "Plays", names, "With nobody picked, they only watch.")


def add(asking: Asking[Status]) -> Form:
    co_gm = fields.flag(
        "gm", "They run the game too", hint="They see and do everything.", folded=True
    )
    name = fields.text("name", "The player's own name", required=True)
    return Form(
        "Invite a player",
        [name, _plays(asking.table), co_gm],
        [gives("Make their link", "seat.add")],
    )


def _seat(asking: Asking[Status]) -> Seat:
    for seat in asking.campaign.seats():
        if seat.name == asking.one("name"):
            return seat
    raise NotFound("That seat is gone.")


def change(asking: Asking[Status]) -> Form:
    seat, names = _seat(asking), Names.of(asking.table)
    asking.suggest({"plays": played(seat, names)})
    return Form(
        f"{seat.name}'s seat",
        [_plays(asking.table)],
        [
            gives("Save", "seat.set", name=seat.name),
            opens("End this seat…", "seat.revoke", name=seat.name),
        ],
        [Line("Their link keeps working.", "sums")],
    )


def revoke(asking: Asking[Status]) -> Form:
    name = _seat(asking).name
    told = Line("Their links stop working at once. Their characters stay in the campaign.")
    return Form(
        f"End {name}'s seat?", [], [gives("End the seat", "seat.revoke", name=name)], [told]
    )
