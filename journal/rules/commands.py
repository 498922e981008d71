"""The commands that every rule system takes. Each system adds its own."""

from journal.messages import CastName, CharacterName, Command, MemberName, Name, Number, Text


class Rule(Command, frozen=True, tag="rule"):
    option: Name
    value: Name


class Scene(Command, frozen=True, tag="scene"):
    title: Name
    cast: tuple[CastName, ...] = ()


class Join(Command, frozen=True, tag="join"):
    name: CastName
    late: bool = False
    reason: Text | None = None


class Leave(Command, frozen=True, tag="leave"):
    name: CastName


class Rename(Command, frozen=True, tag="rename"):
    name: MemberName
    to: Name


class Retire(Command, frozen=True, tag="retire"):
    name: MemberName


class Recall(Command, frozen=True, tag="recall"):
    name: MemberName


class Reveal(Command, frozen=True, tag="reveal"):
    name: MemberName


class Note(Command, frozen=True, tag="note"):
    for_players = True
    text: Text
    secret: bool = False
    to: CharacterName | None = None
    corrects: Number | None = None


class Ready(Command, frozen=True, tag="ready"):
    for_players = True
    name: CharacterName
