"""What an audit costs, and what share of forgeries a player's catches."""

from collections import Counter
from functools import partial
from random import Random
from typing import NamedTuple

import projections
from journal import SYSTEMS, Store
from tests.benchmarks.campaigns import apart
from tests.benchmarks.measuring import Figure, side_by_side, whole_process
from tests.forging import Forger, findings_in, honest_game
from tests.harness import Table

_GAMES, _OF_A_KIND = 10, 2
_ROUND = "deal\nnote Something.\nthread open Something\nend-round\n"


def measure(campaigns):
    path, peaks = campaigns.copy(100_000), []
    ours, baseline = side_by_side(
        lambda: peaks.append(whole_process("audit", "-j", path)),
        lambda: whole_process("verify", "-j", path),
        times=2,
    )
    memory = f"{max(peaks):.0f} MB of 400: {'met' if max(peaks) < 400 else 'MISSED'}"
    yield Figure("a full audit of 100,000 entries, against `verify`", ours, baseline, 5, memory)
    paths = [path, campaigns.copy(10_000)]
    sessions = [apart(_add_a_session, each) for each in paths]
    for whose, viewer in (("the GM's", "gm"), ("a player's", "Hero")):
        works = (
            partial(whole_process, "audit", "--session", session, "--as", viewer, "-j", each)
            for each, session in zip(paths, sessions, strict=True)
        )
        what = f"{whose} audit of one session at 100,000 entries, against 10,000"
        yield Figure(what, *side_by_side(*works, times=9), 1.25)


def _add_a_session(path):
    script = "rule decks digital\ncharacter add Hero\nscene Last Hero\nsession start\nsession start Audited\n"
    table = Table(path, script + _ROUND * 50)
    session = table.status().session
    projections.audit(table.campaign, session=session)
    table.context.close()
    return session


class Share(NamedTuple):
    what: str
    caught: int
    tried: int

    def __str__(self):
        return f"| {self.what} | {self.caught} | {self.tried} | {self.caught / self.tried:.2f} | |"


def forgeries(campaigns):
    """One value of one visible event is changed, in games with open dealing and opened sheets."""
    for system in SYSTEMS:
        caught, tried = Counter(), Counter()
        with Store(campaigns.new_path(), create=True) as store:
            for seed in range(_GAMES):
                campaign, forged = (
                    honest_game(store, system, seed, 300),
                    campaigns.new_path(".jsonl"),
                )
                view = campaign.seen_by(campaign.status().roster[0].name)
                forger = Forger(list(view.export()), Random(seed))
                for kind, places in forger.places.items():
                    for place in forger.random.sample(places, min(len(places), _OF_A_KIND)):
                        forger.forged(place, forged)
                        caught[kind] += bool(findings_in(forged))
                        tried[kind] += 1
        yield Share(f"{system}: all", caught.total(), tried.total())
        yield from (
            Share(f"{system}: `{kind}`", caught[kind], tried[kind]) for kind in sorted(tried)
        )
