"""What can be asked at a GodWar table. Cards and names are given as people type them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from journal.messages import (
    Amount,
    CastName,
    CharacterName,
    Command,
    GroupName,
    Name,
    Number,
    Rating,
    TaskName,
    Text,
)
from journal.rules.godwar.values import Track
from journal.rules.shared.commands import Possession

Cards = Annotated[tuple[Annotated[str, Meta(max_length=2000)], ...], Meta(max_length=320)]
Members = Annotated[int, Meta(ge=1, le=500)]
Positive = Annotated[int, Meta(ge=1, le=100_000)]
TargetNumber = Amount | Name  # a number, or a difficulty such as "easy"

Abilities = Annotated[tuple[Name, ...], Meta(max_length=30)]


class SpecialtyGiven(Struct, frozen=True, forbid_unknown_fields=True):
    ability: Name
    name: Name
    bonus: Rating = 1


class SetCharacter(Command, frozen=True, tag="character.set"):
    """What is left out stays as it is."""

    zeros_count = True
    name: CharacterName
    abilities: dict[Name, Rating] = {}
    destiny: Rating | None = None
    effort: Rating | None = None
    armor: Amount | None = None
    npc: bool | None = None
    physical: bool | None = None
    specialties: tuple[SpecialtyGiven, ...] = ()
    unrecorded: bool | None = None


class AddCharacter(SetCharacter, frozen=True, tag="character.add"):
    zeros_count = False
    name: Name  # a new one
    hidden: bool = False


class SetWeapon(Command, frozen=True, tag="weapon"):
    name: CharacterName
    weapon: Name
    bonus: Amount = 0
    mental: bool = False
    default: Name | None = None


class MinionsGiven(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """In an import. What is left out stays as it is, or for a new group takes its default."""

    name: Name
    destiny: Rating | None = None
    result: Amount | None = None
    health: Positive | None = None
    count: Members | None = None
    actions: Rating | None = None
    defense: Amount | None = None
    damage: Amount | None = None
    armor: Amount | None = None
    hidden: bool = False


class ImportCharacters(Command, frozen=True, tag="character.import"):
    characters: tuple[AddCharacter, ...]
    weapons: tuple[SetWeapon, ...] = ()
    minions: tuple[MinionsGiven, ...] = ()
    possessions: tuple[Possession, ...] = ()
    update: bool = False  # those who exist are changed


class AddMinions(Command, frozen=True, tag="minions.add"):
    name: Name
    destiny: Rating
    result: Amount
    health: Positive
    count: Members = 1
    actions: Rating = 1
    defense: Amount = 0
    damage: Amount = 0
    armor: Amount = 0
    hidden: bool = False


class SetMinions(Command, frozen=True, tag="minions.set"):
    name: GroupName
    destiny: Rating | None = None
    result: Amount | None = None
    health: Positive | None = None
    count: Members | None = None
    actions: Rating | None = None
    defense: Amount | None = None
    damage: Amount | None = None
    armor: Amount | None = None


class SetTeam(Command, frozen=True, tag="team"):
    name: Name
    members: tuple[CharacterName, ...]
    teamwork: Rating


class AddTask(Command, frozen=True, tag="task.add"):
    name: Name
    vs: TargetNumber
    goal: Positive
    round_time: Name = "8h"
    hidden: bool = False
    using: Abilities = ()
    hasten_with: Abilities = ()


class SetTask(Command, frozen=True, tag="task.set"):
    name: TaskName
    vs: TargetNumber | None = None
    goal: Positive | None = None
    round_time: Name | None = None
    using: Abilities | None = None
    hasten_with: Abilities | None = None


class Deal(Command, frozen=True, tag="deal"):
    secrets = "all"
    needs_head = True
    only: tuple[CharacterName, ...] = ()


class EnterHand(Command, frozen=True, tag="deal.hand"):
    for_players = True
    name: CharacterName
    cards: Cards


class Assign(Command, frozen=True, tag="assign"):
    words_in = "label"
    for_players = True
    name: CharacterName
    ability: Name
    cards: Cards
    at: CastName | None = None
    weapon: Name | None = None
    resist: Name | None = None
    task: TaskName | None = None
    hasten: bool = False
    vs: TargetNumber | None = None
    specialty: Name | None = None
    label: Name | None = None
    force: bool = False
    late: bool = False
    reason: Text | None = None
    heal: CastName | None = None
    mental: bool = False


class Defend(Command, frozen=True, tag="defend"):
    for_players = True
    name: CharacterName
    ability: Name
    cards: Cards
    specialty: Name | None = None
    force: bool = False
    reason: Text | None = None


class Withdraw(Command, frozen=True, tag="withdraw"):
    """For a group of minions, without cards: their latest action."""

    for_players = True
    name: CastName
    cards: Cards = ()


class Assist(Command, frozen=True, tag="assist"):
    for_players = True
    name: CharacterName
    lead: CharacterName
    cards: Cards
    action: Number | None = None
    specialty: Name | None = None


class Act(Command, frozen=True, tag="act"):
    words_in = "label"
    name: GroupName
    at: CastName | None = None
    resist: Name | None = None
    mental: bool = False
    vs: TargetNumber | None = None
    count: Members | None = None
    label: Name | None = None
    late: bool = False
    reason: Text | None = None


class Resolve(Command, frozen=True, tag="resolve"):
    secrets = "all"
    needs_head = True
    vs: TargetNumber | None = None
    draw: Annotated[int, Meta(ge=1, le=78)] | None = None
    apply: bool = False


class Boost(Command, frozen=True, tag="boost"):
    for_players = True
    name: CharacterName
    cards: Cards
    specialty: Name | None = None
    force: bool = False
    reason: Text | None = None


class Apply(Command, frozen=True, tag="apply"):
    secrets = "all"
    needs_head = True
    percent: Annotated[int, Meta(ge=0, le=100)] | None = None
    damage: Amount | None = None
    reason: Text | None = None


class Offset(Command, frozen=True, tag="offset"):
    for_players = True
    name: CharacterName
    cards: Cards = ()
    track: Track | None = None


class Check(Command, frozen=True, tag="check"):
    """One action, settled in one step. A group names no ability."""

    secrets = "all"
    words_in = "label"
    name: CastName
    ability: Name | None = None
    total: Amount | None = None
    vs: TargetNumber | None = None
    at: CastName | None = None
    weapon: Name | None = None
    resist: Name | None = None
    task: TaskName | None = None
    hasten: bool = False
    heal: CastName | None = None
    mental: bool = False
    count: Members | None = None
    label: Name | None = None


class DefendTotal(Command, frozen=True, tag="defend.total"):
    for_players = True
    name: CharacterName
    ability: Name
    total: Positive


class OffsetTotal(Command, frozen=True, tag="offset.total"):
    for_players = True
    name: CharacterName
    total: Positive
    track: Track | None = None


class Fall(Command, frozen=True, tag="fall"):
    for_players = True
    name: CharacterName
    condition: Literal["downed", "incapacitated"]


class UsePower(Command, frozen=True, tag="power"):
    for_players = True
    name: CharacterName
    card: Name
    facet: Name | None = None
    effect: Text | None = None
    value: Amount | None = None
    draw: Cards = ()


class SetArcanum(Command, frozen=True, tag="arcana.set"):
    card: Name
    text: Annotated[str, Meta(max_length=500)]
    value: Amount | None = None
    on: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    facet: Name | None = None
    heal: Amount = 0
    mental: bool = False
    draw: Rating = 0


class UnsetArcanum(Command, frozen=True, tag="arcana.unset"):
    card: Name


class Concede(Command, frozen=True, tag="concede"):
    secrets = "none"
    for_players = True
    name: CastName
    terms: Text | None = None


class Sustain(Command, frozen=True, tag="sustain"):
    for_players = True
    name: CharacterName
    effect: Name
    cards: Cards


class Release(Command, frozen=True, tag="release"):
    for_players = True
    name: CharacterName
    effect: Name


class Lend(Command, frozen=True, tag="lend"):
    for_players = True
    name: CharacterName
    to: CharacterName
    cards: Cards


class Damage(Command, frozen=True, tag="damage"):
    name: CastName
    amount: Amount
    mental: bool = False
    reason: Text | None = None
    corrects: Number | None = None


class Heal(Damage, frozen=True, tag="heal"):
    revive: bool = False


class Dispatch(Command, frozen=True, tag="dispatch"):
    name: CharacterName
    reason: Text | None = None


class Shuffle(Command, frozen=True, tag="shuffle"):
    name: CharacterName
    reason: Text | None = None


class EndRound(Command, frozen=True, tag="end-round"):
    """`draws` pairs a name with the card of their physical death draw."""

    secrets = "all"
    needs_head = True
    draws: tuple[tuple[CharacterName, Name], ...] = ()


class Rest(Command, frozen=True, tag="rest"):
    names: tuple[CastName, ...] = ()
    time: Name | None = None


class Next(Command, frozen=True, tag="next"):
    secrets = "all"
    needs_head = True
