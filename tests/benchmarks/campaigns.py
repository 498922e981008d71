"""Simulated GodWar campaigns of a given length."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context

from journal import Store
from projections.simulation.random_play import Player
from projections.spelling import spell_command

SEED = 7


class Campaigns:
    def __init__(self, folder, scratch):
        self.folder, self.scratch, self._numbers = folder, scratch, count()
        folder.mkdir(exist_ok=True)

    def new_path(self, ending=".journal"):
        return self.scratch / f"{next(self._numbers)}{ending}"

    def copy(self, entries):
        """A copy of the campaign of about this many entries. It ends between rounds."""
        return shutil.copy(self._made(entries), self.new_path())

    def script(self, entries):
        return self._made(entries).with_suffix(".play")

    def _made(self, entries):
        path = self.folder / f"simulated-{entries}.journal"
        if not path.with_suffix(".play").exists():
            path.unlink(missing_ok=True)
            apart(_simulate, path, entries)
        return path


def apart(work, *arguments):
    """In a process of its own: a child inherits its parent's peak memory, so this one stays small."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _simulate(path, entries):
    with Store(path, create=True) as store:
        player = Player(store.create("Benchmark", seed=SEED), SEED)
        campaign = player.campaign
        campaign.batch(lambda _: player.open())
        while (left := entries - len(campaign)) > 0 or campaign.status().in_round:
            campaign.batch(lambda _: [player.step() for _ in range(max(1, min(500, left // 2)))])
        played = campaign.entries(live=False, within=range(2, len(campaign) + 1))
        lines = [
            spell_command("godwar", entry.command) for entry in played if not entry.header.amends
        ]
    path.with_suffix(".play").write_text(
        "\n".join([f"init Benchmark --seed {SEED}", *lines]), "utf-8"
    )
