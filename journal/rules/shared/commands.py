"""The commands that every rule system takes. Each system adds its own."""

from typing import Annotated

from msgspec import Meta, Struct

from journal.messages import CastName, CharacterName, Command, MemberName, Name, Number, Text

MOST_OF_A_THING = 999_999_999
Quantity = Annotated[int, Meta(ge=1, le=MOST_OF_A_THING)]


class Rule(Command, frozen=True, tag="rule"):
    option: Name
    value: Name


class Scene(Command, frozen=True, tag="scene"):
    words_in = "title"
    title: Name
    cast: tuple[CastName, ...] = ()


class Join(Command, frozen=True, tag="join"):
    name: CastName
    late: bool = False
    reason: Text | None = None


class Leave(Command, frozen=True, tag="leave"):
    name: CastName


class Rename(Command, frozen=True, tag="rename"):
    only_words = True
    name: MemberName
    to: Name


class Retire(Command, frozen=True, tag="retire"):
    name: MemberName


class Recall(Command, frozen=True, tag="recall"):
    name: MemberName


class Reveal(Command, frozen=True, tag="reveal"):
    secrets = "all"
    name: MemberName


class Note(Command, frozen=True, tag="note"):
    only_words = True
    for_players = True
    text: Text
    secret: bool = False
    to: CharacterName | None = None
    corrects: Number | None = None
    speaker: CharacterName | None = None  # which of a player's characters


class Ready(Command, frozen=True, tag="ready"):
    secrets = "none"
    for_players = True
    name: CharacterName


class FoesReady(Command, frozen=True, tag="ready.foes"):
    """The GM has finished planning. At any other time it only lets automatic play go on."""


class Give(Command, frozen=True, tag="give"):
    secrets = "none"
    for_players = True
    name: CastName
    thing: Name
    to: CastName
    amount: Quantity = 1


class Gain(Command, frozen=True, tag="gain"):
    secrets = "none"
    for_players = True
    name: CastName
    thing: Name
    amount: Quantity = 1


class Lose(Command, frozen=True, tag="lose"):
    secrets = "none"
    for_players = True
    name: CastName
    thing: Name
    amount: Quantity = 1


class Tag(Command, frozen=True, tag="tag"):
    name: CastName
    text: Name
    rounds: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class Untag(Command, frozen=True, tag="untag"):
    name: CastName
    text: Name


class RemoveWeapon(Command, frozen=True, tag="weapon.remove"):
    name: CharacterName
    weapon: Name


class Copy(Command, frozen=True, tag="copy"):
    """A copy of someone hidden is hidden too, unless it is `shown`."""

    name: CastName
    new: Name | None = None
    hidden: bool = False
    shown: bool = False


class Possession(Struct, frozen=True, forbid_unknown_fields=True):
    """In an import: how many of a thing someone has."""

    name: Name
    thing: Name
    amount: Annotated[int, Meta(ge=0, le=MOST_OF_A_THING)]
