"""An export as a store that can only be read. It is held in memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, NoReturn

from journal.audience import GM, Audience, Viewer, narrowest
from journal.backends.backend import MARK_BYTES, Backend, Position, Snapshot
from journal.errors import MISFITS, Damaged, StorageError
from journal.export_file import rows_of
from journal.log import chain, entries
from journal.log.codec import Codec, codec_for, creation_of
from journal.meta.events import Part
from journal.meta.state import MetaState


class ExportBackend(Backend):
    is_export = True

    def __init__(self, location: str) -> None:
        self.label = location
        self._rows = list(rows_of(location))
        self._snapshots: dict[int, Snapshot] = {}
        created = creation_of(entries.read(self._rows[0], 1, chain.START, abridged=True))
        self._id, self.reader = created.id, self._whose(codec_for(created.system))

    def _whose(self, codec: Codec) -> Viewer:
        """The player of the characters who have private parts in it, and lack none."""
        meta, previous = MetaState(), chain.START
        parts: dict[Part, tuple[Audience, bool]] = {}  # each with whether it is withheld
        with suppress(Damaged, *MISFITS):  # it is reported when it is read
            for seq, row in enumerate(self._rows, 1):
                record = entries.read(row, seq, previous, abridged=True)
                previous = record.hash
                for index, audience in enumerate(record.header.audiences, 1):
                    parts[seq, index] = (audience, entries.is_withheld(record.parts[index]))
                for event in codec.events(record) if record.header.is_aside else ():
                    meta.apply(record.header, event)
        if not any(is_withheld for _, is_withheld in parts.values()):
            return GM
        closed, shown, lacking = meta.gate().closed, dict[str, None](), set[str]()
        for part, (audience, is_withheld) in parts.items():
            now = narrowest([audience, closed[part].author]) if part in closed else audience
            characters = dict.fromkeys(now if isinstance(now, tuple) else ())
            (lacking if is_withheld else shown).update(characters)
        return Viewer(characters=tuple(who for who in shown if who not in lacking))

    def streams(self) -> list[str]:
        return [self._id]

    def rows(self, stream: str, first: int, last: int) -> list[tuple[int, bytes]]:
        return list(enumerate(self._rows[first - 1 : last], first))

    def length(self, stream: str) -> int:
        return len(self._rows) if stream == self._id else 0

    def end(self, stream: str) -> Position:
        return Position(len(self._rows), self._rows[-1][:MARK_BYTES])

    def snapshot(self, stream: str, seq: int) -> Snapshot | None:
        return self._snapshots.get(seq)

    def snapshot_seqs(self, stream: str) -> list[int]:
        return sorted(self._snapshots)

    def keep_snapshots(self, stream: str, snapshots: Sequence[Snapshot]) -> None:
        self._snapshots.update((snapshot.seq, snapshot) for snapshot in snapshots)

    def inspect(self) -> bool:
        return True

    def close(self) -> None:
        self._snapshots.clear()

    def _explain_errors(self) -> AbstractContextManager[None]:
        return nullcontext()

    def changes(self, stopped: Callable[[], bool]) -> Iterator[None]:
        self._refuse()

    def _refuse(self, *given: Any, **more: Any) -> NoReturn:
        raise StorageError(
            f"{self.label} is an export, which can only be read.",
            hint="`journal import FILE` makes a journal of the GM's export, to play on",
        )

    append = backup = _query = _write = _open = _was_created = _refuse
    _create_with = _insert_beside = _insert_after = _refuse
