"""What someone who takes words back needs to know: who has seen them, and what is left."""

from collections.abc import Iterator

from journal import Campaign, Entry
from journal.audience import EVERYONE, GM_ONLY
from journal.meta.events import PartsEvent, Retracted
from journal.rules.shared.events import NoteAdded
from journal.text import listed
from projections.logbook.positions import first_form
from projections.logbook.revisions import head_move_in
from projections.wording.lines import Line, Names


def retraction_report(campaign: Campaign, entry: Entry) -> list[Line]:
    events = [event for event in entry.events if isinstance(event, PartsEvent)]
    retractions = [event for event in events if isinstance(event, Retracted)]
    return [
        *dict.fromkeys(_pages(campaign, events)),
        *_who_has_seen(campaign, retractions),
        *_still_readable(campaign, entry),
    ]


def _pages(campaign: Campaign, events: list[PartsEvent]) -> Iterator[Line]:
    for side in dict.fromkeys(event.page for event in events if event.page):
        notebook = campaign.notebook()
        page, version = notebook.by_version.get(side), notebook.latest.get(side)
        if page and version and version.has_text:
            is_public = version.side == "public"
            whose = "The page" if is_public else "The GM's text on"
            text = f"{whose} “{page.title}” now reads as at entry {version.entry}."
            yield Line(text, secret=not is_public)
        else:
            yield Line("No text is left in its place. The history of the page can restore one.")


def _who_has_seen(campaign: Campaign, retractions: list[Retracted]) -> Iterator[Line]:
    readers, is_everyone = dict[str, None](), False
    for event in retractions:
        for seq, index in event.parts:
            audience = campaign.header(seq).audiences[index - 1]
            is_everyone |= audience == EVERYONE
            if audience not in (EVERYONE, GM_ONLY):
                readers |= dict.fromkeys(who for who in audience if who not in event.author)
    if not (is_everyone or readers):
        return
    seats = [
        seat.name
        for seat in campaign.seats()
        if not seat.gm and seat.name != campaign.viewer.seat
        if is_everyone or not readers.keys().isdisjoint(seat.plays)
    ]
    names = Names.at(campaign)
    if is_everyone:
        who = f"Everyone at the table{f' ({listed(seats, most=8)})' if seats else ''}"
    else:
        who = listed(seats or [f"{names[who]}'s player" for who in readers])
    yield Line(
        f"{who} could read this until now. Whoever had the page open has seen the words, "
        "and any export, recap or site that was made meanwhile still has them.",
        "notice",
    )


def _still_readable(campaign: Campaign, entry: Entry) -> Iterator[Line]:
    """A note that was undone or amended, and is not taken back."""
    revision = head_move_in(entry)
    if not revision or revision.move.how not in ("undo", "amend"):
        return
    old = campaign.entry(revision.amended.entry if revision.amended else revision.move.left)
    if old.retracted or not any(isinstance(event, NoteAdded) for event in old.events):
        return
    first = first_form(campaign, old.seq)
    for dispute in campaign.disputes():
        is_about_it = (
            first_form(campaign, dispute.entry) == first or dispute.round == old.header.round
        )
        if dispute.ruling is None and is_about_it:
            yield Line(
                f"The note at entry {old.seq} can still be read, since dispute {dispute.id} is "
                "open. It can be taken back after the ruling.",
                "notice",
            )
            return
    is_replaced = revision.amended and not revision.amended.inserted
    if is_replaced and any(isinstance(v, NoteAdded) and not v.secret for v in old.events):
        yield Line(
            f"The old words stay in the log. If they were a slip, take back entry {old.seq} too.",
            "notice",
        )
