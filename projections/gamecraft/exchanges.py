"""Gamecraft's exchanges, each gathered from the several entries that it spans."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from journal import Campaign, Entry, Event
from journal.rules.gamecraft import events as e

OPENINGS = (e.AttackMade, e.HarmDealt)  # each is ended by an `ExchangeEnded`


@dataclass
class Exchange:
    attack: e.AttackMade
    opened: int
    seq: int = 0  # the entry that ended it
    defense: e.DefenseMade | None = None
    house: bool = False  # the marks are the house roller's
    marks: e.MarksCounted | None = None
    damage: e.DamageInflicted | None = None
    penalties: e.PenaltiesInflicted | None = None
    wound: e.WoundSpread | None = None
    disabled: list[str] = field(default_factory=list)


def exchanges(entries: Iterable[Entry]) -> Iterator[Exchange]:
    """Those that began and ended among the entries. An overruled wound is as the GM left it."""
    exchange = None
    for entry in entries:
        for event in entry.events:
            if isinstance(event, OPENINGS):
                if exchange and exchange.seq:
                    yield exchange
                exchange = Exchange(event, entry.seq) if isinstance(event, e.AttackMade) else None
            elif exchange:
                _follow(exchange, event, entry.seq)
    if exchange and exchange.seq:
        yield exchange


def back_to(
    kind: type[Event] | tuple[type[Event], ...], campaign: Campaign, seq: int
) -> list[Entry]:
    """The play up to an entry, from the latest that has an event of some kind."""
    found = []
    for entry in campaign.line(seq):
        found.append(entry)
        if any(isinstance(event, kind) for event in entry.events):
            break
    return found[::-1]


def _follow(exchange: Exchange, event: object, seq: int) -> None:
    match event:
        case e.DefenseMade():
            exchange.defense = event
        case e.HouseRolled():
            exchange.house = True
        case e.MarksCounted():
            exchange.marks = event
        case e.DamageInflicted():
            exchange.damage = event
        case e.PenaltiesInflicted():
            exchange.penalties = event
        case e.WoundSpread():
            exchange.wound = event
        case e.ExchangeEnded():
            exchange.seq = seq
        case e.ConditionChanged(condition="disabled") if seq == exchange.seq:
            exchange.disabled.append(event.who)
