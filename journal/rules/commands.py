"""The commands that every rule system takes. Each system adds its own."""

from typing import Any

from journal.messages import Command, Name, Number, Text


class Init(Command, frozen=True, tag="init"):
    """Entry 1, as stored: its seed is sealed. `Store.create` gives it."""

    name: Name
    system: str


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


class Undo(Command, frozen=True, tag="undo"):
    for_players = True
    needs_head = True
    reason: Text | None = None


class Redo(Command, frozen=True, tag="redo"):
    for_players = True
    needs_head = True


class Rewind(Command, frozen=True, tag="rewind"):
    needs_head = True
    to: Number | None = None
    round: Number | None = None
    scene: Name | None = None
    reason: Text | None = None


class Amend(Command, frozen=True, tag="amend"):
    """Replace the command of an old entry with `command`, a tagged command, or `drop` it."""

    needs_head = True
    entry: Number
    command: dict[str, Any] | None = None
    drop: bool = False
    reason: Text | None = None


class StartSession(Command, frozen=True, tag="session.start"):
    title: Name | None = None


class EndSession(Command, frozen=True, tag="session.end"):
    pass


class Dispute(Command, frozen=True, tag="dispute"):
    for_players = True
    text: Text
    entry: Number | None = None
    round: Number | None = None
    scene: Name | None = None


class Ruling(Command, frozen=True, tag="ruling"):
    dispute: Number
    text: Text
    rewind: bool = False


class Disclose(Command, frozen=True, tag="disclose"):
    round: Number
    scene: Name | None = None


class AddSeat(Command, frozen=True, tag="seat.add"):
    name: Name
    plays: tuple[Name, ...] = ()
    gm: bool = False


class RevokeSeat(Command, frozen=True, tag="seat.revoke"):
    name: Name
