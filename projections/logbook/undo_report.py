"""What the table needs to know before or after an undo, a rewind, an amendment or a retraction."""

from collections.abc import Iterator
from itertools import islice

from journal import Campaign, Entry
from journal.meta.events import DisputeRuled, HeadMoved
from journal.rules.shared import events as e
from journal.text import counted, listed
from projections.logbook.positions import (
    filed_session,
    first_form,
    position_of,
    position_of_dispute,
)
from projections.logbook.retraction_report import retraction_report
from projections.logbook.revisions import (
    changed_outcomes,
    changes_by,
    details,
    head_move_in,
    in_a_line,
    rewritten,
)
from projections.systems import projections_of
from projections.wording.lines import Line, Names

_LISTED = 12
_COUNTED = 500  # entries; a report does not read through more


def undo_report(campaign: Campaign, entry: Entry) -> list[Line]:
    """A summary; then what was set aside and seen, what changes, and how to put cards back."""
    if not (revision := head_move_in(entry)):
        return [*details(campaign, entry), *retraction_report(campaign, entry)]
    move = revision.move
    before, after = campaign.status(move.left), campaign.status(revision.end)
    is_whole = before.head == move.left  # or else the viewer cannot follow the old line
    if revision.amended:
        lines = list(rewritten(campaign, revision))
    else:
        lines = list(_summary(campaign, entry, move)) if move.how == "rewind" else []
        lines += _listing(
            campaign, "Set aside:", move.left, move.head, move.set_aside, but_notes=bool(move.notes)
        )
        lines += _listing(campaign, "Brought back:", move.head, move.left, move.restored)
        lines += _seen(campaign, move)
        lines += _new_luck(campaign, move)
    if revision.amended or move.set_aside + move.restored > 1:
        changes = [Line(str(change), item=True) for change in changes_by(campaign, revision)]
        changes += changed_outcomes(campaign, revision)
        nothing = "nothing" if is_whole else "nothing that you can see"
        lines += [Line("What changes:", "heading"), *(changes or [Line(nothing, item=True)])]
    if is_whole and (steps := projections_of(campaign.system).put_back(before, after)):
        lines += [
            Line("To put the real cards back:", "heading"),
            *(Line(s, item=True) for s in steps),
        ]
    return [*lines, *retraction_report(campaign, entry)]


def may_set_notes_aside(campaign: Campaign, move: HeadMoved) -> bool:
    if _is_far(move):
        return bool(move.set_aside) and not move.notes
    return bool(_notes_set_aside(campaign, move))


def _is_far(move: HeadMoved) -> bool:
    return move.set_aside + move.restored > _COUNTED


def _notes_set_aside(campaign: Campaign, move: HeadMoved) -> int:
    """Of those that the viewer may see, and that the other line has in no wording."""

    def notes(head: int, off: int) -> set[int]:
        entries = (entry for entry in campaign.line(head, off=off) if _has(entry, e.NoteAdded))
        return {first_form(campaign, entry.seq) for entry in entries}

    return 0 if move.notes else len(notes(move.left, move.head) - notes(move.head, move.left))


def _has(entry: Entry, kind: type) -> bool:
    return any(isinstance(event, kind) for event in entry.events)


def _summary(campaign: Campaign, entry: Entry, move: HeadMoved) -> Iterator[Line]:
    for event in entry.events:
        if isinstance(event, DisputeRuled):
            place = position_of_dispute(campaign, campaign.disputes()[event.dispute - 1])
            yield Line(f"Dispute {event.dispute} is about {place}.")
    place, table = position_of(campaign, move.head), campaign.status(move.head)
    moment = "" if table.in_round else ", after its end" if place.round else ", before any round"
    yield Line(f"Play goes {'to' if move.restored else 'back to'} {place}{moment}.")
    rounds, scenes = 0, list[str]()
    for gone in () if _is_far(move) else campaign.line(move.left, off=move.head):
        rounds += _has(gone, e.RoundOpened)
        scenes += [f"“{v.title}”" for v in gone.events if isinstance(v, e.SceneStarted) and v.title]
    whole = [counted(rounds, "round")] if rounds else []
    if _is_far(move) and move.set_aside:
        whole.append(counted(move.set_aside, "entry", "entries"))
    if scenes:
        whole.append(
            f"the whole of {'scene' if len(scenes) == 1 else 'scenes'} {listed(scenes[::-1], most=4)}"
        )
    last = min(filed_session(campaign, move.left), entry.header.session)  # it may not have begun
    sessions = [str(n) for n in range(place.session + 1, last + 1)]
    if sessions:
        whole.append(
            f"all the play of {'session' if len(sessions) == 1 else 'sessions'} {listed(sessions, most=4)}"
        )
    if whole:
        yield Line(
            f"That sets aside {'; '.join(whole)}.", "notice" if scenes or sessions else "plain"
        )
    if _is_far(move):
        if may_set_notes_aside(campaign, move):
            yield Line("Any notes among them are set aside too.", "notice")
    elif notes := _notes_set_aside(campaign, move):
        yield Line(f"{counted(notes, 'note is', 'notes are')} set aside too.", "notice")


def _listing(
    campaign: Campaign, title: str, head: int, off: int, total: int, *, but_notes: bool = False
) -> Iterator[Line]:
    latest = list(islice(campaign.line(head, off=off), _LISTED))
    gone = [entry for entry in latest[::-1] if not (but_notes and _has(entry, e.NoteAdded))]
    shown = [(entry.seq, told) for entry in gone if (told := in_a_line(campaign, entry))]
    if shown:
        yield Line(title, "heading")
    if total > len(latest):
        yield Line(
            f"… {counted(total - len(latest), 'earlier entry', 'earlier entries')}", item=True
        )
    yield from (Line(f"{seq}. {told.text}", item=True) for seq, told in shown)


def _new_luck(campaign: Campaign, move: HeadMoved) -> Iterator[Line]:
    """Going back gives the same cards and dice again, unless the secret has changed since."""
    present = campaign.dealing().commitment
    if not (present or campaign.header(move.left).used):
        return

    def had_other_luck(entry: Entry) -> bool:
        used = next((v.commitment for v in entry.events if isinstance(v, e.SecretUsed)), None)
        return bool(used or any(event.by_chance() for event in entry.events)) and used != present

    latest = islice(campaign.line(move.left, off=move.head), _COUNTED)
    is_before_it = move.set_aside > _COUNTED and move.head < (present or 0)
    if is_before_it or any(map(had_other_luck, latest)):
        told = "The secret has changed since, so playing this again gives new cards or dice."
        yield Line(told, "notice")


def _seen(campaign: Campaign, move: HeadMoved) -> Iterator[Line]:
    if not move.seen:
        return
    names = Names.at(campaign, move.left)
    seen: dict[str, dict[str, None]] = {}
    recent = list(islice(campaign.line(move.left, off=move.head), 60))
    for entry in reversed(recent):
        for event in entry.shown():
            whose = names.get(getattr(event, "who", ""), "On the table")
            seen.setdefault(whose, {})[projections_of(campaign.system).shown(event)] = None
    if seen:
        partly = " (in the latest 60 entries)" if move.set_aside > len(recent) else ""
        yield Line(f"Already seen{partly}:", "heading")
    for whose, groups in seen.items():
        yield Line(f"{whose}: {', '.join(groups)}", "notice", item=True)
