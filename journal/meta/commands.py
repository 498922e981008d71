"""The commands about the record itself. They stand outside play."""

from typing import Any, Literal

from journal.messages import Command, Name, Number, Text
from journal.rules.engine.pace import Boosting, Defending, Offsetting


class Init(Command, frozen=True, tag="init"):
    """Entry 1, as stored: its seed is sealed. `Store.create` gives it."""

    name: Name
    system: str
    # From format 2, so that an audit has something to hold entry 1's events to.
    id: str = ""
    seeded: bool = False
    rehearsal: bool = False
    digest: str = ""  # of the sealed events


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
    keep_notes: bool = False


class Amend(Command, frozen=True, tag="amend"):
    """Replace the command of an old entry with `command`, a tagged command, or `drop` it."""

    zeros_count = True
    needs_head = True
    entry: Number
    command: dict[str, Any] | None = None
    drop: bool = False
    reason: Text | None = None
    insert: bool = False  # `command` goes before the entry, which stays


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
    insert: dict[str, Any] | None = None  # the move that was forgotten before the entry


class Ruling(Command, frozen=True, tag="ruling"):
    dispute: Number
    text: Text
    rewind: bool = False
    keep_notes: bool = False
    accept: bool = False  # put in the move that the dispute carries


class Disclose(Command, frozen=True, tag="disclose"):
    round: Number
    scene: Name | None = None


class DiscloseSheet(Command, frozen=True, tag="disclose.sheet"):
    name: Name


class SetDealing(Command, frozen=True, tag="dealing"):
    mode: Literal["open", "sealed"]


class Cut(Command, frozen=True, tag="cut"):
    """With `commitment`, it is refused unless that entry holds the present secret."""

    for_players = True
    words: Name
    commitment: Number | None = None


class Reword(Command, frozen=True, tag="reword"):
    for_players = True
    in_notebook = True
    entry: Number
    text: Text
    retract: bool = False  # take back the old wording


class Share(Command, frozen=True, tag="share"):
    in_notebook = True
    entry: Number


class Retract(Command, frozen=True, tag="retract"):
    for_players = True
    entry: Number


class Retell(Command, frozen=True, tag="retell"):
    """How the story tells an entry. Give a text, or one of the three flags."""

    in_notebook = True
    entry: Number
    text: Text | None = None
    cut: bool = False
    pin: bool = False
    reset: bool = False


class Summarise(Command, frozen=True, tag="summary"):
    in_notebook = True
    text: Text | None = None
    session: Number | None = None
    reset: bool = False


class SetOrders(Command, frozen=True, tag="orders"):
    """What is left out stays as it is."""

    for_players = True
    name: Name
    defend: Defending | None = None
    boost: Boosting | None = None
    offset: Offsetting | None = None
    away: bool | None = None


class AddSeat(Command, frozen=True, tag="seat.add"):
    name: Name
    plays: tuple[Name, ...] = ()
    gm: bool = False


class SetSeat(Command, frozen=True, tag="seat.set"):
    """`plays` replaces the seat's characters."""

    name: Name
    plays: tuple[Name, ...] = ()


class RevokeSeat(Command, frozen=True, tag="seat.revoke"):
    name: Name
