"""Deciding the commands about the table itself: sessions, disputes, disclosures and seats."""

from typing import NamedTuple

from journal.audience import Viewer
from journal.errors import NotFound, Refused, Unusable
from journal.log import history, lookup
from journal.log.snapshots import States
from journal.log.stream import Ledger
from journal.messages import Command, Event
from journal.meta import events as e
from journal.meta import undo
from journal.rules import commands as c
from journal.rules.draft import find, refuse_hidden
from journal.rules.events import RoundEnded
from journal.rules.system import Handlers
from journal.text import clean_name, clean_text, counted, fold, pick, quoted


class Table(NamedTuple):
    ledger: Ledger
    states: States
    giver: Viewer


deciders = Handlers[Command]()


@deciders.on(c.Undo)
def take_back(table: Table, command: c.Undo) -> list[Event]:
    return [undo.undo(table.ledger, command, table.giver)]


@deciders.on(c.Redo)
def redo(table: Table, command: c.Redo) -> list[Event]:
    return [undo.redo(table.ledger, table.giver)]


@deciders.on(c.Rewind)
def rewind(table: Table, command: c.Rewind) -> list[Event]:
    return [undo.rewind(table.ledger, command)]


@deciders.on(c.StartSession)
def start_session(table: Table, command: c.StartSession) -> list[Event]:
    last = table.ledger.last
    title = None if command.title is None else clean_name(command.title, "title")
    if not last.running:
        return [e.SessionStarted(last.session + 1, title)]
    # A session that began by itself only just now is the one that the GM means.
    if last.session not in table.states.facts().titles and not _has_had_a_round(table.ledger):
        return [e.SessionStarted(last.session, title)]
    return [e.SessionEnded(last.session), e.SessionStarted(last.session + 1, title)]


def _has_had_a_round(ledger: Ledger) -> bool:
    for record in ledger.line(ledger.last.head):
        if history.filed_session(ledger.header, record.header) < ledger.last.session:
            break
        if any(isinstance(event, RoundEnded) for event in ledger.codec.events(record)):
            return True
    return False


@deciders.on(c.EndSession)
def end_session(table: Table, command: c.EndSession) -> list[Event]:
    last = table.ledger.last
    if not last.running:
        raise Refused(
            f"Session {last.session} has ended already.", hint="`session start` begins the next"
        )
    return [e.SessionEnded(last.session)]


@deciders.on(c.Dispute)
def dispute(table: Table, command: c.Dispute) -> list[Event]:
    ledger = table.ledger
    if command.round is not None and command.entry is None:
        entry = lookup.round_span(ledger, command.round, command.scene).first
    elif command.round is None and command.scene is None:
        entry = lookup.header_at(ledger, command.entry or ledger.last.head).seq
    else:
        raise Unusable(
            "A dispute is about one entry or one round.",
            hint="give either --entry N, or --round R with --scene if need be",
        )
    number = len(table.states.facts().disputes) + 1
    return [e.DisputeRaised(number, clean_text(command.text, "dispute"), entry, command.round)]


@deciders.on(c.Ruling)
def ruling(table: Table, command: c.Ruling) -> list[Event]:
    disputes = table.states.facts().disputes
    if command.dispute > len(disputes):
        raise NotFound(
            f"There is no dispute {command.dispute}: {counted(len(disputes), 'has', 'have')} "
            "been raised.",
            hint="`disputes` lists them",
        )
    disputed = disputes[command.dispute - 1]
    if disputed.ruling is not None:
        raise Refused(
            f"Dispute {disputed.id} was settled at entry {disputed.ruled_at}.",
            hint="to reopen the matter, raise a new `dispute`",
        )
    ruled = e.DisputeRuled(disputed.id, clean_text(command.text, "ruling"))
    if not command.rewind:
        return [ruled]
    if disputed.entry == 1:
        raise Refused("Nothing comes before entry 1.", hint="give the ruling without --rewind")
    before = table.ledger.header(disputed.entry)
    target = before.parent or table.ledger.header(disputed.entry - 1).head
    return [ruled, undo.move(table.ledger, "rewind", target)]


@deciders.on(c.Disclose)
def disclose(table: Table, command: c.Disclose) -> list[Event]:
    ledger = table.ledger
    span = lookup.round_span(ledger, command.round, command.scene)
    if not span.finished:
        raise Refused(
            f"Round {command.round} is still being played.", hint="finish it with `end-round` first"
        )
    parts = [
        (record, index)
        for record in reversed(list(ledger.line(span.last, after=span.first - 1)))
        for index in range(2, len(record.parts))
    ]
    judge = ledger.codec.system.disclosable
    verdicts = judge([ledger.codec.run(*part) for part in parts]) if judge else []
    opened = tuple(
        (record.header.seq, index)
        for (record, index), may_open in zip(parts, verdicts, strict=False)
        if may_open and isinstance(record.header.audiences[index - 1], tuple)
    )
    return [e.RoundDisclosed(command.round, span.first, span.last, opened)]


@deciders.on(c.AddSeat)
def add_seat(table: Table, command: c.AddSeat) -> list[Event]:
    name = clean_name(command.name)
    for seat in table.states.facts().seats.values():
        if fold(seat.name) == fold(name):
            raise Refused(
                f"{seat.name} has a seat already.",
                hint=f"`seat link {quoted(seat.name)}` makes a new link, and `seat revoke` ends it",
            )
    state = table.states.at(table.ledger.last.head)
    played = [find(state, table.giver, typed, "character") for typed in command.plays]
    for member in played:
        refuse_hidden(member)
    plays = tuple(dict.fromkeys(member.id for member in played))
    return [e.SeatAdded(len(table.ledger) + 1, name, plays, command.gm)]


@deciders.on(c.RevokeSeat)
def revoke_seat(table: Table, command: c.RevokeSeat) -> list[Event]:
    seats = table.states.facts().seats.values()
    seat = pick(command.name, ((s.name, s) for s in seats), "seat", if_none="nobody has a seat")
    return [e.SeatRevoked(seat.id, seat.name)]
