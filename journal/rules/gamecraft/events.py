"""What can happen at a Gamecraft table.

These types are a storage format. They hold outcomes: `harms` and `pools` are the new values of
whichever skills and pools an event changed.
"""

from journal.messages import Event
from journal.rules.gamecraft.values import Condition, Dice, Harm, Kind, Pool, Weapon
from journal.text import counted


class RoleSet(Event, frozen=True, tag="character.role-set"):
    who: str
    npc: bool = False


class SheetSet(Event, frozen=True, tag="character.sheet-set"):
    who: str
    ranks: dict[str, int]
    pools: dict[str, Pool]
    new_skills: tuple[str, ...] = ()


class WeaponSet(Event, frozen=True, tag="character.weapon-set"):
    who: str
    weapon: Weapon


class AttackMade(Event, frozen=True, tag="attack.made"):
    who: str
    target: str
    skill: str
    weapon: str | None = None
    because: str | None = None


class DefenseMade(Event, frozen=True, tag="defense.made"):
    who: str
    skill: str
    nth: int  # of this round's active defenses; 0 for a chance roll
    because: str | None = None


class TokensSpent(Event, frozen=True, tag="tokens.spent"):
    who: str
    spent: dict[str, int]
    pools: dict[str, Pool]
    last: bool = False


class DiceReckoned(Event, frozen=True, tag="dice.reckoned"):
    who: str
    dice: Dice


class HouseRolled(Event, frozen=True, tag="dice.house-rolled"):
    who: str
    faces: tuple[int, ...]
    kept: tuple[int, ...]
    marks_on: int
    marks: int

    def shown(self) -> tuple[str, ...]:
        return (*map(str, self.faces), "(house roller)")

    def by_chance(self) -> bool:
        return True


class MarksCounted(Event, frozen=True, tag="marks.counted"):
    attacker: str
    defender: str
    attack: int
    defense: int
    degree: int  # 0 when the attack has no effect

    def shown(self) -> tuple[str, ...]:
        return (f"{counted(self.attack, 'mark')} against {self.defense}",)


class DamageReckoned(Event, frozen=True, tag="damage.reckoned"):
    degree: int
    weapon: Weapon
    bonus: int


class DamageInflicted(Event, frozen=True, tag="damage.inflicted"):
    who: str
    by: str
    kind: Kind
    amount: int


class PenaltiesInflicted(Event, frozen=True, tag="penalties.inflicted"):
    who: str
    by: str
    degree: int
    dice: dict[str, int]


class PenaltiesDecayed(Event, frozen=True, tag="penalties.decayed"):
    who: str
    left: dict[str, int]


class WoundSpread(Event, frozen=True, tag="wound.spread"):
    who: str
    kind: Kind
    spread: dict[str, int]
    harms: dict[str, Harm]
    overflow: dict[str, int] = {}
    pools: dict[str, Pool] = {}
    zeroed: tuple[str, ...] = ()
    because: str | None = None
    overruled: bool = False  # it takes the place of the latest wound


class ExchangeEnded(Event, frozen=True, tag="exchange.ended"):
    pass


class ConditionChanged(Event, frozen=True, tag="condition.changed"):
    who: str
    condition: Condition


class PoolsRefreshed(Event, frozen=True, tag="pools.refreshed"):
    who: str
    pools: dict[str, Pool]


class Refreshed(Event, frozen=True, tag="party.refreshed"):
    refreshed: tuple[str, ...]


class Healed(Event, frozen=True, tag="damage.healed"):
    who: str
    reason: str | None = None


class HealingBooked(Event, frozen=True, tag="healing.booked"):
    who: str
    healed: dict[str, int]
    harms: dict[str, Harm]
    restored: dict[str, int]
    pools: dict[str, Pool]


class Conceded(Event, frozen=True, tag="character.conceded"):
    who: str
    terms: str | None = None
