"""The log: entries with their actors, commands and narration, as one viewer may see them."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec import Struct

from journal import Campaign, Command, Entry, Event, Unusable
from journal.ids import ids_in
from journal.text import pick
from projections.logbook.positions import first_form
from projections.logbook.revisions import (
    changes_by,
    details,
    head_move_in,
    revisions,
    revisions_of_sessions,
)
from projections.wording.lines import Line, Names
from projections.wording.narration import Namer, actor_name, narrate

UNSEEN = Line("The GM does something unseen.", "sums")
_TAKEN_BACK = Line(
    "This is taken back: only the GM and its author can read it.", "sums", secret=True
)
_LONGEST_RUN = 500


class LogEntry(Struct, frozen=True, kw_only=True):
    """An entry with its narration: an item of `log --json`."""

    seq: int
    at: str
    by: str
    seat: str | None
    live: bool
    session: int
    parent: int | None
    head: int
    amends: int | None
    automatic: bool  # the journal gave this step
    hash: str
    command: Command | None
    events: tuple[Event, ...]
    names: dict[str, str]  # of the ids in its events
    lines: list[Line]
    details: list[Line]  # what an amendment, a return to an abandoned line or a retraction changed
    retracted: bool


def log(
    campaign: Campaign,
    *,
    all: bool = False,
    round: int | None = None,
    scene: str | None = None,
    session: int | None = None,
    character: str | None = None,
    last: int | None = None,
) -> list[LogEntry]:
    """The live line with its amendments and returns, oldest first; with `all`, every entry."""
    if scene is not None and round is None:
        raise Unusable("--scene says where to look for a round.", hint="add --round R")
    within = None if round is None else campaign.round_range(round, scene)
    backwards = last is not None
    found: Iterable[Entry]
    if session is None:
        found = campaign.entries(live=not all, within=within, newest_first=backwards)
    else:
        found = campaign.session_entries(session, live=not all)[:: -1 if backwards else 1]
        found = (entry for entry in found if within is None or entry.seq in within)
    if not all:
        found = filter(is_in_the_log, found)
    who = None
    if character is not None:
        roster = campaign.roster()
        who = pick(
            character, ((member.name, member.id) for member in roster), "character", roster=()
        )
        found = (entry for entry in found if concerns(entry, who))
    chosen = list(islice(found, last))[:: -1 if backwards else 1]
    if all:
        return list(described(campaign, chosen))
    if chosen:
        chosen = _with_revisions(campaign, chosen, within, session, who)[-(last or 0) :]
    return list(described(campaign, chosen, live=True))


def is_in_the_log(entry: Entry) -> bool:
    """Another player's secret move leaves no trace there, but the GM's does."""
    return bool(entry.events) or entry.header.by.gm


def folded(entries: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """With one line for a run of what the GM did unseen."""
    for is_unseen, run in groupby(entries, lambda entry: entry.lines == [UNSEEN]):
        found = list(run)
        yield from [min(found, key=lambda entry: entry.seq)] if is_unseen else found


def latest(campaign: Campaign, rows: int) -> int:
    """How many of the log's latest entries fold into so many rows."""
    found = islice(filter(is_in_the_log, campaign.entries(newest_first=True)), rows + _LONGEST_RUN)
    count = 0
    for is_seen, run in groupby(found, lambda entry: bool(entry.events)):
        size = sum(1 for _ in islice(run, rows if is_seen else None))
        count, rows = count + size, rows - (size if is_seen else 1)
        if rows <= 0:
            break
    return count


def concerns(entry: Entry, who: str) -> bool:
    return who in entry.header.by.characters or who in ids_in(entry.events)


def _with_revisions(
    campaign: Campaign,
    live: list[Entry],
    within: range | None,
    session: int | None,
    who: str | None,
) -> list[Entry]:
    """The amendments and returns that bear on these entries, each in its place among them."""
    first = min(entry.seq for entry in live)
    if within is not None:
        found = revisions(campaign, within.start - 1, within.stop - 1)
    elif session is not None:
        found = revisions_of_sessions(campaign, live, campaign.session_entries(session, live=False))
    else:
        found = revisions(campaign, first - 1, len(campaign))
    shown = {entry.seq for entry in live}
    found = [
        entry
        for entry in found
        if entry.seq not in shown and (who is None or _revises(campaign, entry, who))
    ]
    if session is None:
        return sorted([*live, *found], key=lambda entry: entry.seq)

    def place(entry: Entry) -> float:
        revision = head_move_in(entry)
        if revision and revision.amended:
            return first_form(campaign, revision.amended.entry) - 0.5
        return first_form(campaign, entry.seq)

    return list(heapq.merge(live, sorted(found, key=place), key=place))


def _revises(campaign: Campaign, entry: Entry, who: str) -> bool:
    revision = head_move_in(entry)
    assert revision is not None
    if revision.amended and concerns(campaign.entry(revision.amended.entry), who):
        return True
    name = Names.at(campaign, revision.end)[who]
    return any(change.subject == name for change in changes_by(campaign, revision))


def described(
    campaign: Campaign, entries: list[Entry], *, live: bool | None = None
) -> Iterator[LogEntry]:
    """Log entries for entries in order. `live` saves finding out, where it is known of all."""
    namer = Namer(campaign)
    alive = set() if live is not None else _live_among(campaign, entries)
    for entry in entries:
        header, names = entry.header, namer.at(entry)
        yield LogEntry(
            seq=header.seq,
            at=header.at,
            by=actor_name(header.by, names),
            seat=header.by.seat,
            live=(bool(live) and (header.is_play or header.is_aside)) or header.seq in alive,
            session=header.session,
            parent=header.parent or None,
            head=header.head,
            amends=header.amends or None,
            automatic=header.automatic,
            hash=entry.hash,
            command=entry.command,
            events=entry.events,
            names={who: names[who] for who in ids_in(entry.events) if who in names},
            lines=lines_in_the_log(campaign.system, entry, names),
            details=details(campaign, entry),
            retracted=entry.retracted,
        )


def lines_in_the_log(system: str, entry: Entry, names: Names) -> list[Line]:
    if not entry.events:
        return [UNSEEN] * entry.header.by.gm
    return narrate(system, entry, names) + [_TAKEN_BACK] * entry.retracted


def log_entry(campaign: Campaign, entry: Entry) -> LogEntry:
    return next(described(campaign, [entry]))


def _live_among(campaign: Campaign, entries: list[Entry]) -> set[int]:
    if len(entries) <= 1:
        return {entry.seq for entry in entries if campaign.is_live(entry.seq)}
    numbers = [entry.seq for entry in entries]
    within = range(min(numbers), max(numbers) + 1)
    return {entry.seq for entry in campaign.entries(within=within, newest_first=True)}
