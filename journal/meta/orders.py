"""Standing orders (G45). They are asides, so no rewind loses them."""

from journal.audience import EVERYONE, GM_ONLY
from journal.errors import Forbidden, Refused, Unusable
from journal.log.entries import Emitted
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import OrdersSet
from journal.rules.engine.draft import find
from journal.rules.engine.pace import GivenOrders


def set_orders(context: MetaContext, command: c.SetOrders) -> list[Emitted]:
    """Everyone is told who is away. The other orders are for their player and the GM."""
    system = context.stream.codec.system
    if not system.takes_orders:
        raise Refused(
            f"{system.title} has no standing orders.", hint="each step is its player's choice"
        )
    state = context.states.at(context.stream.last.head)
    member = find(state, context.actor, command.name, "character", field="name")
    if not context.actor.plays(member.id):
        raise Forbidden(
            f"{member.name} is not your character.",
            hint="their player or the GM can do this",
            field="name",
        )
    emitted: list[Emitted] = []
    if (orders := GivenOrders(command.defend, command.boost, command.offset)) != GivenOrders():
        emitted.append((GM_ONLY if member.hidden else (member.id,), OrdersSet(member.id, orders)))
    if command.away is not None:
        away = OrdersSet(member.id, GivenOrders(away=command.away))
        emitted.append((GM_ONLY if member.hidden else EVERYONE, away))
    if not emitted:
        raise Unusable(
            "No order is given.", hint="say how to defend, boost or offset, or who is away"
        )
    return emitted
