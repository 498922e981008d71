"""A GodWar table as one viewer may see it. What is not theirs to see is None."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from journal.rules.godwar.cards import Card
from journal.rules.godwar.orders import Orders
from journal.rules.godwar.state import Place
from journal.rules.godwar.values import (
    Aim,
    Arcanum,
    Condition,
    MinionSheet,
    Power,
    Sheet,
    TaskState,
    Tier,
    Track,
    Verdict,
    Weapon,
)
from journal.rules.shared import status
from journal.rules.shared.foe_health import Band
from journal.rules.shared.state import Listing


class Placed(Struct, frozen=True):
    """A card that a character holds, wherever it lies."""

    card: Card
    place: Place
    on: str
    action: int
    value: int
    movable: bool
    lender: str | None


class Countdown(Struct, frozen=True):
    rounds: int
    needs: int  # the least plain value that survives the next draw
    good: int | None  # of the cards that it may bring, how many do
    of: int | None

    @property
    def percent_to_live(self) -> int | None:
        return round(100 * self.good / self.of) if self.of and self.good is not None else None


class Character(Struct, frozen=True, kw_only=True):
    health: int | None
    max_health: int | None
    stability: int | None
    max_stability: int | None
    offset: dict[Track, int] | None
    condition: Condition
    rounds_incapacitated: int
    hand: list[Card] | None
    hand_size: int
    defense: dict[str, int] | None
    sustaining: list[str]
    peek: list[Card] | None
    id: str
    npc: bool
    physical: bool
    unrecorded: bool
    orders: Orders | None
    hidden: bool
    present: bool
    dealt_in: bool
    owed: int | None  # the size of a physical hand that is still to be entered
    ready: bool
    sheet: Sheet | None
    weapons: list[Weapon] | None
    caps: dict[str, int] | None  # of the abilities that have any, with the specialties invoked
    cards: list[Placed] | None
    discards: list[Card] | None
    last_aim: Aim | None  # of their latest action, to offer again
    countdown: Countdown | None
    dies_at: dict[Track, int] | None  # each track's death threshold
    wounds: Band | None
    possessions: dict[str, int] | None
    tags: dict[str, int | None]  # each with the rounds that it has left, if it has a limit

    @property
    def deck(self) -> str:
        """As the option `decks` would call it."""
        return "unrecorded" if self.unrecorded else "physical" if self.physical else "digital"

    def damage_to_die(self, track: Track) -> int | None:
        now = self.health if track == "health" else self.stability
        return None if now is None or self.dies_at is None else now - self.dies_at[track]


class Minions(Struct, frozen=True, kw_only=True):
    health: list[int] | None
    id: str
    up: list[int]  # the numbers of the members who are
    count: int
    hidden: bool
    present: bool
    sheet: MinionSheet | None
    wounds: Band | None  # of the group as a whole
    possessions: dict[str, int] | None
    tags: dict[str, int | None]


class Task(Struct, frozen=True, kw_only=True):
    total: int
    goal: int
    state: TaskState
    minutes: int
    id: str
    vs: int
    round_minutes: int
    margins: list[int]  # of the latest 100 rounds of work
    using: Sequence[str]  # for a challenge, the abilities that work on it
    hasten_with: Sequence[str]
    hidden: bool


class Team(Struct, frozen=True):
    members: list[str]
    teamwork: int
    lent: int
    left: int  # to lend this round


class Queued(Struct, frozen=True, kw_only=True):
    actor: str
    ability: str | None
    cards: list[Card]
    result: int
    aim: Aim
    helpers: dict[str, list[Card]]
    powers: list[Power]
    needs_target: bool


class Announced(Struct, frozen=True, kw_only=True):
    actor: str
    result: int
    target: int
    margin: int
    success: bool
    tier: Tier | None
    aim: Aim
    verdict: Verdict
    rival: "Announced | None" = None  # the other side of a contest


class Room(Struct, frozen=True, omit_defaults=True):
    """An ability that cards can be put on. Its numbers are None where the sheet is secret."""

    ability: str
    cards: Sequence[Card]  # each of these can go there by itself, without a specialty
    used: int | None = None
    cap: int | None = None
    room: int | None = None  # for more cards; None also where the Fool has lifted the cap
    specialties: dict[str, int] = {}  # those that are not yet invoked, each with the room it gives
    lifts: Sequence[Card] = ()  # together with one of these, any number fits
    attack: bool = False  # aimed at someone, it needs no weapon or resisting ability

    @property
    def most(self) -> int | None:
        """The most cards that fit, with the best specialty. None where no limit is known."""
        return None if self.room is None else max([self.room, *self.specialties.values()])

    def specialty_needed(self, cards: Sequence[Card], held: Sequence[Placed]) -> str | None:
        """The specialty that makes room for these cards, if they do not fit without one."""
        there = {each.card for each in held if each.on == self.ability}
        added = len([card for card in cards if card not in there])
        if self.room is None or added <= self.room or set(self.lifts) & set(cards):
            return None
        return next((name for name, more in self.specialties.items() if more >= added), None)


class Help(Struct, frozen=True):
    """An action that can be assisted."""

    lead: str
    action: int  # of the lead's own, counted from 1
    ability: str


class Move(status.Move, frozen=True, kw_only=True, omit_defaults=True):
    leaves: Condition | None = None  # the condition that a concession leaves its maker in
    cards: Sequence[Card] = ()  # to choose from
    tied: Sequence[Card] = ()  # of those: can move only with others from the same ability (G36)
    in_play: Sequence[Card] = ()  # of a real deck: these cannot have been drawn
    count: int | None = None  # the cards to draw; or at most: the cards to pay or lend, the minions
    abilities: Sequence[Room] = ()
    against: str | None = None  # the ability that would resist the announced action
    tasks: Sequence[str] = ()
    weapons: Sequence[str] = ()
    actions: Sequence[Help] = ()
    effects: Sequence[str] = ()
    track: Track | None = None
    amount: int | None = None  # at least: the points to offset, or to heal for a revival
    cheapest: Sequence[Card] = ()  # the cards that an offset takes when none is named
    from_hand: Sequence[Card] = ()  # the cheapest that leave every plan as it is, if any do


class Status(status.Status, frozen=True, kw_only=True):
    phase: Literal["idle", "planning", "resolving"]
    foes_awaited: bool  # automatic pace waits for the GM to say that the foes are ready
    characters: dict[str, Character]
    minions: dict[str, Minions]
    tasks: dict[str, Task]
    teams: dict[str, Team]
    arcana: dict[Card, Arcanum]
    queue: list[Queued]
    announced: Announced | None
    moves: Sequence[Move]

    @property
    def waits_for_the_gm(self) -> bool:
        return self.foes_awaited

    def of(self, member: Listing) -> Character | Minions | Task:
        if member.kind == "character":
            return self.characters[member.name]
        return self.minions[member.name] if member.kind == "group" else self.tasks[member.name]


def drawn(status: Status, owner: Character) -> set[str]:
    """The cards of a deck that are not in its draw pile."""
    held = {
        card.card
        for holder in status.characters.values()
        for card in holder.cards or ()
        if (card.lender or holder.id) == owner.id
    }
    return held | set(owner.discards or ())
