"""What a scene did to the sheets. Changes are summed, so a slip that was put right is not told."""

from collections import Counter
from collections.abc import Iterator

from journal import Entry
from journal.rules.shared import events as e
from journal.text import listed
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.grammar import Subject, clause, possessive, the
from projections.wording.belongings import some

_MOST_THINGS = 8  # in one sentence


def beats(scene: list[Entry], cast: Cast) -> Iterator[Beat]:
    yield from _sheets(scene, cast)
    yield from _possessions(scene, cast)
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.WeaponRemoved):
                told = cast[event.who].does(f"part with their {event.weapon}")
                yield Beat(entry.seq, "weapon", ALWAYS, (told,))
            elif isinstance(event, e.Tagged):
                told = cast[event.who].does(f"be marked “{clause(event.text)}”")
                yield Beat(entry.seq, "tag", 9, (told,))


def _sheets(scene: list[Entry], cast: Cast) -> Iterator[Beat]:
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
        # A track's full value only follows from the ratings.
        changes = [
            c for c in known.values() if c.before != c.after and not c.what.startswith("full ")
        ]
        if changes:
            told = _changed(cast[who], weapon, changes)
            yield Beat(
                last[who, weapon],
                "sheet",
                ALWAYS,
                (told,),
                lasting=who in cast.players,
                happening=("sheets", scene[0].seq),
            )


def _changed(owner: Subject, weapon: str | None, changes: list[e.Change]) -> str:
    steps = listed(
        [
            f"{c.what} from {c.before} to {c.after}" if c.before else f"{c.what} to {c.after}"
            for c in changes
        ],
        most=_MOST_THINGS,
    )
    if weapon:
        return f"{possessive(owner.name)} {weapon} changes: {steps}"
    if all(change.after > change.before for change in changes):
        return owner.does(f"raise {steps}")
    return f"{possessive(owner.name)} sheet changes: {steps}"


def _possessions(scene: list[Entry], cast: Cast) -> Iterator[Beat]:
    net: dict[str, Counter[str]] = {}
    last = {}
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.PossessionChanged):
                last[event.who] = entry.seq
                net.setdefault(event.who, Counter())[event.thing] += event.after - event.before
    alike: dict[tuple[bool, frozenset[tuple[str, int]]], list[str]] = {}
    for who, change in net.items():
        alike.setdefault((who in cast.players, frozenset(change.items())), []).append(who)
    for (are_players, _), everyone in alike.items():
        they, change = cast.all(everyone), net[everyone[0]]
        parts = [
            they.verb(f"{verb} {listed([_some(*t) for t in things.items()], most=_MOST_THINGS)}")
            for verb, things in (("gain", +change), ("part with", -change))
            if things
        ]
        if parts:
            told = f"{they}{' each' * (len(everyone) > 1)} {', and '.join(parts)}"
            seq, happening = max(last[who] for who in everyone), ("possessions", scene[0].seq)
            yield Beat(
                seq, "possessions", ALWAYS, (told,), lasting=are_players, happening=happening
            )


def _some(thing: str, amount: int) -> str:
    """`the brass key`, but `Excalibur` and `12 florins`."""
    return the(thing) if amount == 1 and not thing.isupper() else some(thing, amount)
