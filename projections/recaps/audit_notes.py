"""The recap's audit note: rulings, corrections, rewordings, overrides, and going back past seen cards."""

from collections.abc import Iterator

from journal import Campaign, Entry
from journal.meta import events as meta_events
from journal.rules.shared import events as e
from journal.text import counted
from projections.logbook.positions import first_form
from projections.logbook.revisions import details, head_move_in, revisions_of_sessions
from projections.recaps.telling.grammar import clause
from projections.wording.lines import Names, because, ended
from projections.wording.narration import narrate
from projections.wording.narration.notebook import WORDED
from projections.wording.narration.play import option_set


def notes(
    view: Campaign, live: list[Entry], recorded: list[Entry], later: list[Entry], names: Names
) -> Iterator[str]:
    """Of `later` play, only what corrects this."""
    told = {entry.seq for entry in live}
    corrections = [
        entry
        for entry in later
        if any(isinstance(v, e.EntryCorrected) and v.entry in told for v in entry.events)
    ]
    found = [
        *_in_play(view, [*live, *corrections], names),
        *_rewordings(view, live),
        *_moves(recorded),
        *_revisions(view, live, recorded),
    ]
    yield from (text for _, text in sorted(found, key=lambda note: note[0]))


def _rewordings(view: Campaign, live: list[Entry]) -> Iterator[tuple[int, str]]:
    """Those made in these sessions, and later ones of their notes. Each is as secret as its note."""
    told = set()
    for entry in live:
        for event in entry.events:
            if entry.retracted:
                break
            if isinstance(event, meta_events.Reworded):
                told_of = f"The {WORDED.get(event.what, event.what)} at entry {event.entry}"
                yield entry.seq, f"{told_of} was reworded (entry {entry.seq})."
            elif isinstance(event, meta_events.NoteReworded):
                told |= {event.first, event.handout}
                what = "handout" if event.handout else "note"
                at = event.handout or event.entry
                yield entry.seq, f"The {what} at entry {at} was reworded (entry {entry.seq})."
    for entry in live:
        if entry.reworded and not entry.retracted and first_form(view, entry.seq) not in told:
            what = "note" if entry.header.is_play else "handout"
            yield entry.seq, f"The {what} at entry {entry.seq} has since been reworded."


def _in_play(view: Campaign, live: list[Entry], names: Names) -> Iterator[tuple[int, str]]:
    disputes = view.disputes()
    for entry in live:
        for event in entry.events:
            where = f"(entry {entry.seq})"
            match event:
                case meta_events.DisputeRuled():
                    disputed = clause(disputes[event.dispute - 1].text)
                    yield (
                        entry.seq,
                        ended(
                            f"Dispute {event.dispute}, “{disputed}”, was settled: {clause(event.text)}"
                        ),
                    )
                case e.Overruled():
                    text = f"By the GM's override {where}, {names[event.who]} {event.what}"
                    secret = (v.reason for v in entry.events if isinstance(v, e.ReasonGiven))
                    yield entry.seq, because(text, clause(event.reason or next(secret, "")))
                case e.EntryCorrected():
                    told = clause(narrate(view.system, entry, names)[0].text)
                    yield (
                        entry.seq,
                        ended(f"Entry {event.entry} was corrected later {where}. {told}"),
                    )
                case e.SheetTouched():
                    yield (
                        entry.seq,
                        f"The GM changed {names[event.who]}'s numbers or weapons in mid-round {where}.",
                    )
                case meta_events.SheetDisclosed() if event.through == entry.seq - 1:
                    yield entry.seq, f"{event.name}'s sheet was opened to all {where}."
                case meta_events.DealingSet():
                    yield entry.seq, f"Dealing was {'opened' if event.open else 'sealed'} {where}."
                case e.OptionSet():
                    yield (
                        entry.seq,
                        option_set(view.system, event, names).text.replace(
                            " is set", " was set", 1
                        ),
                    )
                case meta_events.RoundDisclosed():
                    yield entry.seq, f"The hands of round {event.round} were opened to all {where}."
                case e.CampaignCreated(seeded=True):
                    yield (
                        entry.seq,
                        "The campaign was started from a seed, so its luck can be foreseen.",
                    )


def _revisions(
    view: Campaign, live: list[Entry], recorded: list[Entry]
) -> Iterator[tuple[int, str]]:
    taken_back = set(_taken_back(recorded))
    for entry in revisions_of_sessions(view, live, recorded):
        revision = head_move_in(entry)
        assert revision is not None
        move, amended = revision.move, revision.amended
        if amended:
            did = f"Entry {amended.entry} was {'dropped' if amended.dropped else 'amended'}"
        elif move.how == "redo" and _only_looked(view, entry, taken_back):
            continue
        else:
            did = f"Play returned to an earlier version, at entry {move.head}"
        told = [ended(clause(line.text)) for line in details(view, entry)]
        yield entry.seq, " ".join([_with_cause(did, move), *told])


def _only_looked(view: Campaign, redo: Entry, taken_back: set[int]) -> bool:
    """A rewind that was redone at once leaves nothing to tell, unless it was a ruling's."""
    rewind = view.entry(view.header(redo.seq - 1).redo)
    is_a_ruling = any(isinstance(event, meta_events.DisputeRuled) for event in rewind.events)
    return rewind.seq in taken_back and not is_a_ruling


def _moves(recorded: list[Entry]) -> Iterator[tuple[int, str]]:
    """Undos and rewinds past cards that had been seen."""
    taken_back = set(_taken_back(recorded))
    for entry in recorded:
        move = _move_in(entry)
        if not move or not move.seen or move.restored or entry.seq in taken_back:
            continue
        if move.how == "undo":
            yield entry.seq, _with_cause(f"Entry {move.left} was undone", move)
        elif move.how == "rewind":
            by = counted(move.set_aside, "entry", "entries")
            yield entry.seq, _with_cause(f"Play was rewound by {by}, to entry {move.head}", move)


def _with_cause(did: str, move: meta_events.HeadMoved) -> str:
    seen = ", after cards or dice had been seen" if move.seen else ""
    return because(did + seen, clause(move.reason) if move.reason else None)


def _taken_back(recorded: list[Entry]) -> Iterator[int]:
    """Moves after which the head came back to where it had been, with nothing played meanwhile."""
    run: list[tuple[int, int]] = []  # each move's entry, and the head that it left
    for entry in recorded:
        if move := _move_in(entry):
            lefts = [left for _, left in run]
            if move.head in lefts:
                yield from (seq for seq, _ in run[lefts.index(move.head) :])
            run.append((entry.seq, move.left))
        elif entry.header.is_play:
            run = []


def _move_in(entry: Entry) -> meta_events.HeadMoved | None:
    revision = head_move_in(entry)
    return revision.move if revision else None
