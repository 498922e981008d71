"""Preparing an evening: the odds of a fight, and a scratch journal to try it in."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli import output
from cli.arguments import argument, option
from cli.context import context_of
from cli.verb import Verbs
from journal import Refused, StorageError, Store, Unusable, files
from journal.text import fold, quoted
from projections.wording.lines import Line

if TYPE_CHECKING:
    from projections.forecast_report import Report

verbs = Verbs("Preparing", "preparing")

_FLAGS = {"using": "--using ABILITY", "task": "--task TASK"}


@verbs.runs("forecast")
def forecast(
    ctx: typer.Context,
    names: Annotated[
        list[str] | None, argument("[NAME]...", "Who takes part, even hidden; else the scene.")
    ] = None,
    task: Annotated[str | None, option("--task", "TASK", "A long task, not a fight.")] = None,
    using: Annotated[
        list[str] | None, option("--using", "ABILITY", "One that the task allows. Repeat for more.")
    ] = None,
    runs: Annotated[int, option("--runs", "N", "How many times to play it; else 1000.")] = 1000,
    seed: Annotated[int | None, option("--seed", "N", "Get the same answer again.")] = None,
    rule: Annotated[
        list[str] | None,
        option("--rule", "OPTION=VALUE", "Compare a table option with the present one."),
    ] = None,
) -> None:
    """Play a GodWar fight or long task many times, and give the odds."""
    from journal.simulation import forecasting
    from projections.forecast_report import report

    context = context_of(ctx)
    abilities = [word for typed in using or () for word in typed.replace(",", " ").split()]
    try:
        with output.progress("Playing it out") as progress:
            answer = forecasting.forecast(
                context.campaign,
                names or (),
                task=task,
                using=abilities,
                runs=runs,
                seed=seed,
                rules=_rules(rule or []),
                progress=progress,
            )
    except Unusable as error:
        if error.field in _FLAGS:
            error.hint = f"{error.hint} with {_FLAGS[error.field]}"
        raise
    context.answer(answer, lambda: _show(report(answer, context.campaign.system), answer["seed"]))


def _rules(typed: list[str]) -> dict[str, str]:
    rules: dict[str, str] = {}
    for words in typed:
        name, _, value = words.partition("=")
        if not name.strip() or not value.strip():
            raise Unusable(
                f"{words[:80]!r} is not an option and a value.",
                hint="write it like --rule initiative=total",
            )
        if rules.setdefault(fold(name), value) != value:
            raise Unusable(f"{name[:80]} is given two values.", hint="compare one at a time")
    return rules


def _show(told: "Report", seed: int) -> None:
    width = 32 // len(told.columns)
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    rows: list[list[output.Cell]] = []
    for chart in told.charts:
        rows.append([Line(chart.title, "heading"), *(Line(c, "heading") for c in told.columns)])
        for row in chart.rows:
            bars = (f"{bar.text:>4} {block * round(bar.share * width)}" for bar in row.bars)
            rows.append([f"  {row.label}", *(Line(bar, row.tone) for bar in bars)])
    output.say(*told.lines, "")
    output.grid([""] * (1 + len(told.columns)), rows)
    notes = [*told.notes, f"Nothing was recorded. --seed {seed} gives this answer again."]
    output.say("", *(Line(note, "sums") for note in notes))


@verbs.runs("rehearse")
def rehearse(
    ctx: typer.Context, file: Annotated[Path, argument("FILE", "A new journal file.")]
) -> None:
    """Start a scratch journal with this cast and these options, and shuffles of its own."""
    context = context_of(ctx)
    context.require_gm("start a rehearsal")
    campaign = context.campaign
    taken = Refused(f"{file} exists already, and was left as it is.", hint="choose a new name")
    if os.path.lexists(file):
        raise taken
    if not os.path.isdir(file.parent):
        raise Unusable(f"{file} cannot be written.", hint="name a file in a folder that exists")
    try:
        with files.beside(file) as draft:
            with Store(draft, create=True) as store:
                rehearsal = store.rehearse(campaign)
            if not files.place(draft, file):
                raise taken
    except OSError as error:
        raise StorageError(
            f"{file} could not be written: {error.strerror}.",
            hint="choose a place that has room, and that you may write to",
        ) from None
    context.answer(
        {"campaign": rehearsal.name, "id": rehearsal.id, "file": str(file)},
        lambda: output.say(
            f"{rehearsal.name} is in {file}, with the same cast and shuffles of its own.",
            f"Try it with `journal play -j {quoted(str(file))}`, and delete the file afterwards.",
        ),
    )
