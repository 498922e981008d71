"""The forecast: a fight or a long task, played many times on a copy of the rules' state."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import median_low
from typing import Any, NamedTuple

from msgspec import structs

from journal import Campaign, Forbidden, Refused, Unusable
from journal.audience import GM
from journal.errors import give
from journal.rules.engine.draft import Occasion
from journal.rules.shared.commands import Rule
from journal.rules.shared.events import OptionSet
from journal.simulation.batches import Progress, play_all
from journal.simulation.systems import forecaster_of
from journal.simulation.trials import Outcome, Question, Trial
from journal.systems import rules_of

RUNS = 1000
MOST_RUNS = 100_000
_Z = 1.96  # right 19 times in 20


class Prepared(NamedTuple):
    """A forecast that no longer needs its campaign."""

    trials: list[Trial]  # as asked; then, if options were changed, as the table plays now
    runs: int
    names: dict[str, str]
    groups: frozenset[str]
    rules: dict[str, str]

    def play(
        self, cores: int | None = None, progress: Progress | None = None, background: bool = False
    ) -> dict[str, Any]:
        trial = self.trials[0]
        asked, *present = play_all(self.trials, self.runs, cores, progress, background)
        answer = self._figures(asked) | {"seed": trial.seed}
        heroes, foes = ([self.names[who] for who in side] for side in (trial.heroes, trial.foes))
        if trial.task:
            answer |= {"task": self.names[trial.task], "using": [*trial.using], "workers": heroes}
        else:
            answer |= {"heroes": heroes, "foes": foes}
        if present:
            answer |= {"rules": self.rules, "present": self._figures(present[0])}
        return answer | {"tactics": list(forecaster_of(trial.system).tactics(bool(trial.task)))}

    def _figures(self, outcomes: list[Outcome]) -> dict[str, Any]:
        trial, runs = self.trials[0], len(outcomes)
        good, bad = ("complete", "failed") if trial.task else ("win", "loss")
        endings = Counter[str](outcome.ending for outcome in outcomes)
        lengths = Counter(outcome.rounds for outcome in outcomes)
        figures: dict[str, Any] = {
            "runs": runs,
            **{ending: endings[ending] / runs for ending in (good, bad, "undecided")},
            "margin": margin_of_error(endings[good] / runs, runs),
            "rounds": _spread(outcome.rounds for outcome in outcomes)
            | {"shares": {str(n): lengths[n] / runs for n in sorted(lengths)}},
        }
        if trial.task:
            return figures | {"minutes": _spread(outcome.minutes for outcome in outcomes)}
        down = Counter(who for outcome in outcomes for who in outcome.down)
        dead = Counter(who for outcome in outcomes for who in outcome.dead)
        cast = (*trial.heroes, *trial.foes)
        figures["characters"] = {
            self.names[who]: {"down": down[who] / runs, "dead": dead[who] / runs}
            for who in cast
            if who not in self.groups
        }
        figures["minions"] = {
            self.names[who]: {"out": down[who] / runs} for who in cast if who in self.groups
        }
        return figures


def margin_of_error(share: float, runs: int) -> float:
    """To the far end of Wilson's interval, which unlike the usual one is not 0 at 0% and 100%."""
    weight = _Z**2 / runs
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return round(abs(centre - share) + half, 4)


def _spread(numbers: Iterable[int]) -> dict[str, Any]:
    """At least eight runs in ten lie from `low` to `high`."""
    ordered = sorted(numbers)
    tenth = len(ordered) // 10
    return {"median": median_low(ordered), "low": ordered[tenth], "high": ordered[-1 - tenth]}


def prepare(
    campaign: Campaign,
    question: Question,
    runs: int = RUNS,
    seed: int | None = None,
    rules: Mapping[str, str] | None = None,
) -> Prepared:
    if not campaign.viewer.gm:
        raise Forbidden("Only the GM can ask for a forecast.", hint="ask the GM")
    forecaster, system = forecaster_of(campaign.system), rules_of(campaign.system)
    if not 1 <= runs <= MOST_RUNS:
        raise Unusable(
            f"A forecast takes from 1 to {MOST_RUNS:,} runs.",
            hint=f"{RUNS:,} are right to about 3 in 100",
            field="runs",
        )
    if seed is not None and abs(seed) >= 2**53:
        raise Unusable("The seed is too large.", hint="give at most 15 digits", field="seed")
    with campaign.trial():
        state, status = campaign.bare_state(), campaign.status()
    if status.in_round:
        raise Refused(
            f"A forecast is made between rounds, and round {status.round} is open.",
            hint="finish the round first",
            remedies=[give("end-round")],
        )
    changed, asked = system.unpack(system.pack(state)), {}
    for option, value in (rules or {}).items():
        (_, event), *_ = system.decide(changed, Rule(option, str(value)), Occasion(GM, 1)).emitted
        assert isinstance(event, OptionSet)
        asked[event.option] = event.value
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    trials = [
        structs.replace(forecaster.trial(each, question), seed=seed)
        for each in ([changed, state] if asked else [state])
    ]
    groups = frozenset(member.id for member in status.roster if member.kind == "group")
    return Prepared(trials, runs, {m.id: m.name for m in status.roster}, groups, asked)


def forecast(
    campaign: Campaign,
    names: Sequence[str] = (),
    *,
    task: str | None = None,
    using: Sequence[str] = (),
    runs: int = RUNS,
    seed: int | None = None,
    rules: Mapping[str, str] | None = None,
    cores: int | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """For the GM: the odds of a fight, or of a `task`. Nothing is recorded.

    With `rules`, the figures are for those options, and `present` has them as the table plays now.
    """
    if cores is not None and cores < 1:
        raise Unusable("A forecast needs at least one core.", hint="give 1 or more", field="cores")
    question = Question(_several(names), task, _several(using))
    return prepare(campaign, question, runs, seed, rules).play(cores, progress)


def _several(words: Sequence[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)
