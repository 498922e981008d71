"""The recap's audit note: rulings, corrections, overrides, and going back past seen cards."""

from collections.abc import Iterator

from journal import Campaign, Entry
from journal.meta import events as meta_events
from journal.rules import events as e
from journal.text import counted
from projections.lines import Names, because, ended
from projections.narration import narrate
from projections.recaps.beats import clause


def notes(view: Campaign, live: list[Entry], recorded: list[Entry], names: Names) -> Iterator[str]:
    found = [*_in_play(view, live, names), *_moves(recorded)]
    yield from (text for _, text in sorted(found, key=lambda note: note[0]))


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
                    yield entry.seq, because(text, clause(event.reason))
                case e.EntryCorrected():
                    told = clause(narrate(view.system, entry, names)[0].text)
                    yield (
                        entry.seq,
                        ended(f"Entry {event.entry} was corrected later {where}. {told}"),
                    )
                case e.OptionSet():
                    yield entry.seq, f"The table option {event.option} was set to {event.value}."
                case meta_events.RoundDisclosed():
                    yield entry.seq, f"The hands of round {event.round} were opened to all {where}."
                case e.CampaignCreated(seeded=True):
                    yield (
                        entry.seq,
                        "The campaign was started from a seed, so its luck can be foreseen.",
                    )


def _moves(recorded: list[Entry]) -> Iterator[tuple[int, str]]:
    taken_back = set(_taken_back(recorded))
    for entry in recorded:
        move = _move_in(entry)
        if move is None or move.how == "redo":
            continue
        reason = clause(move.reason) if move.reason else None
        seen = ", after cards or dice had been seen" if move.seen else ""
        amended = next((v for v in entry.events if isinstance(v, meta_events.EntryAmended)), None)
        if amended:
            yield (
                entry.seq,
                because(
                    f"Entry {amended.entry} was {'dropped' if amended.dropped else 'amended'}{seen}",
                    reason,
                ),
            )
        elif move.seen and entry.seq not in taken_back:
            did = f"Entry {move.left} was undone"
            if move.how == "rewind":
                did = f"Play was rewound by {counted(move.set_aside, 'entry', 'entries')}, to entry {move.head}"
            yield entry.seq, because(did + seen, reason)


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
    return next((event for event in entry.events if isinstance(event, meta_events.HeadMoved)), None)
