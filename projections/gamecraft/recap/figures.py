"""A Gamecraft recap's numbers: where things stand, each character's tally, and what is charted."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from journal import Entry, Event, Viewer
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.status import Character, Status
from journal.rules.gamecraft.values import titled
from journal.text import listed
from projections.gamecraft.recap.corrections import is_in_doubt
from projections.gamecraft.summaries import hurt
from projections.recaps.model import Grid
from projections.recaps.telling.grammar import Subject
from projections.systems import Gauges, Plight, Reading
from projections.wording.lines import Names
from projections.wording.wounds import band_words

_KEYS = ("damage_dealt", "damage_taken", "successes", "attacks", "best_degree", "defenses_held")


def plights(status: Status) -> Iterator[Plight]:
    for name, one in status.characters.items():
        is_hurt = (
            one.condition == "disabled" or one.wounds not in (None, "unhurt") or bool(one.damage)
        )
        how = _how_they_are(one)
        yield Plight(one.id, Subject(name), how, one.npc, one.hidden, one.present, is_hurt)


def unfinished(status: Status) -> Iterator[str]:
    if (exchange := status.exchange) and exchange.skill:
        yield f"The exchange between {exchange.attacker} and {exchange.defender} is still open"


def _how_they_are(one: Character) -> str:
    wounds = [f"{titled(name)} ({hurt(s)})" for name, s in (one.skills or {}).items() if hurt(s)]
    states = ["disabled"] * (one.condition == "disabled")
    if wounds:
        states.append(f"hurt in {listed(wounds)}")
    elif one.wounds not in (None, "unhurt"):
        states.append(band_words(one.wounds))
    low = [
        f"{pool.current} of {pool.total} {titled(name)}" if pool.current else f"no {titled(name)}"
        for name, pool in (one.pools or {}).items()
        if pool.current < pool.total or name in (one.lost or ())
    ]
    if not states:
        return f"has {listed(low)} left" if low else ""
    return f"is {' and '.join(states)}" + (f", with {listed(low)} left" if low else "")


def figures(entries: list[Entry], end: Status) -> tuple[dict[str, dict[str, Any]], Grid]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for entry, event in ((x, v) for x in entries for v in x.events):
        if isinstance(event, e.MarksCounted):
            attacker = tallies[event.attacker]
            attacker.update(attacks=1, successes=bool(event.degree) + 0)
            attacker["best_degree"] = max(attacker["best_degree"], event.degree)
            tallies[event.defender]["defenses_held"] += not event.degree
        elif isinstance(event, e.DamageInflicted) and not is_in_doubt(entry):
            tallies[event.by]["damage_dealt"] += event.amount
            tallies[event.who]["damage_taken"] += event.amount
        elif isinstance(event, e.HarmDealt) and not is_in_doubt(entry):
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
    unknown = "A wound whose correction is secret is not counted."
    notes = {"Successes": unknown} if any(map(is_in_doubt, entries)) else {}
    columns = ["", "Damage dealt", "Damage taken", "Successes", "Best degree", "Defenses held"]
    return {name: {key: tally[key] for key in _KEYS} for name, tally in named.items()}, Grid.of(
        columns, rows, notes
    )


class _Gauges:
    """The damage and the tokens of each character whose sheet the viewer's events tell of."""

    def __init__(self, start: Status, viewer: Viewer) -> None:
        self._viewer = viewer
        known = [one for one in start.characters.values() if one.skills is not None]
        self._damage = {c.id: {n: s.damage for n, s in (c.skills or {}).items()} for c in known}
        self._tokens = {c.id: {n: p.current for n, p in (c.pools or {}).items()} for c in known}
        self._before_the_wound: tuple[dict[str, int], dict[str, int]] | None = None

    def at_the_start(self) -> Iterator[Reading]:
        for who in self._damage:
            yield from self._readings(who)

    def after(self, event: Event) -> Iterator[Reading]:
        if isinstance(event, e.RoleSet) and event.npc and not self._viewer.gm:
            yield from (Reading(chart, event.who, None) for chart in ("Damage", "Tokens left"))
        if not isinstance(
            event, e.SheetSet | e.TokensSpent | e.PoolsRefreshed | e.WoundSpread | e.HealingBooked
        ):
            return
        damage, tokens = self._damage.get(event.who, {}), self._tokens.get(event.who, {})
        if isinstance(event, e.WoundSpread):
            if event.overruled and self._before_the_wound:
                damage, tokens = self._before_the_wound
            self._before_the_wound = damage, tokens
        if isinstance(event, e.WoundSpread | e.HealingBooked):
            damage = damage | {skill: harm.damage for skill, harm in event.harms.items()}
        self._damage[event.who] = damage
        self._tokens[event.who] = tokens | {n: pool.current for n, pool in event.pools.items()}
        yield from self._readings(event.who)

    def _readings(self, who: str) -> Iterator[Reading]:
        yield Reading("Damage", who, sum(self._damage[who].values()))
        yield Reading("Tokens left", who, sum(self._tokens[who].values()))


def gauges(start: Status, viewer: Viewer) -> Gauges:
    return _Gauges(start, viewer)
