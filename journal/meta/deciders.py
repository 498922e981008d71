"""The decider of each command about the record. An amendment is the writer's own work."""

from collections.abc import Callable
from typing import Any

from journal.log.entries import Emitted
from journal.messages import Command
from journal.meta import commands as c
from journal.meta import dealing, disclosure, disputes, orders, seats, sessions, sheets, undo
from journal.meta.context import MetaContext, SecretlyGiven
from journal.meta.notebook import commands as notebook
from journal.meta.notebook import pages, threads
from journal.meta.words import retelling, retracting, rewording
from journal.rules.engine.handlers import decider

# The events of these are for everyone.
DECIDERS = dict(
    [
        decider(c.Undo, undo.undo),
        decider(c.Redo, undo.redo),
        decider(c.Rewind, undo.rewind),
        decider(c.Ruling, disputes.ruling),
        decider(c.Disclose, disclosure.disclose),
        decider(c.DiscloseSheet, sheets.disclose_sheet),
        decider(c.Cut, dealing.cut),
        decider(c.AddSeat, seats.add_seat),
        decider(c.SetSeat, seats.set_seat),
        decider(c.RevokeSeat, seats.revoke_seat),
    ]
)
# These say whom each event is for. One that gives no events has added its entries itself.
WITH_AUDIENCES = dict[type[Command], Callable[[MetaContext, Any], list[Emitted] | SecretlyGiven]](
    [
        decider(c.StartSession, sessions.start_session),
        decider(c.EndSession, sessions.end_session),
        decider(c.SetDealing, dealing.set_dealing),
        decider(c.Dispute, disputes.dispute),
        decider(c.SetOrders, orders.set_orders),
        decider(c.Reword, rewording.reword),
        decider(c.Share, rewording.share),
        decider(c.Retell, retelling.retell),
        decider(c.Summarise, retelling.summarise),
        decider(c.Retract, retracting.retract),
        decider(notebook.RestorePage, pages.restore_page),
        decider(notebook.ReopenThread, threads.reopen_thread),
        decider(notebook.WritePage, pages.write_page),
        decider(notebook.RenamePage, pages.rename_page),
        decider(notebook.SharePage, pages.share_page),
        decider(notebook.OpenThread, threads.open_thread),
        decider(notebook.CloseThread, threads.close_thread),
    ]
)
