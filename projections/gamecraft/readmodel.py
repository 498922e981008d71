"""Gamecraft's tables in the read model."""

from collections.abc import Iterator
from typing import Any

from journal import Campaign, Entry, Event
from journal.rules.gamecraft import events as e
from projections.gamecraft.deeds import deeds as deeds
from projections.gamecraft.deeds import is_paperwork as is_paperwork
from projections.gamecraft.deeds import label_in as label_in
from projections.gamecraft.exchanges import OPENINGS, Exchange, back_to, exchanges
from projections.readmodel.schema import Row, SqlTable, columns

TABLES = (
    SqlTable(
        "exchanges",
        columns(
            seq=int, attacker=str, defender=str, attack_skill=str, defense_skill=str, weapon=str
        )
        | columns(
            chance=int, attack_marks=int, defense_marks=int, degree=int, outcome=str, amount=int
        ),
    ),
    SqlTable(
        "wounds", columns(seq=int, character=str, skill=str, kind=str, points=int, replaces=int)
    ),
    SqlTable("damage", columns(seq=int, character=str, source=str, kind=str, amount=int)),
)
VIEWS = {
    "final_wounds": """SELECT seq, name, skill, wounds.kind, points
        FROM wounds JOIN characters ON id = character
        WHERE seq NOT IN (SELECT replaces FROM wounds WHERE replaces IS NOT NULL)""",
}


def rows(event: Event, entry: Entry, campaign: Campaign) -> Iterator[Row]:
    match event:
        case e.ExchangeEnded():
            for exchange in exchanges(back_to(OPENINGS, campaign, entry.seq)):
                yield "exchanges", _exchange(exchange)
        case e.HarmDealt():
            yield (
                "damage",
                {
                    "character": event.who,
                    "source": None,
                    "kind": event.kind,
                    "amount": event.amount,
                },
            )
        case e.DamageInflicted():
            harm = {"kind": event.kind, "amount": event.amount}
            yield "damage", {"character": event.who, "source": event.by} | harm
        case e.WoundSpread():
            earlier = (
                back_to(e.WoundSpread, campaign, entry.header.parent)[0].seq
                if event.overruled
                else None
            )
            for skill, points in event.spread.items():
                wound = {"skill": skill, "kind": event.kind, "points": points, "replaces": earlier}
                yield "wounds", {"character": event.who} | wound


def _exchange(exchange: Exchange) -> dict[str, Any]:
    assert exchange.defense and exchange.marks
    dice = sum(exchange.penalties.dice.values()) if exchange.penalties else 0
    return {
        "attacker": exchange.attack.who,
        "defender": exchange.attack.target,
        "attack_skill": exchange.attack.skill,
        "defense_skill": exchange.defense.skill,
        "weapon": exchange.attack.weapon,
        "chance": not exchange.defense.nth,
        "attack_marks": exchange.marks.attack,
        "defense_marks": exchange.marks.defense,
        "degree": exchange.marks.degree,
        "outcome": exchange.damage.kind if exchange.damage else "penalty" if dice else "none",
        "amount": exchange.damage.amount if exchange.damage else dice,
    }
