"""Adding and revoking seats."""

from journal.errors import Refused, give
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta.context import MetaContext
from journal.rules.draft import find, refuse_hidden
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
    state = context.states.at(context.stream.last.head)
    played = [
        find(state, context.actor, typed, "character", field="plays") for typed in command.plays
    ]
    for member in played:
        refuse_hidden(member, "plays")
    plays = tuple(dict.fromkeys(member.id for member in played))
    return [e.SeatAdded(len(context.stream) + 1, name, plays, command.gm)]


def revoke_seat(context: MetaContext, command: c.RevokeSeat) -> list[Event]:
    seats = context.states.meta_state().seats.values()
    seat = pick(
        command.name,
        ((s.name, s) for s in seats),
        "seat",
        if_none="nobody has a seat",
        field="name",
    )
    return [e.SeatRevoked(seat.id, seat.name)]
