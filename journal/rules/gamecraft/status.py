"""A Gamecraft table as one viewer may see it. What is not theirs to see is None."""

from collections.abc import Sequence

from msgspec import Struct

from journal.rules.gamecraft.values import Condition, Dice, Kind, Step, Weapon
from journal.rules.shared import status
from journal.rules.shared.foe_health import Band
from journal.rules.shared.state import Listing


class Skill(Struct, frozen=True):
    ranks: int
    damage: int
    hard: int
    soft: int
    inflicted: int
    penalty_dice: int
    zeroed: bool


class Tokens(Struct, frozen=True):
    current: int
    total: int


class Character(Struct, frozen=True, kw_only=True):
    skills: dict[str, Skill] | None
    pools: dict[str, Tokens] | None
    condition: Condition
    id: str
    npc: bool
    hidden: bool
    present: bool
    defenses: int
    last_attack: tuple[str, str, str | None] | None  # its skill, target's id and weapon
    inflicted: dict[str, int]
    weapons: list[Weapon] | None
    lost: dict[str, int] | None  # by pool, the total that overflow took and healing can give back
    damage: int | None  # on all skills together
    wounds: Band | None
    possessions: dict[str, int] | None
    tags: dict[str, int | None]  # each with the rounds that it has left, if it has a limit


class Exchange(Struct, frozen=True, kw_only=True):
    attacker: str
    defender: str
    step: Step
    attack_dice: int | None
    defense_dice: int | None
    chance: bool | None
    degree: int | None
    damage: int | None
    number: int  # of the attacks on this line of play
    skill: str
    weapon: str | None
    kind: Kind | None
    penalty: int | None  # the dice that may be inflicted in place of damage
    attack: Dice | None
    defense: Dice | None


class Move(status.Move, frozen=True, kw_only=True, omit_defaults=True):
    skills: Sequence[str] = ()
    pools: dict[str, int] = {}  # at most: the tokens to spend, or the total that overflow can take
    weapons: Sequence[str] = ()
    cost: int = 0  # the Finesse that makes a defense an active one
    amount: int | None = None  # the damage to spread, or the penalty dice to place
    room: dict[str, int] = {}  # by skill, the damage that it takes before any overflows


class Status(status.Status, frozen=True, kw_only=True):
    skills: list[str]
    characters: dict[str, Character]
    exchange: Exchange | None
    overrulable: str | None  # whose latest wound the GM may still spread again
    fighting: list[str]  # those who can attack, and be attacked
    moves: Sequence[Move]

    @property
    def waits_for_the_gm(self) -> bool:
        return self.exchange is not None and self.exchange.step == "roll"

    def of(self, member: Listing) -> Character:
        return self.characters[member.name]
