"""One entry in full: who gave what, the arithmetic, the rules, and what became of it."""

from collections.abc import Iterator

from msgspec import structs

from journal import Campaign, Entry
from journal.meta.events import (
    EntryAmended,
    NoteReworded,
    NoteShared,
    Reopened,
    Retracted,
    Reworded,
)
from journal.rules.shared.events import EntryCorrected, NoteAdded
from projections.logbook.contents import set_aside_by
from projections.logbook.differences import Change, diff
from projections.logbook.entries import LogEntry, log_entry
from projections.logbook.positions import first_form
from projections.logbook.revisions import (
    changed_outcomes,
    changes_by,
    details,
    head_move_in,
    rewritten,
)
from projections.systems import projections_of
from projections.wording.lines import Line
from projections.wording.narration import Namer, lines_of
from projections.wording.spelling import spell_command


class Explanation(LogEntry, frozen=True, kw_only=True):
    typed: str | None  # the command, as it would be typed
    rules: dict[str, str]
    changes: list[Change]
    later: list[str]  # what has been said or done about it since


def explain(campaign: Campaign, seq: int) -> Explanation:
    entry, rulebook = campaign.entry(seq), projections_of(campaign.system).rulebook
    cited = (line.rule for line, _ in lines_of(campaign.system, entry, Namer(campaign).at(entry)))
    logged = log_entry(campaign, entry)
    return Explanation(
        **structs.asdict(structs.replace(logged, details=_rewritten(campaign, entry))),
        typed=spell_command(campaign.system, entry.command) if entry.command else None,
        rules={rule: rulebook[rule] for rule in cited if rule in rulebook and rule},
        changes=_changes(campaign, entry),
        later=list(dict.fromkeys(_later(campaign, logged))),
    )


def _rewritten(campaign: Campaign, entry: Entry) -> list[Line]:
    """Without the changes, which an explanation lists in full by themselves."""
    revision = head_move_in(entry)
    if revision is None:
        return details(campaign, entry)
    return [*rewritten(campaign, revision), *changed_outcomes(campaign, revision)]


def _changes(campaign: Campaign, entry: Entry) -> list[Change]:
    """An amendment's are those of the whole of it, and not of the rewind that it starts with."""
    if revision := head_move_in(entry):
        return changes_by(campaign, revision)
    return diff(campaign, entry.seq - 1, entry.seq) if entry.seq > 1 else []


def _later(campaign: Campaign, logged: LogEntry) -> Iterator[str]:
    seq = logged.seq
    if campaign.header(seq).inserted:
        yield f"An amendment put it in before entry {logged.amends}."
    elif logged.amends:
        yield f"It stands for entry {logged.amends}, after an amendment or a rewind."
    elif logged.automatic:
        yield "The journal gave this step by itself."
    first = first_form(campaign, seq)
    if logged.parent and not logged.live and (now := campaign.stand_in(seq)):
        yield f"Entry {now} stands for it now."
    if logged.parent and not logged.live and (found := set_aside_by(campaign, seq)):
        number, move = found
        reason = f": {move.reason}" if move.reason else ""
        yield f"It was set aside by the {move.how} at entry {number}{reason}"
    for number, event in campaign.events("entry.amended", live=False, after=seq):
        if isinstance(event, EntryAmended) and event.entry == seq and event.inserted:
            yield f"The amendment at entry {number} put a move in before it."
        elif isinstance(event, EntryAmended) and event.entry == seq:
            yield f"It was {'dropped' if event.dropped else 'amended'} at entry {number}."
        elif isinstance(event, EntryAmended) and seq in event.left_out:
            yield f"The amendment at entry {number} left it out, as {event.left_out[seq]}."
    for number, event in campaign.events("entry.corrected", after=first):
        if isinstance(event, EntryCorrected) and first_form(campaign, event.entry) == first:
            told = log_entry(campaign, campaign.entry(number)).lines
            yield f"Entry {number} corrects it. {told[0].text}"
    for number, event in campaign.events("words.retracted", live=False, after=seq):
        if isinstance(event, Retracted) and seq in event.entries():
            what = "Its old wording" if event.what == "wording" else "It"
            yield f"{what} was taken back at entry {number}."
    for number, event in campaign.events("words.reopened", live=False, after=seq):
        if isinstance(event, Reopened) and seq in event.entries():
            yield f"It was brought back at entry {number}."
    yield from _wordings(campaign, campaign.entry(seq), first)
    for dispute in campaign.disputes():
        if first_form(campaign, dispute.entry) == first:
            outcome = f"Ruling: {dispute.ruling}" if dispute.ruling else "It is still open."
            yield f"Dispute {dispute.id} is about it ({dispute.text}). {outcome}"


def _wordings(campaign: Campaign, entry: Entry, first: int) -> Iterator[str]:
    """Each rewording of an entry. Of a note or handout, also its first words and its sharing."""
    note = entry.events[0] if entry.events else None
    if isinstance(note, NoteReworded | Reworded):
        yield f"Its new words: {note.text}"
    if any(event.wordings() for event in entry.events):
        for number, event in campaign.events("words.reworded", after=first):
            if isinstance(event, Reworded) and event.first == first:
                yield f"Entry {number} rewords it: {event.text}"
    if not isinstance(note, NoteAdded | NoteShared):
        return
    if entry.reworded not in (None, note.text):
        yield f"It first read: {note.text}"
    for number, event in campaign.events("note.reworded", after=first):
        if isinstance(event, NoteReworded) and first in (event.first, event.handout):
            yield f"Entry {number} rewords it: {event.text}"
    for number, event in campaign.events("note.shared", after=first):
        if isinstance(event, NoteShared) and event.first == first:
            yield f"It was shared with everyone at entry {number}."
