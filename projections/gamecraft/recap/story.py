"""What a recap asks of Gamecraft's story."""

from collections.abc import Iterable

from journal import Campaign, Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Status
from projections.gamecraft.recap import corrections
from projections.gamecraft.recap.teller import GamecraftTeller
from projections.recaps.model import Face

_ARITHMETIC = (
    *(e.AttackMade, e.DefenseMade, e.MarksCounted, e.DamageInflicted, e.PenaltiesInflicted),
    *(e.WoundSpread, e.HarmDealt, e.Healed, e.Conceded),
)

put_right = corrections.put_right


def has_arithmetic(entry: Entry) -> bool:
    return any(isinstance(event, _ARITHMETIC) for event in entry.events)


def faces_in(entry: Entry) -> list[Face]:
    """Gamecraft has no cards."""
    return []


def card_name(code: str) -> str:
    return code


def fighters(entries: Iterable[Entry]) -> set[str]:
    attacks = (v for entry in entries for v in entry.events if isinstance(v, e.AttackMade))
    return {who for attack in attacks for who in (attack.who, attack.target)}


def teller(start: Status, end: Status, view: Campaign) -> GamecraftTeller:
    return GamecraftTeller(start, end, view)
