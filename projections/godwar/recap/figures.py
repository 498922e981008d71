"""A GodWar recap's numbers: where things stand, each character's tally, and what is charted."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from journal import Entry, Event, Viewer
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import AVERAGE_VALUE, DECK, lender, plain_value, worth_at_least
from journal.rules.godwar.status import Character, Status
from journal.rules.shared.events import RoundOpened
from journal.text import counted, listed
from projections.recaps.model import Grid
from projections.recaps.telling.grammar import Subject, group_called, long_time
from projections.systems import Gauges, Plight, Reading
from projections.wording.lines import Names
from projections.wording.wounds import band_words


def plights(status: Status) -> Iterator[Plight]:
    for name, one in status.characters.items():
        dead, how = one.condition == "dead", _how(one)
        yield Plight(one.id, Subject(name), how, one.npc, one.hidden, one.present, bool(how), dead)
    for name, group in status.minions.items():
        they, up = group_called(name, group.count), len(group.up)
        hurt = up < group.count or group.wounds not in (None, "unhurt")
        how = they.verb(f"be {band_words(group.wounds)}") if hurt else ""
        if up < group.count:
            how = they.verb(f"have {up} of {group.count} still up")
        if up:
            yield Plight(group.id, they, how, True, group.hidden, group.present, hurt)


def _how(one: Character) -> str:
    if one.condition == "dead":
        return "is dead"
    tracks = [
        (track, now, most)
        for track, now, most in (
            ("health", one.health, one.max_health),
            ("stability", one.stability, one.max_stability),
        )
        if now is not None and now != most
    ]
    state = band_words(one.wounds) if one.wounds != "unhurt" else ""
    if one.condition != "standing":
        state = "down" if one.condition == "downed" else one.condition
    left = [
        f"{now} of {most} {track} left" if now > 0 else f"no {track} left"
        for track, now, most in tracks
    ]
    if not state and not left:
        return ""
    told = f"is {state or 'hurt'}" + (f", with {listed(left)}" if left else "")
    if one.condition == "standing" and any(now <= 0 for _, now, _ in tracks):
        told += ", and stays up only by spending cards"
    if down := one.countdown:
        good, of = (down.good, down.of) if down.of else (worth_at_least(down.needs), len(DECK))
        if down.needs > 1:
            told += f". The next death draw needs {down.needs} or more: {counted(good or 0, 'chance')} in {of}"
    return told


def unfinished(status: Status) -> Iterator[str]:
    for name, one in status.characters.items():
        if one.sustaining and not one.hidden:
            yield f"{name} is sustaining {listed([f'“{effect}”' for effect in one.sustaining])}"
    for name, task in status.tasks.items():
        if task.state == "open" and not task.hidden:
            spent = f", after {long_time(task.minutes)}" if task.minutes else ""
            if task.total > 0:
                yield f"“{name}” stands at {task.total} of the {task.goal} needed{spent}"
            else:
                yield f"“{name}” {'has gone backwards' if task.total else 'is all still to do'}{spent}"
    if status.in_round:
        yield f"Round {status.round} is still being played"


@dataclass
class _Tally:
    damage_dealt: int = 0
    damage_taken: int = 0
    successes: int = 0
    actions: int = 0
    best_margin: int | None = None
    cards: int = 0
    luck: float | None = None


def figures(entries: list[Entry], end: Status) -> tuple[dict[str, dict[str, Any]], Grid]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, e.ActionApplied):
            tally, margin = tallies[event.aim.actor], event.verdict.margin
            tally.actions += 1
            tally.successes += event.verdict.success
            tally.best_margin = (
                margin if tally.best_margin is None else max(margin, tally.best_margin)
            )
        elif isinstance(event, e.DamageApplied):
            tallies[event.who].damage_taken += event.amount
            if event.by:
                tallies[event.by].damage_dealt += event.amount
    for who, values in _cards_seen(entries).items():
        tallies[who].cards, tallies[who].luck = (
            len(values),
            round(sum(values) / len(values) - AVERAGE_VALUE, 2),
        )
    names = Names.of(end)
    players = {one.id for one in end.characters.values() if not one.npc}
    order = sorted((who for who in names if who in tallies), key=lambda who: who not in players)
    rows = [
        [
            names[who],
            str(tally.damage_dealt),
            str(tally.damage_taken),
            f"{tally.successes} of {tally.actions}" if tally.actions else "-",
            f"{tally.best_margin:+}" if tally.successes else "-",
            "-" if tally.luck is None else f"{round(tally.luck, 1) + 0.0:+.1f}",
        ]
        for who in order
        if (tally := tallies[who])
    ]
    columns = ["", "Damage dealt", "Damage taken", "Successes", "Best margin", "Luck"]
    luck = f"Luck is the average card, above or below the deck's {AVERAGE_VALUE:.1f}."
    if not any(isinstance(event, e.CardsDealt) for entry in entries for event in entry.events):
        luck += " Only cards played face up are counted, and people play their best."
    elif _some_hands_hidden(entries):
        luck += " Where a hand stayed hidden, only the cards played face up are counted."
    return {names[who]: asdict(tallies[who]) for who in order}, Grid.of(
        columns, rows, {"Luck": luck}
    )


def _some_hands_hidden(entries: list[Entry]) -> bool:
    dealt: set[str] = set()
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, RoundOpened):
            dealt = set()
        elif isinstance(event, e.CardsDealt):
            dealt.add(event.who)
        elif isinstance(event, e.PlansRevealed) and any(
            cards and who not in dealt for who, cards in _held(event)
        ):
            return True
    return False


def _cards_seen(entries: list[Entry]) -> dict[str, list[int]]:
    """Each card once a round: whole hands where the reader may see them, else those face up."""
    seen: dict[tuple[int, str, str], None] = {}
    round_opened = 0
    for entry in entries:
        for event in entry.events:
            round_opened = entry.seq if isinstance(event, RoundOpened) else round_opened
            for who, cards in _held(event):
                for card in cards:
                    seen[round_opened, lender(card) or who, card.partition("@")[0]] = None
    values = defaultdict(list)
    for _, who, card in seen:
        values[who].append(plain_value(card))
    return values


def _held(event: object) -> Iterator[tuple[str, tuple[str, ...]]]:
    if isinstance(event, e.CardsEvent) and not isinstance(event, e.CardsPeeked):
        yield event.who, event.cards
    elif isinstance(event, e.PowerUsed):
        yield event.who, (event.power.card,)
    elif isinstance(event, e.DeathDrawn):
        yield event.who, (event.card,)
    elif isinstance(event, e.PlansRevealed):
        for plan in event.plans:
            yield from ({plan.aim.actor: plan.cards} | plan.helpers).items()
        yield from ((guard.who, guard.cards) for guard in event.defenses)


class _Gauges:
    """Each track that the viewer's events tell of, and each task's total."""

    def __init__(self, start: Status, viewer: Viewer) -> None:
        self._start, self._viewer = start, viewer
        self._totals = {task.id: task.total for task in start.tasks.values()}

    def at_the_start(self) -> Iterator[Reading]:
        for one in self._start.characters.values():
            if one.sheet:
                yield from _tracks(one.id, one.health, one.stability)
        for task in self._start.tasks.values():
            yield Reading(task.id, task.id, task.total, task.goal)

    def after(self, event: Event) -> Iterator[Reading]:
        match event:
            case e.SheetSet():
                yield from _tracks(event.who, event.health, event.stability)
            case e.RoleSet(npc=True) if not self._viewer.gm:
                yield from _tracks(event.who, None, None)
            case e.TrackChanged():
                yield Reading(event.track.title(), event.who, event.after)
            case e.TaskAdvanced():
                self._totals[event.who] = event.total
                yield Reading(event.who, event.who, event.total, event.goal)
            case e.TaskSet():
                yield Reading(event.who, event.who, self._totals.get(event.who, 0), event.goal)


def _tracks(who: str, health: int | None, stability: int | None) -> tuple[Reading, Reading]:
    return Reading("Health", who, health), Reading("Stability", who, stability)


def gauges(start: Status, viewer: Viewer) -> Gauges:
    return _Gauges(start, viewer)
