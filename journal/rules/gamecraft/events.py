"""What can happen at a Gamecraft table.

These types are a storage format. They hold outcomes: `harms` and `pools` are the new values of
whichever skills and pools an event changed.
"""

from journal.messages import Event, Id, WordsIn
from journal.rules.gamecraft.values import Condition, Dice, Harm, Kind, Pool, Weapon
from journal.text import counted


class RoleSet(Event, frozen=True, tag="character.role-set"):
    who: Id
    npc: bool = False


class SheetSet(Event, frozen=True, tag="character.sheet-set"):
    sets_sheet = True
    opens_with = "sheet"
    who: Id
    ranks: dict[str, int]
    pools: dict[str, Pool]
    new_skills: tuple[str, ...] = ()


class WeaponSet(Event, frozen=True, tag="character.weapon-set"):
    sets_sheet = True
    opens_with = "sheet"
    who: Id
    weapon: Weapon


class AttackMade(Event, frozen=True, tag="attack.made"):
    words_in = WordsIn("label", "because")
    who: Id
    target: Id
    skill: str
    weapon: str | None = None
    because: str | None = None
    number: int = 0  # of the exchange, where an amendment has kept it; else the next


class DefenseMade(Event, frozen=True, tag="defense.made"):
    words_in = WordsIn("label", "because")
    who: Id
    skill: str
    nth: int  # of this round's active defenses; 0 for a chance roll
    because: str | None = None


class TokensSpent(Event, frozen=True, tag="tokens.spent"):
    opens_with = "sheet"
    who: Id
    spent: dict[str, int]
    pools: dict[str, Pool]
    last: bool = False


class DiceReckoned(Event, frozen=True, tag="dice.reckoned"):
    opens_with = "sheet"
    who: Id
    dice: Dice


class CircumstanceGiven(Event, frozen=True, tag="circumstance.given"):
    since = 3
    who: Id
    bonus: int = 0
    penalty: int = 0
    because: str | None = None


class HarmDealt(Event, frozen=True, tag="harm.dealt"):
    """Damage with no attacker. It opens an exchange that only waits for the wound."""

    since = 3
    weight = "effect"
    who: Id
    kind: Kind
    amount: int
    reason: str | None = None


class HouseRolled(Event, frozen=True, tag="dice.house-rolled"):
    who: Id
    faces: tuple[int, ...]
    kept: tuple[int, ...]
    marks_on: int
    marks: int
    label: str | None = None  # of its stream, with open dealing

    def shown(self) -> tuple[str, ...]:
        return (*map(str, self.faces), "(house roller)")

    def by_chance(self) -> bool:
        return True


class MarksCounted(Event, frozen=True, tag="marks.counted"):
    weight = "outcome"
    attacker: Id
    defender: Id
    attack: int
    defense: int
    degree: int  # 0 when the attack has no effect

    def shown(self) -> tuple[str, ...]:
        return (f"{counted(self.attack, 'mark')} against {self.defense}",)


class DamageReckoned(Event, frozen=True, tag="damage.reckoned"):
    opens_with = "sheet"
    degree: int
    weapon: Weapon
    bonus: int


class DamageInflicted(Event, frozen=True, tag="damage.inflicted"):
    weight = "effect"
    who: Id
    by: Id
    kind: Kind
    amount: int


class PenaltiesInflicted(Event, frozen=True, tag="penalties.inflicted"):
    weight = "effect"
    who: Id
    by: Id
    degree: int
    dice: dict[str, int]


class PenaltiesDecayed(Event, frozen=True, tag="penalties.decayed"):
    who: Id
    left: dict[str, int]


class WoundSpread(Event, frozen=True, tag="wound.spread"):
    opens_with = "sheet"
    who: Id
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
    weight = "effect"
    who: Id
    condition: Condition
    unseen: bool = False  # off stage: the players go on knowing the condition that it was


class PoolsRefreshed(Event, frozen=True, tag="pools.refreshed"):
    opens_with = "sheet"
    who: Id
    pools: dict[str, Pool]


class Refreshed(Event, frozen=True, tag="party.refreshed"):
    refreshed: tuple[Id, ...]


class Healed(Event, frozen=True, tag="damage.healed"):
    who: Id
    reason: str | None = None


class HealingBooked(Event, frozen=True, tag="healing.booked"):
    opens_with = "sheet"
    who: Id
    healed: dict[str, int]
    harms: dict[str, Harm]
    restored: dict[str, int]
    pools: dict[str, Pool]


class Conceded(Event, frozen=True, tag="character.conceded"):
    who: Id
    terms: str | None = None
