"""GodWar's state. A card is in a draw pile, in the discards, or held at some spot: never two."""

from typing import Literal

from msgspec import Struct, field

from journal.audience import EVERYONE, GM_ONLY, Audience
from journal.errors import give
from journal.messages import Rewording
from journal.rules.engine import draft
from journal.rules.godwar.cards import DECK, Card
from journal.rules.godwar.values import (
    FALLEN,
    GM_DECK,
    Aim,
    Arcanum,
    Condition,
    MinionSheet,
    Power,
    Sheet,
    TaskState,
    Track,
    Verdict,
    Weapon,
)
from journal.rules.shared import state

# A lapsed card is a defense that stopped counting; a spent one healed a track for good.
Place = Literal["hand", "action", "assist", "defense", "lapsed", "offset", "spent", "effect"]
ON_AN_ABILITY = ("action", "assist", "defense", "lapsed")
ON_A_PLAN = ("action", "assist")
MARGINS_KEPT = 100  # so that a task that never ends does not make the state grow


class Spot(Struct, frozen=True, array_like=True, gc=False):
    """Where a held card lies."""

    place: Place
    on: str = ""  # the ability, track or effect
    action: int = 0


HAND = Spot("hand")


class Deck(Struct, array_like=True):
    pile: list[Card] = field(default_factory=lambda: list(DECK))  # top first, once ordered
    discards: list[Card] = []
    ordered: bool = False
    shuffles: int = 0
    peek: list[Card] = []
    commitment: int = 0  # of the secret that last ordered it
    orders: int = 0  # how often that secret has


class Fighter(Struct, array_like=True):
    """A character's sheet and wounds, deck and cards."""

    id: str
    npc: bool = False
    physical: bool = False
    unrecorded: bool = False
    sheet: Sheet = Sheet()
    weapons: dict[str, Weapon] = {}
    tracks: dict[Track, int] = {}
    most: dict[Track, int] = {}
    condition: Condition = "standing"
    rounds_incapacitated: int = 0
    deck: Deck = field(default_factory=Deck)
    held: dict[Card, Spot] = {}
    last_aim: Aim | None = None  # without its label
    # The rest is for the open round.
    owed: int | None = None  # the size of a physical hand that is awaited
    dealt: list[Card] | None = None
    committed: bool = False  # a card has gone to a power, a loan or an effect
    invoked: list[tuple[str, str]] = []
    told: dict[str, int] = {}  # of unrecorded cards: the total on each defense, and on each track

    @property
    def fallen(self) -> bool:
        return self.condition in FALLEN

    @property
    def hand(self) -> list[Card]:
        return self.cards_in("hand")

    def cards_in(self, place: Place, on: str | None = None) -> list[Card]:
        return [
            card
            for card, spot in self.held.items()
            if spot.place == place and (on is None or spot.on == on)
        ]

    def leave_round(self) -> None:
        self.owed, self.dealt, self.committed, self.invoked = None, None, False, []
        self.told = {}

    def cards_on(self, action: int) -> list[Card]:
        return [card for card, spot in self.held.items() if spot.action == action]

    @property
    def effects(self) -> list[str]:
        return list(dict.fromkeys(spot.on for spot in self.held.values() if spot.place == "effect"))


class Group(Struct, array_like=True):
    id: str
    sheet: MinionSheet
    health: list[int]

    @property
    def up(self) -> int:
        return len(self.health) - self.health.count(0)


class Task(Struct, array_like=True):
    id: str
    vs: int
    goal: int
    round_minutes: int
    state: TaskState = "open"
    total: int = 0
    minutes: int = 0
    margins: list[int] = []  # one a round
    worked: bool = False  # this round
    hastened: int = 0
    using: tuple[str, ...] = ()
    hasten_with: tuple[str, ...] = ()
    checked: list[str] = []  # the abilities of this round's checks on it


class Team(Struct, array_like=True):
    name: str
    members: tuple[str, ...]
    teamwork: int
    lent: int = 0

    @property
    def left(self) -> int:
        """G32: how many more cards may be lent this round."""
        return max(0, self.teamwork - self.lent)


class Action(Struct, array_like=True):
    """A declared action, until the round ends."""

    aim: Aim
    vs: int | None = None
    powers: dict[Card, Power] = {}
    verdict: Verdict | None = None  # from its announcement on
    applied: bool = False
    rival: int = 0  # the action that it meets in a contest


class State(state.State):
    """All that a GodWar decision may depend on."""

    how_to_add = {
        "character": give("character.add", "name"),
        "group": give("minions.add", "name", "destiny", "result", "health"),
        "task": give("task.add", "name", "vs", "goal"),
    }

    fighters: dict[str, Fighter] = {}
    groups: dict[str, Group] = {}
    tasks: dict[str, Task] = {}
    teams: dict[str, Team] = {}
    arcana: dict[Card, Arcanum] = {}
    gm_deck: Deck = field(default_factory=Deck)
    # Foes whose condition changed off stage, with the condition and count that the players know.
    last_seen: dict[str, tuple[Condition, int]] = {}
    check: Action | None = None  # the latest
    # The rest is for the open round.
    actions: dict[int, Action] = {}
    declared: int = 0  # the latest action's number
    announced: int = 0
    face_up: bool = False
    committed: dict[str, int] = {}
    active: list[str] = []  # those who were dealt in

    def reword(self, new: Rewording) -> None:
        super().reword(new)
        for action in self.actions.values():
            action.aim = action.aim.reworded(new)

    def start_afresh(self) -> None:
        """Every card goes back into its deck, but for those that sustain an effect."""
        super().start_afresh()
        for one in self.fighters.values():
            one.held = {card: spot for card, spot in one.held.items() if spot.place == "effect"}
            one.leave_round()
            one.condition = "downed" if one.condition == "reeling" else one.condition
        lent = {card for one in self.fighters.values() for card in one.held if "@" in card}
        for who, one in self.fighters.items():
            one.deck = Deck([c for c in DECK if c not in one.held and f"{c}@{who}" not in lent])
        for team in self.teams.values():
            team.lent = 0
        for task in self.tasks.values():
            task.worked, task.hastened, task.checked = False, 0, []
        self.gm_deck, self.actions, self.committed, self.active = Deck(), {}, {}, []
        self.declared, self.announced, self.face_up, self.check = 0, 0, False, None

    def sheet_audience(self, who: str) -> Audience:
        return GM_ONLY if who in self.groups or self.fighters[who].npc else EVERYONE

    def sheet_of(self, who: str) -> object:
        one = self.fighters.get(who)
        numbers = (one.sheet, one.weapons, one.tracks) if one else self.groups[who]
        return numbers, self.possessions.get(who, {})

    def deck(self, who: str) -> Deck:
        return self.gm_deck if who == GM_DECK else self.fighters[who].deck

    def announced_actions(self) -> list[Action]:
        """The announced action, and in a contest its rival."""
        action = self.actions.get(self.announced)
        return [self.actions[n] for n in (self.announced, action.rival) if n] if action else []

    def action(self, number: int) -> Action:
        """One of this round's, or the latest check."""
        return (
            self.check if self.check and self.check.aim.number == number else self.actions[number]
        )

    def actions_of(self, who: str) -> list[Action]:
        return [action for action in self.actions.values() if action.aim.actor == who]

    def dealt_in(self) -> list[Fighter]:
        return [self.fighters[who] for who in self.active]


Draft = draft.Draft[State]
