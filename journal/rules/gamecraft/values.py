"""The values that Gamecraft's events and state are made of. These types are a storage format."""

from typing import Literal

from msgspec import Struct

SKILLS = ("academia", "athletics", "awareness", "influence", "melee", "subterfuge")
FINESSE = "finesse"

Kind = Literal["hard", "soft"]
Condition = Literal["active", "disabled"]
Step = Literal["defend", "roll", "inflict", "wound"]


def titled(name: str) -> str:
    """A skill or pool as it is shown. `str.title` would give "Hunter'S Lore"."""
    return " ".join(word.capitalize() for word in name.split(" "))


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Pool(Term, frozen=True):
    size: int  # on the sheet
    total: int  # less what overflow has taken
    current: int  # less what was spent, too


class Harm(Term, frozen=True):
    """The damage on one skill."""

    hard: int = 0
    soft: int = 0

    @property
    def damage(self) -> int:
        return self.hard + self.soft

    def after(self, kind: Kind, points: int) -> "Harm":
        hard = points if kind == "hard" else 0
        return Harm(self.hard + hard, self.soft + points - hard)


class Weapon(Term, frozen=True):
    name: str
    bonus: int
    threshold: int = 1


class Dice(Term, frozen=True):
    """What one side rolls, and why."""

    skill: str
    ranks: int
    bonus: int = 0
    wounds: int = 0
    inflicted: int = 0
    repeat: int = 0  # for the defenses before this one
    chance: bool = False
    circumstances: int = 0  # from format 3: the GM's bonus dice, less their penalty dice

    @property
    def penalty(self) -> int:
        return self.wounds + self.inflicted + self.repeat

    @property
    def net(self) -> int:
        """C6."""
        return self.bonus - self.penalty + self.circumstances
