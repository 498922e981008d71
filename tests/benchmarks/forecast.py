"""The forecast: a command on the bare state against one in a trial, and two cores against one."""

import tempfile
from pathlib import Path

from msgspec import structs

import projections
from journal.audience import GM
from journal.rules.engine.draft import Occasion
from journal.rules.godwar.system import SYSTEM
from journal.simulation.forecasting import prepare
from journal.simulation.godwar.runs import Run
from journal.simulation.trials import Question
from tests.benchmarks.measuring import Figure, side_by_side
from tests.harness import ROOT, Table

FIGHT = f"""
init Fight --seed 1
character import "{ROOT}/examples/party.csv"
character add Malvo --npc --destiny 7 --armor 3 melee=5 athletics=3 dodge=3 toughness=6 willpower=4
weapon Malvo sabre --bonus 3 --default melee
minions add Cultists --destiny 2 --result 10 --health 8 --count 6 --defense 8 --damage 3
"""


class Noted(Run):
    """A run with the campaign's own shuffles, so that the campaign will take the same commands."""

    def __init__(self, trial, run, secret):
        super().__init__(trial, run)
        self.state.secret, self.commands = secret, []

    def give(self, command):
        self.commands += [command] if command else []
        return super().give(command)


def measure(campaigns, runs=5000, times=3):
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Path(folder, "fight.journal"), FIGHT)
        yield from _a_command(table.campaign)

        def on(cores, runs=runs):
            return lambda: projections.forecast(table.campaign, runs=runs, seed=1, cores=cores)

        two, one, usual = side_by_side(on(2), on(1), on(None, 1000), times=times)
        note = f"{one / two:.2f} times as fast; the default 1,000 runs take {usual:.1f} s"
        yield Figure(f"{runs:,} runs on two cores, against one", two, one, 1 / 1.6, note)
        table.context.close()


def _a_command(campaign):
    trial = structs.replace(prepare(campaign, Question()).trials[0], seed=1)
    secret = campaign._writer.states.at(len(campaign)).secret
    noted = [Noted(trial, run, secret) for run in range(20)]
    for run in noted:
        run.play()
    count = sum(len(run.commands) for run in noted)

    def bare():
        for run in noted:
            state = SYSTEM.unpack(trial.state)
            state.secret = secret
            for number, command in enumerate(run.commands, 1):
                SYSTEM.decide(state, command, Occasion(GM, number))

    def with_tactics():
        for run in range(len(noted)):
            Noted(trial, run, secret).play()

    def in_trials():
        for run in noted:
            with campaign.trial():
                for command in run.commands:
                    campaign.do(command)

    ours, whole, theirs = side_by_side(bare, with_tactics, in_trials, times=7)
    what = "A forecast's command, against the same in `Campaign.trial`"
    yield Figure(what, ours / count, theirs / count, 1 / 3)
    yield Figure("The same, with the time taken to choose it", whole / count, theirs / count)
