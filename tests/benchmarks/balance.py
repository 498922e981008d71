"""python -m tests.benchmarks.balance [holding] [arcana] [--runs N]: the figures in docs/preparing.md."""

import argparse
import tempfile
from pathlib import Path
from random import Random

from msgspec import structs

from journal.rules.godwar.system import SYSTEM
from journal.simulation.forecasting import prepare
from journal.simulation.godwar.runs import Run
from journal.simulation.trials import Question
from tests.harness import ROOT, Table

FIGHTER = "--armor 1 {ability}=4 athletics=2 perception=2 dodge=3 toughness=4 willpower=3"


def twins(folder, each=1, ability="melee", more=""):
    lines = ["init Twins"]
    for n in range(each):
        for name, role in ((f"Hero{n}", ""), (f"Foe{n}", "--npc")):
            lines.append(f"character add {name} {role} {FIGHTER.format(ability=ability)}")
            lines.append(f"weapon {name} arm --bonus 2 --default {ability}")
    location = Path(tempfile.mkdtemp(dir=folder), "twins.journal")
    return Table(location, "\n".join([*lines, more])).campaign


def holding(folder, runs):
    print("| Twins | The first style's wins | `initiative action` | `initiative total` |")
    print("| --- | --- | ---: | ---: |")
    for each in (1, 3):
        asked = prepare(twins(folder, each), Question(), runs, 1, {"initiative": "total"})
        for styles in (("hold", "commit"), ("hold", "balanced"), ("balanced", "commit")):
            trials = [structs.replace(trial, styles=styles) for trial in asked.trials]
            total = asked._replace(trials=trials).play()
            shares = f"{total['present']['win']:.0%} | {total['win']:.0%}"
            print(f"| {each} a side | {' against '.join(styles)} | {shares} |", flush=True)


def wins_with(card, trial, runs):
    """The hero's share of wins, when the card is sure to be in their first hand."""
    wins = 0
    for number in range(runs):
        run = Run(trial, number)
        deck = run.state.fighters[trial.heroes[0]].deck
        Random(number).shuffle(deck.pile)
        at = deck.pile.index(card)
        deck.pile[0], deck.pile[at], deck.ordered = card, deck.pile[0], True
        wins += run.play().ending == "win"
    return wins / runs


def arcana(folder, runs):
    house = (ROOT / "examples/house-arcana.play").read_text("utf-8")
    attacks = ("melee", "ranged", "magic")
    trials = {a: prepare(twins(folder, 1, a, house), Question(), seed=1).trials[0] for a in attacks}
    meanings = SYSTEM.unpack(trials["melee"].state).arcana
    print("| In the first hand | Attack | Wins |\n| --- | --- | ---: |")
    yardsticks = [*(("5c", a) for a in attacks), ("10c", "melee"), ("priestess", "melee")]
    house_cards = [
        (c, next((a for a in m.on if a in attacks), "melee")) for c, m in meanings.items()
    ]
    for card, attack in [*yardsticks, ("fool", "melee"), *house_cards]:
        print(f"| {card} | {attack} | {wins_with(card, trials[attack], runs):.0%} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=["holding", "arcana"])
    parser.add_argument("--runs", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for study in options.studies:
            {"holding": holding, "arcana": arcana}[study](scratch, options.runs)
