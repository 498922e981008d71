"""Amendments, and returns to an abandoned line: the two ways in which the past comes to read differently."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from journal import Campaign, Entry
from journal.meta.events import EntryAmended, HeadMoved, Reopened, Retracted
from journal.rules.shared.events import ReasonGiven
from projections.logbook.differences import Change, between
from projections.logbook.positions import first_form
from projections.wording.lines import Line, Names
from projections.wording.narration import Namer, narrate

_MOST_CHANGES = 8


class Revision(NamedTuple):
    seq: int
    move: HeadMoved
    amended: EntryAmended | None

    @property
    def end(self) -> int:
        """The last of the entries that it made."""
        if self.amended:
            return self.seq + self.amended.kept + (not self.amended.dropped)
        return self.seq + self.move.notes


def head_move_in(entry: Entry) -> Revision | None:
    move = next((event for event in entry.events if isinstance(event, HeadMoved)), None)
    amended = next((event for event in entry.events if isinstance(event, EntryAmended)), None)
    if move is None:
        return None
    reasons = (event.reason for event in entry.events if isinstance(event, ReasonGiven))
    return Revision(entry.seq, structs.replace(move, reason=next(reasons, move.reason)), amended)


def is_revision(campaign: Campaign, move: HeadMoved, seq: int) -> bool:
    """A redo that only takes back an undo is none: the table has just seen both."""
    if move.how != "redo":
        return move.how == "amend" or move.restored > 0
    taken_back = head_move_in(campaign.entry(campaign.header(seq - 1).redo))
    return taken_back is not None and taken_back.move.how != "undo"


def revisions(campaign: Campaign, first: int, last: int) -> list[Entry]:
    """Those that were recorded from one entry to another."""
    moves = campaign.events("head.moved", live=False, after=first - 1, before=last + 1)
    return [
        campaign.entry(seq)
        for seq, move in moves
        if isinstance(move, HeadMoved) and is_revision(campaign, move, seq)
    ]


def revisions_of_sessions(
    campaign: Campaign, live: list[Entry], recorded: list[Entry]
) -> list[Entry]:
    """Those that were recorded in some sessions, and later amendments of their play."""
    first, last = recorded[0].seq, recorded[-1].seq
    found = revisions(campaign, first, max([last, *(entry.seq for entry in live)]))
    return [
        entry
        for entry in found
        if entry.seq <= last
        or (
            (move := head_move_in(entry))
            and move.amended
            and first <= first_form(campaign, move.amended.entry) <= last
        )
    ]


def changes_by(campaign: Campaign, revision: Revision) -> list[Change]:
    """Nothing, for a player who cannot follow the old line because some of it is taken back."""
    before = campaign.status(revision.move.left)
    return between(before, campaign.status(revision.end)) * (before.head == revision.move.left)


def changed_outcomes(campaign: Campaign, revision: Revision) -> Iterator[Line]:
    """Each later entry that an amendment kept, and that now tells something else."""
    if not revision.amended or revision.amended.only_words:
        return
    namer, first = Namer(campaign), revision.seq + 1 + (not revision.amended.dropped)
    for now in campaign.entries(live=False, within=range(first, revision.end + 1)):
        was, names = campaign.entry(now.header.amends), namer.at(now)
        if now.header.inserted or was.events == now.events or not was.events or was.retracted:
            continue
        names = Names(Names.at(campaign, was.seq) | names)  # a new name is no new outcome
        old, new = (narrate(campaign.system, entry, names) for entry in (was, now))
        for label, lines, others in (("was", old, new), ("is now", new, old)):
            differing = [line for line in lines if line not in others and line.tone != "sums"]
            if differing:
                text = " ".join(line.text for line in differing)
                secret = any(line.secret for line in differing)
                yield Line(f"Entry {was.seq} {label}: {text}", secret=secret, item=True)


def details(campaign: Campaign, entry: Entry) -> list[Line]:
    """What an amendment, a return or a retraction changed, as far as the viewer may see. Nothing for others."""
    revision = None if entry.header.is_play else head_move_in(entry)
    if revision is None and entry.header.is_aside:
        return list(_quoted(campaign, entry))
    if revision is None or not is_revision(campaign, revision.move, entry.seq):
        return []
    changes = changes_by(campaign, revision)
    public = changes_by(campaign.seen_by("table"), revision)
    lines = [Line(f"{change}.", "sums", secret=change not in public) for change in changes]
    if len(lines) > _MOST_CHANGES + 1:
        lines[_MOST_CHANGES:] = [Line(f"And {len(lines) - _MOST_CHANGES} more changes.", "sums")]
    return [*rewritten(campaign, revision), *lines]


def _quoted(campaign: Campaign, entry: Entry) -> Iterator[Line]:
    """What an entry takes back or brings back, for those who can read that. Of a page, the latest."""
    for kind, label in ((Retracted, "Taken back"), (Reopened, "Brought back")):
        named = [v for v in entry.events if isinstance(v, kind) and v.what != "wording"]
        seqs = [seq for event in named for seq in event.entries()]
        choose = max if all(event.page for event in named) else min
        if seqs and (told := in_a_line(campaign, campaign.entry(choose(seqs)))):
            yield Line(f"{label}: {told.text}", "sums", secret=told.secret)


def rewritten(campaign: Campaign, revision: Revision) -> Iterator[Line]:
    """What an amended entry said and says, and the later ones that were left out."""
    if not (amended := revision.amended):
        return
    if not amended.inserted:
        yield from _was_and_now(campaign, amended, revision.seq + 1)
    within = range(revision.seq + 1, revision.end + 1)
    for entry in campaign.entries(live=False, within=within) if amended.added else ():
        if entry.header.inserted and (told := in_a_line(campaign, entry)):
            yield Line(
                f"Put in before entry {entry.header.amends}: {told.text}", secret=told.secret
            )
    for seq, why in amended.left_out.items():
        if told := in_a_line(campaign, campaign.entry(seq)):
            yield Line(f"Entry {seq} is left out, as {why}: {told.text}", secret=told.secret)


def _was_and_now(campaign: Campaign, amended: EntryAmended, now: int) -> Iterator[Line]:
    versions = [("Was", amended.entry), *[("Now", now)] * (not amended.dropped)]
    said = {label: in_a_line(campaign, campaign.entry(seq)) for label, seq in versions}
    if (was := said["Was"]) and was == said.get("Now"):
        yield Line(
            f"Something is changed that this line does not show: {was.text}", secret=was.secret
        )
    else:
        yield from (Line(f"{label}: {v.text}", secret=v.secret) for label, v in said.items() if v)


def in_a_line(campaign: Campaign, entry: Entry) -> Line | None:
    """An entry's narration without its sums and lists, cut short if it is long."""
    lines = narrate(campaign.system, entry, Namer(campaign).at(entry))
    lines = [line for line in lines if line.tone != "sums" and not line.item]
    text = " ".join(" ".join(line.text.split()) for line in lines)
    secret = any(line.secret for line in lines)
    return Line(text if len(text) < 220 else f"{text[:200]} …", secret=secret) if text else None
