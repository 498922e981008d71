"""What a command about the record is decided from."""

from typing import NamedTuple

from journal.audience import Viewer
from journal.log.snapshots import StateCache
from journal.log.stream import Stream


class MetaContext(NamedTuple):
    """The record, its states, and who gives the command."""

    stream: Stream
    states: StateCache
    actor: Viewer
