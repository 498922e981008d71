"""What can be asked at a Gamecraft table. Names are given as people type them."""

from typing import Annotated

from msgspec import Meta

from journal.messages import (
    Amount,
    CharacterName,
    Command,
    Name,
    Number,
    Rating,
    Text,
)
from journal.rules.gamecraft.values import Kind
from journal.rules.shared.commands import Possession

Amounts = Annotated[dict[Name, Amount], Meta(max_length=200)]


class SetCharacter(Command, frozen=True, tag="character.set"):
    """What is left out stays as it is."""

    zeros_count = True
    name: CharacterName
    skills: Annotated[dict[Name, Rating], Meta(max_length=200)] = {}
    pools: Amounts = {}
    npc: bool | None = None


class AddCharacter(SetCharacter, frozen=True, tag="character.add"):
    zeros_count = False
    name: Name  # a new one
    hidden: bool = False


class SetWeapon(Command, frozen=True, tag="weapon"):
    name: CharacterName
    weapon: Name
    bonus: Amount
    threshold: Amount = 1


class ImportCharacters(Command, frozen=True, tag="character.import"):
    characters: tuple[AddCharacter, ...]
    weapons: tuple[SetWeapon, ...] = ()
    possessions: tuple[Possession, ...] = ()
    update: bool = False  # those who exist are changed


class Attack(Command, frozen=True, tag="attack"):
    words_in = "because"
    for_players = True
    name: CharacterName
    skill: Name
    at: CharacterName
    spend: Amounts = {}
    weapon: Name | None = None
    because: Text | None = None


class Defend(Command, frozen=True, tag="defend"):
    words_in = "because"
    for_players = True
    name: CharacterName
    skill: Name
    spend: Amounts = {}
    because: Text | None = None


class Circumstance(Command, frozen=True, tag="circumstance"):
    name: CharacterName
    bonus: Rating = 0
    penalty: Rating = 0
    because: Text | None = None


class Damage(Command, frozen=True, tag="damage"):
    name: CharacterName
    amount: Annotated[int, Meta(ge=1, le=100_000)]
    soft: bool = False
    reason: Text | None = None


class Roll(Command, frozen=True, tag="roll"):
    """`marks` are the attacker's and the defender's; without them, the house rolls."""

    needs_head = True
    marks: tuple[Amount, Amount] | None = None
    inflict: Kind | None = None


class Inflict(Command, frozen=True, tag="inflict"):
    for_players = True
    needs_head = True
    kind: Kind


class InflictPenalty(Command, frozen=True, tag="inflict.penalty"):
    for_players = True
    needs_head = True
    skills: Amounts


class Wound(Command, frozen=True, tag="wound"):
    for_players = True
    name: CharacterName
    skills: Amounts
    overflow: Amounts = {}
    because: Text | None = None


class Overrule(Command, frozen=True, tag="overrule"):
    needs_head = True
    name: CharacterName
    skills: Amounts
    overflow: Amounts = {}
    reason: Text | None = None


class Refresh(Command, frozen=True, tag="refresh"):
    names: tuple[CharacterName, ...] = ()


class Heal(Command, frozen=True, tag="heal"):
    """With no skill and no pool named, everything."""

    zeros_count = True
    name: CharacterName
    skills: Amounts = {}
    pools: Amounts = {}
    hard: bool = False
    soft: bool = False
    reason: Text | None = None
    corrects: Number | None = None


class Concede(Command, frozen=True, tag="concede"):
    secrets = "none"
    for_players = True
    name: CharacterName
    terms: Text | None = None


class EndRound(Command, frozen=True, tag="end-round"):
    needs_head = True
