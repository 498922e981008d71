"""Adding, changing and revoking seats."""

from journal.errors import Refused, give
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta.context import MetaContext
from journal.meta.state import Seat
from journal.rules.engine.draft import find, refuse_hidden
from journal.text import clean_name, fold, pick


def add_seat(context: MetaContext, command: c.AddSeat) -> list[Event]:
    name = clean_name(command.name)
    for seat in context.states.meta_state().seats.values():
        if fold(seat.name) == fold(name):
            raise Refused(
                f"{seat.name} has a seat already.",
                hint="make a new link for that seat, or revoke it",
                field="name",
                remedies=[give("seat.revoke", name=seat.name)],
            )
    return [e.SeatAdded(len(context.stream) + 1, name, _played(context, command.plays), command.gm)]


def set_seat(context: MetaContext, command: c.SetSeat) -> list[Event]:
    seat = _seat_called(context, command.name)
    return [e.SeatChanged(seat.id, seat.name, _played(context, command.plays))]


def revoke_seat(context: MetaContext, command: c.RevokeSeat) -> list[Event]:
    seat = _seat_called(context, command.name)
    return [e.SeatRevoked(seat.id, seat.name)]


def _seat_called(context: MetaContext, typed: str) -> Seat:
    named = ((seat.name, seat) for seat in context.states.meta_state().seats.values())
    return pick(typed, named, "seat", if_none="nobody has a seat", field="name")


def _played(context: MetaContext, names: tuple[str, ...]) -> tuple[str, ...]:
    state = context.states.at(context.stream.last.head)
    played = [find(state, context.actor, typed, "character", field="plays") for typed in names]
    for member in played:
        refuse_hidden(member, "plays")
    return tuple(dict.fromkeys(member.id for member in played))
