"""A forecast in a GM's words, with its charts as data. The terminal and the web both show this."""

from collections.abc import Callable
from math import hypot
from typing import Any, NamedTuple

from journal.simulation.trials import LAST_ROUND
from journal.systems import rules_of
from journal.text import counted, listed
from projections.wording.lines import Line, Tone, duration

Figures = dict[str, Any]

_MOST_BARS = 8
_FIGHT: list[tuple[str, str, Tone]] = [("win", "Heroes win", "good"), ("loss", "Foes win", "bad")]
_TASK: list[tuple[str, str, Tone]] = [("complete", "Complete", "good"), ("failed", "Failed", "bad")]


class Bar(NamedTuple):
    share: float
    text: str


class Row(NamedTuple):
    label: str
    bars: list[Bar]  # one a column
    tone: Tone = "plain"


class Chart(NamedTuple):
    title: str
    rows: list[Row]


class Report(NamedTuple):
    lines: list[Line]
    columns: list[str]
    charts: list[Chart]
    notes: list[str]


def percent(share: float) -> str:
    """Never 0% for what did happen, nor 100% for what did not always."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def report(answer: Figures, system: str) -> Report:
    sides = [answer["present"], answer] if "present" in answer else [answer]
    lines = [Line(_heading(answer), "heading"), *map(Line, _verdict(sides[0]))]
    if sides[1:]:
        lines += [Line(_change(answer["rules"], system), "heading"), *map(Line, _verdict(answer))]
        lines.append(Line(_difference(*sides), "notice"))

    def row(label: str, share: Callable[[Figures], float], tone: Tone = "plain") -> Row:
        return Row(label, [Bar(share(side), percent(share(side))) for side in sides], tone)

    def at(*keys: str) -> Callable[[Any], Any]:
        return lambda side: at(*keys[1:])(side[keys[0]]) if keys else side

    endings = [row(label, at(key), tone) for key, label, tone in _endings(answer)]
    if any(side["undecided"] for side in sides):
        endings.append(row("Undecided", at("undecided")))
    charts = [Chart("How it ends", endings), Chart("How long it takes", _lengths(sides))]
    if "characters" in answer:
        down = [row(n, at("characters", n, "down"), "notice") for n in answer["characters"]]
        down += [row(f"{n} (all)", at("minions", n, "out"), "notice") for n in answer["minions"]]
        dead = [row(n, at("characters", n, "dead"), "bad") for n in answer["characters"]]
        dead = [each for each in dead if any(bar.share for bar in each.bars)]
        charts += [Chart("Who goes down", down), *[Chart("Who dies", dead)] * bool(dead)]
    return Report(lines, ["Now", "Changed"] if sides[1:] else [""], charts, answer["tactics"])


def _endings(figures: Figures) -> list[tuple[str, str, Tone]]:
    return _FIGHT if "win" in figures else _TASK


def _heading(answer: Figures) -> str:
    times = f"played {counted(answer['runs'], 'time')}"
    if "task" in answer:
        using = listed([ability.title() for ability in answer["using"]], "or")
        return f"{answer['task']}, by {listed(answer['workers'], most=8)} with {using}, {times}."
    return f"{listed(answer['heroes'], most=8)} against {listed(answer['foes'], most=8)}, {times}."


def _verdict(side: Figures) -> list[str]:
    share, rounds = side[_endings(side)[0][0]], side["rounds"]
    subject = "The heroes win" if "win" in side else "It is completed"
    error = counted(max(1, round(side["margin"] * 100)), "point")
    length = f"It usually takes {counted(rounds['median'], 'round')}"
    if minutes := side.get("minutes"):
        length += f" ({duration(minutes['median'])})"
    if rounds["low"] != rounds["high"]:
        length += f"; eight times in ten, {rounds['low']} to {rounds['high']}"
    said = [f"{subject} {percent(share)} of the time, give or take {error}. {length}."]
    if side["undecided"]:
        both = ", or with both sides down" * ("win" in side)
        said.append(f"{percent(side['undecided'])} are undecided after {LAST_ROUND} rounds{both}.")
    if "win" in side and (quick := rounds["shares"].get("1", 0)) >= 0.25:
        said.append(f"It is over in the first round {percent(quick)} of the time.")
    return said


def _change(rules: dict[str, str], system: str) -> str:
    options = rules_of(system).options
    told = (
        options[name].labels.get(value) or f"{options[name].title} is {value}."
        for name, value in rules.items()
    )
    return f"Changed: {' '.join(told)}"


def _difference(now: Figures, changed: Figures) -> str:
    key = _endings(now)[0][0]
    gain = changed[key] - now[key]
    if abs(gain) <= hypot(now["margin"], changed["margin"]):
        return "The change makes no difference to the odds that these runs can show."
    points = counted(max(1, round(abs(gain) * 100)), "point")
    return f"The change {'raises' if gain > 0 else 'lowers'} their chance by about {points}."


def _lengths(sides: list[Figures]) -> list[Row]:
    """Rare long runs share the last bar, so that they do not squeeze the usual ones together."""
    shares = [{int(n): share for n, share in side["rounds"]["shares"].items()} for side in sides]
    first, last = min(map(min, shares)), max(map(max, shares))
    usual = max(side["rounds"]["high"] for side in sides)
    step = (usual - first) // (_MOST_BARS - 1) + 1
    starts = [*range(first, min(last, usual + step) + 1, step)]
    rows = []
    for start, after in zip(starts, [*starts[1:], last + 1], strict=True):
        label = counted(start, "round") if after == start + 1 else f"{start} to {after - 1} rounds"
        sums = [round(sum(side.get(n, 0) for n in range(start, after)), 9) for side in shares]
        rows.append(Row(label, [Bar(share, percent(share)) for share in sums]))
    return rows
