"""A recap as one self-contained web page."""

from functools import cache
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from projections.recaps.model import Chart, Recap

TEMPLATES = Path(__file__).with_name("templates")
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 346, 10, 158


class Plot(NamedTuple):
    """A chart in the coordinates of its picture."""

    lines: list[tuple[str, list[tuple[float, float]], int]]  # name, points, last value
    levels: list[tuple[int, float]]
    ticks: list[tuple[str, float]]
    goal: float | None


@cache
def environment(*more: Path) -> Environment:
    loader = FileSystemLoader([*more, TEMPLATES])
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["plot"] = plot
    return templates


@cache
def stylesheet() -> str:
    """The look that the recap and the web table share."""
    return (TEMPLATES / "look.css").read_text("utf-8")


def html(recap: Recap) -> str:
    template = environment().get_template("recap.html")
    return template.render(recap=recap, emblems=emblems(recap), words=str, stylesheet=stylesheet())


def emblems(recap: Recap) -> set[str]:
    scenes = [scene for chapter in recap.chapters for scene in chapter.scenes]
    spreads = [passage.cards for scene in scenes for passage in scene.passages]
    spreads += [step.cards for scene in scenes for round in scene.rounds for step in round.steps]
    return {face.emblem for spread in spreads for face in spread}


def plot(chart: Chart) -> Plot:
    values = [v for series in chart.series.values() for v in series if v is not None]
    low, high = min(0, *values), max(chart.goal or 1, *values)
    size = int(10 ** floor(log10(max(1, (high - low) / 4))))
    step = next(size * n for n in (1, 2, 5, 10) if size * n * 5 >= high - low)
    low, high = floor(low / step) * step, ceil(high / step) * step

    def x(position: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * position / max(1, len(chart.labels) - 1), 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low), 1)

    lines = []
    for name, series in chart.series.items():
        known = [(n, value) for n, value in enumerate(series) if value is not None]
        lines.append((name, [(x(n), y(value)) for n, value in known], known[-1][1]))
    every = ceil(len(chart.labels) / 9)
    return Plot(
        lines,
        [(level, y(level)) for level in range(low, high + 1, step)],
        [(label, x(n)) for n, label in enumerate(chart.labels) if n % every == 0],
        y(chart.goal) if chart.goal else None,
    )
