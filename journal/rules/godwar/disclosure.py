"""Which of a finished round's secrets an audit opens: hands and plans, but none withdrawn."""

from collections.abc import Sequence

from journal.messages import Event
from journal.rules.godwar import events as e
from journal.rules.shared.events import MoveEntered, ReasonGiven

_OPENED = (
    *(e.CardsDealt, e.CardsLent, e.CardsSustained, e.CardsDiscarded, e.PowerUsed),
    *(e.ActionDeclared, e.CardsAssigned, e.CardsReassigned, e.SpecialtyInvoked),
    *(MoveEntered, ReasonGiven),
)
_MOVES = (e.CardsAssigned, e.CardsReassigned, e.CardsWithdrawn, e.CardsReturned, e.CardsOffset)


def disclosable(parts: Sequence[Sequence[Event]]) -> list[bool]:
    verdicts = [all(isinstance(event, _OPENED) for event in part) for part in parts]
    placed_by: dict[tuple[str, str], int] = {}
    for number, part in enumerate(parts):
        for event in part:
            if isinstance(event, e.PlansRevealed):
                return verdicts
            if not isinstance(event, _MOVES):
                continue
            for card in event.cards:
                # A card that moves before plans turn face up takes its plan back.
                if (earlier := placed_by.pop((event.who, card), None)) is not None:
                    verdicts[earlier] = False
                if isinstance(event, e.CardsAssigned | e.CardsReassigned):
                    placed_by[event.who, card] = number
    return verdicts


def sides(events: Sequence[Event]) -> Sequence[str]:
    """The attacker's ratings and weapon, and the target's armor."""
    blows = (event for event in events if isinstance(event, e.DamageApplied))
    return [who for blow in blows if blow.by for who in (blow.by, blow.who)]
