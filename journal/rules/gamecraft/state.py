"""Gamecraft's state."""

from msgspec import Struct, field

from journal.audience import EVERYONE, GM_ONLY, Audience
from journal.errors import give
from journal.rules.engine import draft
from journal.rules.gamecraft.values import SKILLS, Condition, Dice, Harm, Kind, Pool, Step, Weapon
from journal.rules.shared import state


class Fighter(Struct, array_like=True):
    """A character's sheet and wounds."""

    id: str
    npc: bool = False
    ranks: dict[str, int] = {}
    pools: dict[str, Pool] = {}
    weapons: dict[str, Weapon] = {}
    harms: dict[str, Harm] = {}
    inflicted: dict[str, int] = {}
    condition: Condition = "active"
    defenses: int = 0  # active ones, this round
    last_attack: tuple[str, str, str | None] | None = None  # its skill, target's id and weapon

    @property
    def damage(self) -> int:
        return sum(harm.damage for harm in self.harms.values())

    @property
    def sheet_audience(self) -> Audience:
        return GM_ONLY if self.npc else EVERYONE

    def harm(self, skill: str) -> Harm:
        return self.harms.get(skill, Harm())

    def wound_dice(self, skill: str) -> int:
        """C10: each point of damage is a penalty die, up to the skill's ranks."""
        return min(self.harm(skill).damage, self.ranks.get(skill, 0))

    def beyond(self, skill: str, more: int = 0) -> int:
        """C10, C11: the damage past a skill's ranks. With any, the skill is zeroed out."""
        return max(0, self.harm(skill).damage + more - self.ranks.get(skill, 0))


class Exchange(Struct, array_like=True):
    """The attack that is being settled, and the step that it waits for. Other harm has no skill."""

    attacker: str
    defender: str
    skill: str
    weapon: str | None
    step: Step = "defend"
    dice: dict[str, Dice] = {}  # by who rolls them
    chance: bool | None = None
    degree: int | None = None
    kind: Kind | None = None
    damage: int | None = None
    circumstances: dict[str, int] = {}  # net dice, by who rolls them


class LatestWound(Struct, array_like=True):
    """What it takes to spread a wound again (C12): the character as they were before it."""

    who: str
    kind: Kind
    damage: int
    harms: dict[str, Harm]
    pools: dict[str, Pool]


class State(state.State):
    """All that a Gamecraft decision may depend on."""

    how_to_add = {"character": give("character.add", "name", "pools")}

    fighters: dict[str, Fighter] = {}
    # Every known skill, and whether the players know of it: it may be on a secret sheet alone.
    skills: dict[str, bool] = field(default_factory=lambda: dict.fromkeys(SKILLS, True))
    exchange: Exchange | None = None
    exchanges: int = 0
    latest_wound: LatestWound | None = None
    last_seen: dict[str, Condition] = {}  # of foes whose condition changed off stage

    def start_afresh(self) -> None:
        super().start_afresh()
        self.exchange, self.exchanges, self.latest_wound = None, 0, None
        for fighter in self.fighters.values():
            fighter.defenses = 0

    def sheet_audience(self, who: str) -> Audience:
        return self.fighters[who].sheet_audience

    def sheet_of(self, who: str) -> object:
        one = self.fighters[who]
        return one.ranks, one.pools, one.weapons, one.harms, self.possessions.get(who, {})


Draft = draft.Draft[State]
