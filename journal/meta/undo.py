"""Undo, redo and rewind: each is an entry that moves the head, and changes nothing else."""

from typing import Literal

from journal.audience import GM, Viewer
from journal.errors import Forbidden, Refused, Unusable
from journal.log import history, lookup
from journal.log.entries import Header, Record
from journal.log.stream import Ledger
from journal.messages import Event
from journal.meta import commands as c
from journal.meta.context import Table
from journal.meta.events import HeadMoved
from journal.text import optional_text

_LOOK_BACK = 300


def undo(table: Table, command: c.Undo) -> list[Event]:
    ledger, giver = table.ledger, table.giver
    head = ledger.record(ledger.last.head)
    if not head.header.parent:
        raise Refused("There is nothing to undo: entry 1 starts the campaign.", hint=_redo(ledger))
    if not giver.gm:
        if not _is_own(head.header.by, giver):
            raise Forbidden(
                "A player can undo only the latest move, and only their own.",
                hint="ask the GM, or `withdraw` a plan",
            )
        if _showed(ledger, head):
            raise Forbidden(
                "That move showed cards or dice, so only the GM can undo it.",
                hint="ask the GM, or `dispute` it",
            )
    return [move(ledger, "undo", head.header.parent, command.reason)]


def redo(table: Table, command: c.Redo) -> list[Event]:
    ledger, giver = table.ledger, table.giver
    target = history.redo_target(ledger.header, ledger.last)
    if target is None:
        raise Refused(
            "There is nothing to redo: only an undo or rewind that no new play has followed.",
            hint="`log --all` shows every line of play, and `rewind --to N` returns to one",
        )
    if not giver.gm and not _is_own(ledger.header(ledger.last.redo).by, giver):
        raise Forbidden("A player can redo only what they undid.", hint="ask the GM")
    return [move(ledger, "redo", target)]


def rewind(table: Table, command: c.Rewind) -> list[Event]:
    ledger = table.ledger
    if command.round is not None and command.to is None:
        opening = lookup.round_span(ledger, command.round, command.scene).first
        target = ledger.header(opening).parent
    elif command.to is not None and command.round is None and command.scene is None:
        target = lookup.header_at(ledger, command.to).head
    else:
        raise Unusable(
            "A rewind goes to an entry or to a round.",
            hint="give either --to N, or --round R with --scene if need be",
        )
    return [move(ledger, "rewind", target, command.reason)]


def move(
    ledger: Ledger,
    how: Literal["undo", "redo", "rewind", "amend"],
    target: int,
    reason: str | None = None,
) -> HeadMoved:
    left, head = ledger.head, ledger.header(target)
    shared = history.fork(ledger.header, left, head)
    return HeadMoved(
        how,
        left.seq,
        target,
        set_aside=left.depth - shared.depth,
        restored=head.depth - shared.depth,
        seen=_any_seen(ledger, left, shared),
        reason=optional_text(reason),
    )


def _any_seen(ledger: Ledger, left: Header, shared: Header) -> bool:
    for step, record in enumerate(ledger.line(left.seq, after=shared.seq)):
        if step == _LOOK_BACK:
            # So far back, it is enough to know that a round was opened on the way.
            return (left.scene, left.round) != (shared.scene, shared.round)
        if _showed(ledger, record):
            return True
    return False


def _showed(ledger: Ledger, record: Record) -> bool:
    return bool(ledger.codec.entry(record, GM, ()).shown())


def _is_own(by: Viewer, player: Viewer) -> bool:
    return not by.gm and set(by.characters) <= set(player.characters)


def _redo(ledger: Ledger) -> str | None:
    return "`redo` goes forward again" if ledger.last.redo else None
