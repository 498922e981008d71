"""Whole-campaign work on a store: verify it, rebuild its caches, export it."""

from collections.abc import Iterator
from contextlib import suppress

from journal.audience import Viewer
from journal.audit.verification import Audit, Progress, Verification, chained
from journal.errors import Damaged
from journal.log import entries
from journal.log.codec import visible_parts
from journal.log.snapshots import FACTS_SLOT, FACTS_VERSION, States, unpack_facts, unpacked
from journal.log.stream import Ledger
from journal.meta.state import Facts

_BATCH = 500
_REBUILD = "the entries themselves are sound: `journal rebuild` throws the caches away"


def verify(ledger: Ledger, receipt: str | None, progress: Progress | None) -> Verification:
    engine, system = ledger.engine, ledger.codec.system
    audit = Audit(lambda: _rows(ledger), progress)
    guarded = engine.damage is None and engine.inspect()
    audit.check_entries(receipt, ledger.stored)
    unchecked = set(engine.snapshot_seqs(ledger.id)) - {FACTS_SLOT}
    for record, state in audit.replay():
        if (seq := record.header.seq) in unchecked:
            unchecked.remove(seq)
            kept = engine.snapshot(ledger.id, seq)
            if kept and kept.version != system.state_version:
                continue  # left by another release, and never used by this one
            if kept is None or kept.hash != record.hash:
                raise _bad_snapshot(seq, "is stale: it belongs to another entry")
            if (packed := unpacked(kept, system.state_version, bytes)) is None:
                raise _bad_snapshot(seq, "is corrupt")
            if packed != system.pack(state):
                raise _bad_snapshot(seq, "differs from a replay")
    # Another writer may have added entries, and their snapshots, since this began.
    length = engine.length(ledger.id)
    if strays := [seq for seq in unchecked if not ledger.stored < seq <= length]:
        if min(strays) > length:
            raise Damaged(
                f"Entries from {length + 1} on were cut off: there is a snapshot of entry "
                f"{max(strays)}, and the record ends at entry {length}.",
                entry=length + 1,
                hint="look for a later copy; `journal rebuild` accepts the record as it is",
            )
        raise _bad_snapshot(min(strays), "is stale: that is not an entry of play")
    _check_facts(ledger)
    unguarded = "The triggers that keep this store append-only have been removed."
    return audit.result(() if guarded else (unguarded,))


def _check_facts(ledger: Ledger) -> None:
    kept = ledger.engine.snapshot(ledger.id, FACTS_SLOT)
    cached = unpacked(kept, FACTS_VERSION, unpack_facts)
    if cached is None:
        return  # never used, and replaced the next time that the facts are needed
    replayed, seq = Facts(), ledger.last.aside
    tail: list[entries.Record] = []
    while seq:
        record = ledger.record(seq)
        if tail or (kept and record.hash == kept.hash):
            tail.append(record)
        seq = ledger.header(seq - 1).aside
    for record in reversed(tail):
        for event in ledger.codec.events(record):
            replayed.book(record.header, event)
    if tail and replayed != cached:
        raise _bad_snapshot(replayed.seq, "of seats and disputes differs from a replay")


def _bad_snapshot(seq: int, why: str) -> Damaged:
    return Damaged(f"The snapshot at entry {seq} {why}.", entry=seq, hint=_REBUILD)


def rebuild(ledger: Ledger, progress: Progress | None) -> int:
    audit = Audit(lambda: _rows(ledger), progress)
    audit.check_entries(total=ledger.stored)
    ledger.engine.drop_snapshots(ledger.id)
    ledger.engine.keep_snapshots(ledger.id, audit.snapshots())
    return len(audit.headers)


def export(ledger: Ledger, states: States, viewer: Viewer) -> Iterator[bytes]:
    opened: frozenset[tuple[int, int]] = frozenset()
    with suppress(Damaged):  # the damage is reported when the export reaches it
        opened = frozenset() if viewer.gm else states.facts().opened()
    for record in chained(_rows(ledger)):
        if not viewer.gm:
            shown = {0, *visible_parts(record, viewer, opened)}
            parts = (p if n in shown else entries.withhold(p) for n, p in enumerate(record.parts))
            record = entries.Record(record.header, record.hash, tuple(parts))
        yield record.row() + b"\n"
    ledger.engine.inspect()  # a damaged index can hide the latest rows, with no error


def _rows(ledger: Ledger) -> Iterator[bytes]:
    length, expected = ledger.stored, 1
    for first in range(1, length + 1, _BATCH):
        for seq, row in ledger.engine.rows(ledger.id, first, min(length, first + _BATCH - 1)):
            if seq != expected:
                break
            yield row
            expected += 1
        if expected <= min(length, first + _BATCH - 1):
            raise Damaged(f"Entry {expected} is missing.", entry=expected)
    if ledger.engine.damage:
        raise Damaged(
            f"{ledger.engine.damage} Entries 1 to {length} are good; from entry {length + 1} on, "
            "any that there were are lost.",
            entry=length + 1,
            hint="save the good ones with `journal export -o FILE`, and `journal import` that "
            "into a new journal",
        )
