"""The values that GodWar's events and state are made of. These types are a storage format."""

from typing import Literal

from msgspec import Struct, structs

from journal.messages import Id, Rewording, Wording
from journal.rules.godwar.cards import Card

ABILITIES = (
    *("athletics", "craft", "dodge", "interaction", "knowledge", "magic", "mechanics"),
    *("medicine", "melee", "perception", "ranged", "stealth", "survival", "toughness", "willpower"),
)

Track = Literal["health", "stability"]
TRACKS: tuple[Track, Track] = ("health", "stability")
Condition = Literal["standing", "reeling", "downed", "incapacitated", "dead"]
CONDITIONS: tuple[Condition, ...] = ("standing", "reeling", "downed", "incapacitated", "dead")
FALLEN = CONDITIONS[2:]
Tier = Literal["basic", "success", "major", "amazing", "astounding"]
TaskState = Literal["open", "complete", "failed"]
Basis = Literal["number", "defense", "task", "contest"]
GM_DECK = "gm"


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Specialty(Term, frozen=True):
    ability: str
    name: str
    bonus: int = 1


class Sheet(Term, frozen=True):
    abilities: dict[str, int] = {}
    destiny: int = 5
    effort: int | None = None  # None follows Destiny
    armor: int = 0
    specialties: tuple[Specialty, ...] = ()

    def rating(self, ability: str) -> int:
        return self.abilities.get(ability, 0)

    @property
    def hand_size(self) -> int:
        return self.destiny if self.effort is None else self.effort


class Weapon(Term, frozen=True):
    name: str
    bonus: int = 0
    mental: bool = False
    default: str | None = None  # the ability that uses it unasked


class MinionSheet(Term, frozen=True):
    destiny: int
    result: int
    health: int
    actions: int = 1
    defense: int = 0
    damage: int = 0
    armor: int = 0


class Aim(Term, frozen=True):
    """What an action tries to do. Its number is the entry that declared it; in format 1, a count."""

    number: int
    actor: Id
    ability: str | None = None  # None for minions
    target: Id | None = None
    member: int | None = None  # of a target group, from 1
    harms: Track | None = None  # None unless it is an attack
    weapon: str | None = None
    resist: str | None = None
    task: Id | None = None
    hasten: bool = False
    vs: int | None = None
    label: str | None = None
    count: int = 0  # how many minions join in
    heals: Track | None = None  # of its target
    proposed: bool = False  # from format 3: a player gave `vs`, so the GM may replace it

    def reworded(self, new: Rewording) -> "Aim":
        label = self.label and new(Wording("label", self.label, self.number))
        return structs.replace(self, label=label)


class Power(Term, frozen=True):
    """What a card was activated for."""

    card: Card
    value: int = 0
    facet: str | None = None
    effect: str | None = None
    # For a card with a house meaning: whether that was used, or replaced this once.
    house: Literal["used", "replaced"] | None = None


class Arcanum(Term, frozen=True):
    """The meaning that a table has given a major."""

    text: str
    value: int | None = None  # on an action
    on: tuple[str, ...] = ()  # the abilities in which it can be activated; none is any
    facet: str | None = None
    heal: int = 0  # from the hand
    mental: bool = False
    draw: int = 0

    def works_in(self, ability: str) -> bool:
        return not self.on or ability in self.on


class Plan(Term, frozen=True):
    """An action as it lies when plans turn face up."""

    aim: Aim
    cards: tuple[Card, ...] = ()
    helpers: dict[Id, tuple[Card, ...]] = {}
    powers: tuple[Power, ...] = ()


class Guard(Term, frozen=True):
    """The cards on one defense."""

    who: Id
    ability: str
    cards: tuple[Card, ...]
    total: int


class Verdict(Term, frozen=True):
    """An action's arithmetic: `values` has one number a card, and `picks` those of helpers."""

    result: int
    target: int
    basis: Basis
    margin: int
    tier: Tier | None = None  # None on a failure
    cards: tuple[Card, ...] = ()
    values: tuple[int, ...] = ()
    picks: tuple[int, ...] = ()
    count: int = 0

    @property
    def success(self) -> bool:
        return self.tier is not None
