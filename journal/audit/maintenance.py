"""Whole-campaign work on a store: verify it, rebuild its caches, export it."""

from collections.abc import Iterator
from contextlib import suppress

from journal.audience import Viewer
from journal.audit.verification import Progress, Verification, Verifier, chained
from journal.errors import Damaged
from journal.log import entries
from journal.log.entries import Record
from journal.log.gate import AS_WRITTEN, Gate
from journal.log.packing import unpacked
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.meta.dealing import openings
from journal.meta.state import MetaState

_NEWS = 5
_BATCH = 500
_REBUILD = "the entries themselves are sound: `journal rebuild` throws the caches away"


def verify(stream: Stream, receipt: str | None, progress: Progress | None) -> Verification:
    backend, system = stream.backend, stream.codec.system
    verifier = Verifier(lambda: _rows(stream), progress)
    guarded = backend.damage is None and backend.inspect()
    verifier.check_entries(receipt, stream.stored)
    of_asides = StateCache(stream).of_asides
    unchecked = {seq for seq in backend.snapshot_seqs(stream.id) if seq > 0}
    for record, state in verifier.replay():
        if (seq := record.header.seq) in unchecked:
            unchecked.remove(seq)
            kept = backend.snapshot(stream.id, seq)
            if kept and kept.version != system.state_version:
                continue  # left by another release, and never used by this one
            if kept is None or kept.hash != record.hash:
                raise _bad_snapshot(seq, "is stale: it belongs to another entry")
            if (packed := unpacked(kept, system.state_version, bytes)) is None:
                raise _bad_snapshot(seq, "is corrupt")
            if packed != system.pack(state):
                raise _bad_snapshot(seq, "differs from a replay")
    # Another writer may have added entries, and their snapshots, since this began.
    length = backend.length(stream.id)
    if strays := [seq for seq in unchecked if not stream.stored < seq <= length]:
        if min(strays) > length:
            raise Damaged(
                f"Entries from {length + 1} on were cut off: there is a snapshot of entry "
                f"{max(strays)}, and the record ends at entry {length}.",
                entry=length + 1,
                hint="look for a later copy; `journal rebuild` accepts the record as it is",
            )
        raise _bad_snapshot(min(strays), "is stale: that is not an entry of play")
    for cache in of_asides:
        if wrong := cache.wrong_snapshot():
            raise _bad_snapshot(wrong, "of what stands outside play differs from a replay")
    unguarded = "The triggers that keep this store append-only have been removed."
    return verifier.result(() if guarded else (unguarded,))


def _bad_snapshot(seq: int, why: str) -> Damaged:
    return Damaged(f"The snapshot at entry {seq} {why}.", entry=seq, hint=_REBUILD)


def rebuild(stream: Stream, progress: Progress | None) -> int:
    verifier = Verifier(lambda: _rows(stream), progress)
    verifier.check_entries(total=stream.stored)
    stream.backend.drop_snapshots(stream.id)
    stream.backend.keep_snapshots(stream.id, verifier.snapshots())
    return len(verifier.headers)


def gate_of_exports(stream: Stream, states: StateCache, within: range) -> Gate:
    """An export also has the shuffles of each opened secret, which the log leaves out."""
    more = [each.parts for each in openings(stream, states.meta_state(), within)]
    gate = states.gate()
    return Gate(gate.opened.union(*more), gate.retractions) if more else gate


def export(stream: Stream, states: StateCache, viewer: Viewer) -> Iterator[bytes]:
    yield from _as_rows(stream, states, viewer, chained(_rows(stream)), range(1, len(stream) + 1))
    stream.backend.inspect()  # a damaged index can hide the latest rows, with no error


def export_some(
    stream: Stream, states: StateCache, viewer: Viewer, within: range
) -> Iterator[bytes]:
    """Each is checked against the hash of the row before it."""
    within = range(max(1, within.start), min(within.stop, len(stream) + 1))
    is_news = within.start > len(stream) - _NEWS  # every seat asks for the same few
    records = map(stream.record, within) if is_news else stream.scan(within.start, within.stop - 1)
    return _as_rows(stream, states, viewer, records, within)


def _as_rows(
    stream: Stream, states: StateCache, viewer: Viewer, records: Iterator[Record], within: range
) -> Iterator[bytes]:
    gate = AS_WRITTEN
    if within and not viewer.gm:
        try:
            gate = gate_of_exports(stream, states, within)
        except Damaged:  # it is reported when the export reaches it
            gate = _gate_before_damage(stream)
    for record in records:
        if not viewer.gm:
            shown = {0, *gate.visible(record.header, viewer)}
            parts = (p if n in shown else entries.withhold(p) for n, p in enumerate(record.parts))
            record = Record(record.header, record.hash, tuple(parts))
        yield record.row() + b"\n"


def _gate_before_damage(stream: Stream) -> Gate:
    """What the good entries retract must stay out of an export of them."""
    meta = MetaState()
    with suppress(Damaged):
        for record in chained(_rows(stream)):
            for event in stream.codec.events(record) if record.header.is_aside else ():
                meta.apply(record.header, event)
    return meta.gate()


def _rows(stream: Stream) -> Iterator[bytes]:
    length, expected = stream.stored, 1
    for first in range(1, length + 1, _BATCH):
        for seq, row in stream.backend.rows(stream.id, first, min(length, first + _BATCH - 1)):
            if seq != expected:
                break
            yield row
            expected += 1
        if expected <= min(length, first + _BATCH - 1):
            raise Damaged(f"Entry {expected} is missing.", entry=expected)
    if stream.backend.damage:
        raise Damaged(
            f"{stream.backend.damage} Entries 1 to {length} are good; from entry {length + 1} on, "
            "any that there were are lost.",
            entry=length + 1,
            hint="save the good ones with `journal export -o FILE`, and `journal import` that "
            "into a new journal",
        )
