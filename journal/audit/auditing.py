"""Starting an audit: which entries, of which kind, and against which receipts."""

from collections.abc import Sequence

from journal.audience import Viewer
from journal.audit.auditor import Auditor
from journal.audit.full import FullAudit
from journal.audit.outcome import Outcome
from journal.audit.past import PastStates, PastStream
from journal.audit.players import PlayersAudit
from journal.audit.verification import Progress
from journal.errors import Damaged
from journal.log import chain, lookup
from journal.log.snapshots import StateCache
from journal.log.stream import Stream


def audit(
    stream: Stream,
    states: StateCache,
    viewer: Viewer,
    receipts: Sequence[str],
    session: int | None,
    progress: Progress | None,
) -> Outcome:
    kept = sorted(set(map(chain.read_receipt, receipts)))
    outcome = Outcome(viewer.gm and stream.backend.reader.gm, 1, len(stream))
    try:
        within = range(1, len(stream) + 1)
        if session is not None:
            within = lookup.existing_session(stream, session, session)
        outcome.first, outcome.last = within.start, within.stop - 1
        auditor = _auditor(stream, states, viewer, within, outcome)
        auditor.run(progress)
        outcome.unchecked += auditor.gaps()
    except Damaged as error:  # in what the audit starts from
        outcome.find(error.entry or 1, error.message)
        outcome.last, outcome.stopped = outcome.first - 1, True
    for seq, entry_hash in kept:
        _check_receipt(stream, seq, entry_hash, outcome)
    outcome.findings.sort(key=lambda finding: finding.entry)
    return outcome


def _auditor(
    stream: Stream, states: StateCache, viewer: Viewer, within: range, outcome: Outcome
) -> Auditor:
    if not outcome.whole:
        return PlayersAudit(stream, states, viewer, within, outcome)
    past = PastStream(stream, stream.codec, within)
    return FullAudit(past, PastStates(past, states), outcome)


def _check_receipt(stream: Stream, seq: int, entry_hash: str, outcome: Outcome) -> None:
    if seq > len(stream):
        text = f"A receipt is for entry {seq:,}, and the record ends here: the rest was cut off."
        outcome.find(len(stream), text)
        return
    try:
        found = stream.record(seq).hash
    except Damaged as error:
        outcome.find(error.entry or seq, error.message)
        return
    if found == entry_hash:
        outcome.receipts.append(seq)
        return
    since = f"after entry {outcome.receipts[-1]:,}" if outcome.receipts else "before it"
    text = f"The receipt for this entry does not match: it, or one {since}, was rewritten."
    outcome.find(seq, f"{text} Or else the receipt is of another campaign.")
