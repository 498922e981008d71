"""Gamecraft's tables in the read model."""

from collections.abc import Iterator
from typing import Any

from journal import Campaign, Entry, Event
from journal.rules.gamecraft import events as e
from projections.gamecraft.exchanges import back_to, bouts
from projections.readmodel.schema import Table, columns

TABLES = (
    Table(
        "exchanges",
        columns(
            seq=int, attacker=str, defender=str, attack_skill=str, defense_skill=str, weapon=str
        )
        | columns(
            chance=int, attack_marks=int, defense_marks=int, degree=int, outcome=str, amount=int
        ),
    ),
    Table("wounds", columns(seq=int, character=str, skill=str, kind=str, points=int, replaces=int)),
    Table("damage", columns(seq=int, character=str, source=str, kind=str, amount=int)),
)
VIEWS = {
    "final_wounds": """SELECT seq, name, skill, wounds.kind, points
        FROM wounds JOIN characters ON id = character
        WHERE seq NOT IN (SELECT replaces FROM wounds WHERE replaces IS NOT NULL)""",
}


def rows(event: Event, entry: Entry, campaign: Campaign) -> Iterator[tuple[str, dict[str, Any]]]:
    match event:
        case e.ExchangeEnded():
            yield "exchanges", _exchange(back_to(e.AttackMade, campaign, entry.seq))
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


def _exchange(entries: list[Entry]) -> dict[str, Any]:
    bout = next(bouts(entries))
    assert bout.defense and bout.marks
    dice = sum(bout.penalties.dice.values()) if bout.penalties else 0
    return {
        "attacker": bout.attack.who,
        "defender": bout.attack.target,
        "attack_skill": bout.attack.skill,
        "defense_skill": bout.defense.skill,
        "weapon": bout.attack.weapon,
        "chance": not bout.defense.nth,
        "attack_marks": bout.marks.attack,
        "defense_marks": bout.marks.defense,
        "degree": bout.marks.degree,
        "outcome": bout.damage.kind if bout.damage else "penalty" if dice else "none",
        "amount": bout.damage.amount if bout.damage else dice,
    }
