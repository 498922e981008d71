"""The commands that every rule system takes. Each system adds its own."""

from journal.messages import Command, Name, Number, Text


class Rule(Command, frozen=True, tag="rule"):
    option: Name
    value: Name


class Scene(Command, frozen=True, tag="scene"):
    title: Name
    cast: tuple[Name, ...] = ()


class Join(Command, frozen=True, tag="join"):
    name: Name
    late: bool = False
    reason: Text | None = None


class Leave(Command, frozen=True, tag="leave"):
    name: Name


class Rename(Command, frozen=True, tag="rename"):
    name: Name
    to: Name


class Retire(Command, frozen=True, tag="retire"):
    name: Name


class Recall(Command, frozen=True, tag="recall"):
    name: Name


class Reveal(Command, frozen=True, tag="reveal"):
    name: Name


class Note(Command, frozen=True, tag="note"):
    for_players = True
    text: Text
    secret: bool = False
    to: Name | None = None
    corrects: Number | None = None


class Ready(Command, frozen=True, tag="ready"):
    for_players = True
    name: Name
