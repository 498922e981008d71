"""An export as a store that can only be read. It is held in memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, NoReturn

from journal.audience import GM, Viewer
from journal.backends.backend import MARK_BYTES, Backend, Position, Snapshot
from journal.errors import Damaged, StorageError
from journal.export_file import rows_of
from journal.log import chain, entries
from journal.log.codec import creation_of


class ExportBackend(Backend):
    is_export = True

    def __init__(self, location: str) -> None:
        self.label = location
        self._rows = list(rows_of(location))
        self._snapshots: dict[int, Snapshot] = {}
        self._id = creation_of(entries.read(self._rows[0], 1, chain.START, abridged=True)).id
        self.reader = self._whose()

    def _whose(self) -> Viewer:
        """The player of the characters who have private parts in it, and lack none."""
        shown, lacking, is_whole, previous = dict[str, None](), set[str](), True, chain.START
        with suppress(Damaged):  # it is reported when it is read
            for seq, row in enumerate(self._rows, 1):
                record = entries.read(row, seq, previous, abridged=True)
                previous, audiences = record.hash, record.header.audiences
                for part, audience in zip(record.parts[1:], audiences, strict=True):
                    characters = audience if isinstance(audience, tuple) else ()
                    if entries.is_withheld(part):
                        is_whole = False
                        lacking.update(characters)
                    else:
                        shown.update(dict.fromkeys(characters))
        return GM if is_whole else Viewer(characters=tuple(w for w in shown if w not in lacking))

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
