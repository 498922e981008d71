"""What a command about the record is decided from."""

from typing import NamedTuple

from journal.audience import Viewer
from journal.log.snapshots import States
from journal.log.stream import Ledger


class Table(NamedTuple):
    ledger: Ledger
    states: States
    giver: Viewer
