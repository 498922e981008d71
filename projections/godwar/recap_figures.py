"""A GodWar recap's numbers: where things stand, each character's tally, and what is charted."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from journal import Entry
from journal.rules.events import RoundOpened
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import AVERAGE_VALUE, lender, plain_value, worth_at_least
from journal.rules.godwar.status import Character, Status
from journal.text import listed
from projections.lines import Names
from projections.recaps.beats import in_words, long_time
from projections.recaps.model import Grid
from projections.systems import Readings


def standing(end: Status) -> Iterator[str]:
    sound, dead = [], []
    for name, one in end.characters.items():
        if one.hidden or (one.npc and not one.present and one.condition in ("standing", "dead")):
            continue
        if one.condition == "dead":
            dead.append(name)
        elif told := _plight(one):
            yield f"{name} {told}."
        elif not one.npc:
            sound.append(name)
        if one.sustaining:
            yield f"{name} sustains {listed(one.sustaining)}."
    for those, how in ((dead, "dead"), (sound, "unhurt")):
        if those:
            yield f"{listed(those, most=12)} {'is' if len(those) == 1 else 'are'} {how}."
    for name, group in end.minions.items():
        if group.present and group.up:
            left = f": {len(group.up)} of {group.count}" if group.count > 1 else " is"
            yield f"{name}{left} still up."
    for name, task in end.tasks.items():
        state = {"open": "stands", "complete": "is complete,", "failed": "has failed,"}[task.state]
        spent = f", after {long_time(task.minutes)}" if task.minutes else ""
        if not task.hidden:
            yield f"{name} {state} at {task.total} of {task.goal}{spent}."
    if end.in_round:
        yield f"Round {end.round} is still being played."


def _plight(one: Character) -> str:
    tracks = (
        ("health", one.health, one.max_health),
        ("stability", one.stability, one.max_stability),
    )
    wounds = listed([f"{now} of {most} {track}" for track, now, most in tracks if now != most])
    if one.condition == "standing":
        below_zero = any((now or 0) < 0 for _, now, _ in tracks)
        return f"is {'still standing, ' * below_zero}at {wounds}" if wounds else ""
    told = f"is {one.condition}" + (f", at {wounds}" if wounds else "")
    if down := one.countdown:
        full = worth_at_least(down.needs)
        odds = (
            f"{down.good} of the {down.of} cards left"
            if down.of
            else f"{full} of a full deck's 78 cards"
        )
        told += f". After {in_words(down.rounds, 'round')} down, the next death draw needs {down.needs} or more: {odds}"
    return told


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
            "-" if tally.best_margin is None else f"{tally.best_margin:+}",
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
    return {names[who]: asdict(tallies[who]) for who in order}, Grid(columns, rows, luck)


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


def readings(status: Status) -> Readings:
    """By chart (a title, or a task's id): its goal, and each line's value at this moment."""
    cast = [one for one in status.characters.values() if one.health is not None and not one.hidden]
    cast = [one for one in cast if one.present or not one.npc]
    return {
        "Health": (None, {one.id: one.health or 0 for one in cast}),
        "Stability": (None, {one.id: one.stability or 0 for one in cast}),
        **{task.id: (task.goal, {task.id: task.total}) for task in status.tasks.values()},
    }
