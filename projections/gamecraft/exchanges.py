"""Gamecraft's exchanges, each gathered from the several entries that it spans."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from journal import Campaign, Entry, Event
from journal.rules.gamecraft import events as e


@dataclass
class Bout:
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


def bouts(entries: Iterable[Entry]) -> Iterator[Bout]:
    """Those that began and ended among the entries. An overruled wound is as the GM left it."""
    bout = None
    for entry in entries:
        for event in entry.events:
            if isinstance(event, e.AttackMade):
                if bout and bout.seq:
                    yield bout
                bout = Bout(event, entry.seq)
            elif bout:
                _follow(bout, event, entry.seq)
    if bout and bout.seq:
        yield bout


def back_to(kind: type[Event], campaign: Campaign, seq: int) -> list[Entry]:
    """The play up to an entry, from the latest that has an event of some kind."""
    found = []
    for entry in campaign.line(seq):
        found.append(entry)
        if any(isinstance(event, kind) for event in entry.events):
            break
    return found[::-1]


def _follow(bout: Bout, event: object, seq: int) -> None:
    match event:
        case e.DefenseMade():
            bout.defense = event
        case e.HouseRolled():
            bout.house = True
        case e.MarksCounted():
            bout.marks = event
        case e.DamageInflicted():
            bout.damage = event
        case e.PenaltiesInflicted():
            bout.penalties = event
        case e.WoundSpread():
            bout.wound = event
        case e.ExchangeEnded():
            bout.seq = seq
        case e.ConditionChanged(condition="disabled") if seq == bout.seq:
            bout.disabled.append(event.who)
