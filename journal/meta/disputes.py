"""Raising disputes, and ruling on them."""

from journal.errors import NotFound, Refused, Unusable
from journal.log import lookup
from journal.messages import Event
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta import undo
from journal.meta.context import Table
from journal.text import clean_text, counted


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
