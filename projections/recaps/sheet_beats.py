"""What a scene did to the sheets. Changes are summed, so a slip that was put right is not told."""

from collections import Counter
from collections.abc import Iterator

from journal import Entry
from journal.rules import events as e
from journal.text import listed
from projections.belongings import before_and_after, some
from projections.lines import Names
from projections.recaps.beats import ALWAYS, Beat, clause, possessive

_MOST_THINGS = 8  # in one sentence


def beats(scene: list[Entry], names: Names) -> Iterator[Beat]:
    yield from _sheets(scene, names)
    yield from _possessions(scene, names)
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.WeaponRemoved):
                told = f"{names[event.who]} no longer had {event.weapon}."
                yield Beat(entry.seq, "weapon", ALWAYS, (told,))
            elif isinstance(event, e.Tagged):
                told = f'{names[event.who]} was marked "{clause(event.text)}".'
                yield Beat(entry.seq, "tag", 9, (told,))


def _sheets(scene: list[Entry], names: Names) -> Iterator[Beat]:
    net: dict[tuple[str, str | None], dict[str, e.Change]] = {}
    last = {}
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.SheetChanged) and event.changes:
                last[event.who, event.weapon] = entry.seq
                known = net.setdefault((event.who, event.weapon), {})
                for change in event.changes:
                    first = known.get(change.what, change)
                    known[change.what] = e.Change(change.what, first.before, change.after)
    for (who, weapon), known in net.items():
        if told := before_and_after(c for c in known.values() if c.before != c.after):
            wording = f"{possessive(names[who])} {weapon or 'sheet'} changed: {told}."
            yield Beat(last[who, weapon], "sheet", ALWAYS, (wording,))


def _possessions(scene: list[Entry], names: Names) -> Iterator[Beat]:
    net: dict[str, Counter[str]] = {}
    last = {}
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.PossessionChanged):
                last[event.who] = entry.seq
                net.setdefault(event.who, Counter())[event.thing] += event.after - event.before
    for who, change in net.items():
        parts = [
            f"{verb} {listed([some(*each) for each in things.items()], most=_MOST_THINGS)}"
            for verb, things in (("gained", +change), ("parted with", -change))
            if things
        ]
        if parts:
            yield Beat(last[who], "possessions", ALWAYS, (f"{names[who]} {', and '.join(parts)}.",))
