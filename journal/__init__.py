"""An event-sourced session journal for tabletop role-playing games.

The names in `__all__` are the public API, described in docs/library.md. Every submodule is
private: what is in them may change in any release.
"""

from journal.audience import Viewer
from journal.audit.exports import verify_file
from journal.audit.verification import Verification
from journal.campaign import Campaign
from journal.errors import (
    Conflict,
    Damaged,
    Forbidden,
    JournalError,
    NotFound,
    Refused,
    Remedy,
    StorageError,
    Unusable,
)
from journal.log.entries import Entry
from journal.messages import Command, Event
from journal.rules.shared.status import Status
from journal.store import Store
from journal.systems import SYSTEMS

__all__ = [
    "SYSTEMS",
    "Campaign",
    "Command",
    "Conflict",
    "Damaged",
    "Entry",
    "Event",
    "Forbidden",
    "JournalError",
    "NotFound",
    "Refused",
    "Remedy",
    "Status",
    "StorageError",
    "Store",
    "Unusable",
    "Verification",
    "Viewer",
    "verify_file",
]
