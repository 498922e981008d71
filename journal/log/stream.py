"""One campaign's entries: read with their hashes checked, and appended all or none."""

from collections.abc import Iterator

from journal.backends.backend import MARK_BYTES, Backend, Position
from journal.errors import Damaged, StorageError
from journal.log import chain, entries
from journal.log.codec import Codec
from journal.log.entries import Header, Record

_AT_A_TIME = 512  # the most rows that a walk fetches
_KEPT_AT_REST = 128
_CACHED = 640
_MOST_PASSED = 5000


class Stream:
    """A campaign's entries in a backend, with a cache of the recent ones.

    Pending entries read like stored ones, so a script or an amendment sees its own work.
    """

    def __init__(self, backend: Backend, campaign_id: str, codec: Codec) -> None:
        self.backend = backend
        self.id = campaign_id
        self.codec = codec
        self.stored = 0
        self.pending: list[Record] = []
        self.others: int | None = None  # for a new campaign: see `Backend.append`
        self.replacements = 0  # how often the record was found to be another than the one read
        self._mark = b""  # of entry `stored`
        self._cache: dict[int, Record] = {}
        self._passed: dict[int, tuple[Record, int]] = {}  # asides that a long walk came by

    def __len__(self) -> int:
        return self.stored + len(self.pending)

    @property
    def last(self) -> Header:
        return (self.pending[-1] if self.pending else self.record(self.stored)).header

    @property
    def head(self) -> Header:
        return self.header(self.last.head)

    def refresh(self) -> None:
        """Learn of entries that others have added, or that the store was put back."""
        known, end = Position(self.stored, self._mark), self.backend.end(self.id)
        if end == known:
            return
        if not end.number:
            raise StorageError(
                f"This campaign is no longer in {self.backend.label}.",
                hint="if the store was put back to an older copy, restore a later one",
            )
        if known.number and not (end.number > known.number and self.backend.holds(self.id, known)):
            self._cache.clear()
            self._passed.clear()
            self.replacements += 1
        self._trim()
        self.stored, self._mark = end

    def record(self, seq: int) -> Record:
        if seq > self.stored:
            return self.pending[seq - self.stored - 1]
        return self._cache.get(seq) or self._fetch(seq, seq)

    def aside(self, seq: int) -> tuple[Record, int]:
        """An aside, and the number of the one before it."""
        if passed := self._passed.pop(seq, None):
            return passed
        if seq <= self.stored and seq not in self._cache:
            self._fetch(seq - 1, seq)
        return self.record(seq), self.header(seq - 1).aside

    def header(self, seq: int) -> Header:
        return self.record(seq).header

    def line(self, seq: int, after: int = 0) -> Iterator[Record]:
        """An entry of play and its ancestors, latest first, that come after entry `after`."""
        reach = 8
        while seq > after:
            record = self.record(seq) if seq > self.stored else self._cache.get(seq)
            if record is None:
                record = self._fetch(max(after + 1, seq - reach), seq)
                if reach == _AT_A_TIME:
                    self._note_asides(max(after + 1, seq - reach), seq)
                reach = min(_AT_A_TIME, reach * 4)
            yield record
            seq = record.header.parent

    def scan(self, first: int, last: int, holding: bytes | None = None) -> Iterator[Record]:
        """Entries in order; with `holding`, only those whose row has these bytes in it."""
        stored = min(last, self.stored)
        for start in range(first, stored + 1, _AT_A_TIME):
            end = min(stored, start + _AT_A_TIME - 1)
            if holding is None:
                yield from self._read(start, end)
            else:
                rows = self.backend.rows(self.id, start, end)
                yield from [self.record(seq) for seq, row in rows if holding in row]
        for record in self.pending[max(0, first - self.stored - 1) : max(0, last - self.stored)]:
            if holding is None or holding in record.row():
                yield record

    def rows(self, first: int, last: int) -> list[bytes]:
        """Stored rows, which may not have been checked."""
        if all(seq in self._cache for seq in range(first, last + 1)):
            return [self._cache[seq].row() for seq in range(first, last + 1)]
        return [row for _, row in self.backend.rows(self.id, first, last)]

    def commit(self) -> None:
        """Store the pending entries, or raise `LostRace` if the record has changed meanwhile."""
        if not self.pending:
            return
        rows = [record.row() for record in self.pending]
        if self.stored and self.pending[-1].header.aside > self.stored:
            # A new seat may take the number of a lost one, and a token of 1.0 knows only that.
            self.backend.drop_stray_tokens(self.id)
        self.backend.append(self.id, self.stored + 1, rows, self.others, self._mark)
        self._trim()
        self._remember(self.pending[-_KEPT_AT_REST:])
        self.stored, self._mark, self.pending = len(self), rows[-1][:MARK_BYTES], []

    def _trim(self) -> None:
        """A walk needs a large cache, but a server has hundreds of campaigns that only grow."""
        if len(self._cache) > _KEPT_AT_REST:
            self._cache.clear()

    def _note_asides(self, first: int, last: int) -> None:
        """Keep the asides among these rows, because a replay needs them next."""
        seq = self._cache[last].header.aside
        while first < seq <= last and len(self._passed) < _MOST_PASSED:
            before = self._cache[seq - 1].header.aside
            self._passed[seq], seq = (self._cache[seq], before), before

    def _fetch(self, first: int, last: int) -> Record:
        records = self._read(first, last)
        self._remember(records)
        return records[-1]

    def _remember(self, records: list[Record]) -> None:
        if len(self._cache) > _CACHED:
            self._cache.clear()
        self._cache.update(enumerate(records, records[0].header.seq))

    def _read(self, first: int, last: int) -> list[Record]:
        start = max(1, first - 1)
        rows = self.backend.rows(self.id, start, last)
        if len(rows) != last - start + 1:
            gone = min(set(range(start, last + 1)) - {seq for seq, _ in rows}, default=start)
            raise Damaged(f"Entry {gone} is missing.", entry=gone)
        previous = entries.stored_hash(rows.pop(0)[1], start) if first > 1 else chain.START
        records, abridged = [], not self.backend.reader.gm
        for seq, row in rows:
            records.append(record := entries.read(row, seq, previous, abridged=abridged))
            previous = record.hash
        return records
