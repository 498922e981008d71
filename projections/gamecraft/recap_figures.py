"""A Gamecraft recap's numbers: where things stand, each character's tally, and what is charted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from journal import Entry
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Character, Status
from journal.rules.gamecraft.values import titled
from journal.text import listed
from projections.gamecraft.summaries import hurt
from projections.lines import Names
from projections.recaps.model import Grid
from projections.systems import Readings

_KEYS = ("damage_dealt", "damage_taken", "successes", "attacks", "best_degree", "defenses_held")


def standing(end: Status) -> Iterator[str]:
    sound = []
    for name, one in end.characters.items():
        if one.hidden:
            continue
        if told := _how_they_are(one):
            yield f"{name} {told}."
        elif not one.npc:
            sound.append(name)
    if sound:
        yield f"{listed(sound, most=12)} {'is' if len(sound) == 1 else 'are'} unhurt."
    if end.exchange:
        yield f"The exchange between {end.exchange.attacker} and {end.exchange.defender} is still open."


def _how_they_are(one: Character) -> str:
    wounds = [f"{titled(name)} ({hurt(s)})" for name, s in (one.skills or {}).items() if hurt(s)]
    states = ["disabled"] * (one.condition == "disabled")
    states += [f"hurt in {listed(wounds)}"] if wounds else []
    low = [
        f"{pool.current} of {pool.total} {titled(name)}" if pool.total else f"no {titled(name)}"
        for name, pool in (one.pools or {}).items()
        if pool.current < pool.total or name in (one.lost or ())
    ]
    if not states:
        return f"has {listed(low)} left" if low else ""
    return f"is {' and '.join(states)}" + (f", with {listed(low)} left" if low else "")


def figures(entries: list[Entry], end: Status) -> tuple[dict[str, dict[str, Any]], Grid]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, e.MarksCounted):
            attacker = tallies[event.attacker]
            attacker.update(attacks=1, successes=bool(event.degree) + 0)
            attacker["best_degree"] = max(attacker["best_degree"], event.degree)
            tallies[event.defender]["defenses_held"] += not event.degree
        elif isinstance(event, e.DamageInflicted):
            tallies[event.by]["damage_dealt"] += event.amount
            tallies[event.who]["damage_taken"] += event.amount
    named = {name: tallies[who] for who, name in Names.of(end).items() if who in tallies}
    rows = [
        [
            name,
            *(str(tally[key]) for key in ("damage_dealt", "damage_taken")),
            f"{tally['successes']} of {tally['attacks']}" if tally["attacks"] else "-",
            str(tally["best_degree"] or "-"),
            str(tally["defenses_held"]),
        ]
        for name, tally in named.items()
    ]
    columns = ["", "Damage dealt", "Damage taken", "Successes", "Best degree", "Defenses held"]
    return {name: {key: tally[key] for key in _KEYS} for name, tally in named.items()}, Grid(
        columns, rows
    )


def readings(status: Status) -> Readings:
    """By chart: its goal, and each line's value at this moment."""
    cast = [one for one in status.characters.values() if one.skills is not None and not one.hidden]
    return {
        "Damage": (None, {c.id: sum(s.damage for s in (c.skills or {}).values()) for c in cast}),
        "Tokens left": (
            None,
            {c.id: sum(p.current for p in (c.pools or {}).values()) for c in cast},
        ),
    }
