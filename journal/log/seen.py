"""Reading entries of which only a player's parts may be used."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from journal.log.codec import Codec
from journal.log.entries import Emitted, Record, is_withheld
from journal.messages import Event

Shown = Callable[[Record, int], bool]  # by a part's index


class SeenCodec(Codec):
    """Its states have gaps. A withheld part is never shown, whatever `shown` says."""

    def __init__(self, whole: Codec, shown: Shown = lambda record, index: True) -> None:
        vars(self).update(vars(whole))
        self._shown, self.player_audit = shown, whole.system.player_audit()
        self.system = copy.copy(whole.system)
        self.system.new_state = self.player_audit.state
        self.system.unpack = msgspec.msgpack.Decoder(self.player_audit.state).decode

    def has(self, record: Record, index: int) -> bool:
        return not is_withheld(record.parts[index]) and self._shown(record, index)

    def run(self, record: Record, index: int) -> tuple[Event, ...]:
        if not self.has(record, index):
            raise LookupError(index)
        return super().run(record, index)

    def apply(self, record: Record, state: Any) -> None:
        events = list(self.events(record))
        for n, event in enumerate(events, 1):
            self.player_audit.evolve(state, event, events[n:])

    def events(self, record: Record) -> Iterator[Event]:
        return (event for _, event in self.emitted(record))

    def emitted(self, record: Record) -> list[Emitted]:
        return [
            (audience, event)
            for index, audience in enumerate(record.header.audiences[1:], start=2)
            if self.has(record, index)
            for event in self.run(record, index)
        ]
