"""The decider of each command about the record. An amendment is the writer's own work."""

from journal.meta import commands as c
from journal.meta import disclosure, disputes, seats, sessions, undo
from journal.rules.system import decider

DECIDERS = dict(
    [
        decider(c.Undo, undo.undo),
        decider(c.Redo, undo.redo),
        decider(c.Rewind, undo.rewind),
        decider(c.StartSession, sessions.start_session),
        decider(c.EndSession, sessions.end_session),
        decider(c.Dispute, disputes.dispute),
        decider(c.Ruling, disputes.ruling),
        decider(c.Disclose, disclosure.disclose),
        decider(c.AddSeat, seats.add_seat),
        decider(c.SetSeat, seats.set_seat),
        decider(c.RevokeSeat, seats.revoke_seat),
    ]
)
