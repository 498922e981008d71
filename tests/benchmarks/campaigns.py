"""Simulated GodWar campaigns of a given length."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import count, pairwise
from multiprocessing import get_context

from journal import Store
from journal.meta.commands import Disclose, Ruling
from journal.meta.notebook.commands import SharePage
from journal.rules.shared.commands import Reveal
from journal.simulation.random_play import Player
from projections.wording.spelling import spell_command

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
        lines = list(_as_typed(campaign))
    path.with_suffix(".play").write_text(
        "\n".join([f"init Benchmark --seed {SEED}", *lines]), "utf-8"
    )


def _as_typed(campaign):
    """Without the entries that another command brings about."""
    for before, entry in pairwise(campaign.entries(live=False)):
        on_reveal = isinstance(before.command, Reveal) and isinstance(entry.command, SharePage)
        on_reveal = on_reveal and entry.command.title == before.command.name
        on_amend = before.header.amends and isinstance(entry.command, Disclose)
        on_ruling = isinstance(before.command, Ruling) and before.command.accept
        is_set_off = entry.header.automatic or on_reveal or on_amend or on_ruling
        if not (entry.header.amends or is_set_off):
            yield spell_command("godwar", entry.command)
