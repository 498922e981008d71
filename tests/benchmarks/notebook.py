"""How reading the notebook, and recording beside it, grow with the pages and the campaign."""

from functools import partial
from itertools import cycle
from random import Random

import projections
from journal import Store
from tests.benchmarks.campaigns import apart
from tests.benchmarks.measuring import Figure, side_by_side, whole_process

_SIZES = {100_000: 2_000, 10_000: 200}
_WORDS = [
    "salt",
    "road",
    "abbey",
    "bell",
    "ferry",
    "ledger",
    "mine",
    "chapel",
    "toll",
    "pilgrim",
    "winter",
    "coin",
    "oath",
    "letter",
]


def measure(campaigns):
    paths = [campaigns.copy(entries) for entries in _SIZES]
    for path, pages in zip(paths, _SIZES.values(), strict=True):
        apart(_write_a_notebook, path, pages)
    with Store(paths[0]) as large, Store(paths[1]) as small:
        asked = {
            "a hero's page": (
                ["page", "show", "Hero"],
                lambda s, c: projections.page(s, c, "Hero"),
            ),
            "a search": (["search", "bell"], lambda s, c: projections.search(s, c, "bell")),
            "`previously`": (["previously"], lambda s, c: projections.previously(c)),
        }
        for name, (words, read) in asked.items():
            what = f"{name} at 2,000 pages and 100,000 entries, against a tenth"
            processes = (partial(whole_process, *words, "-j", path) for path in paths)
            yield Figure(f"{what}: whole process", *side_by_side(*processes, times=11), 1.5)
            calls = (partial(read, store, store.campaign()) for store in (large, small))
            yield Figure("the same, in process", *side_by_side(*calls, times=21), 1.5)
        with Store(campaigns.copy(100_000)) as bare:
            moves = (_blows(store.campaign()) for store in (large, bare))
            what = "a move with those 2,000 pages, against the same with none"
            yield Figure(what, *side_by_side(*moves, times=1000), 1.1)
    yield from _writing(campaigns)


def _writing(campaigns):
    scripts, paths = [], {}
    for pages in _SIZES.values():
        lines = (
            f"page write 'Place {n}' 'Near [[Place {n // 2}]].' --alias P{n}" for n in range(pages)
        )
        scripts.append(campaigns.new_path(".play"))
        scripts[-1].write_text("\n".join(["init Atlas", *lines]))

    def run(script):
        paths[script] = campaigns.new_path()
        whole_process("run", script, "--quiet", "-j", paths[script])

    def audit(script):
        whole_process("audit", "-j", paths[script])

    for name, work in (("a script that writes", run), ("an audit of", audit)):
        times = side_by_side(*(partial(work, script) for script in scripts), times=3)
        yield Figure(f"{name} 2,000 pages, against 200", *times, 11)


def _blows(campaign):
    campaign.do({"type": "character.add", "name": "Target", "abilities": {"toughness": 5}})
    blows = cycle({"type": kind, "name": "Target", "amount": 3} for kind in ("damage", "heal"))
    return lambda: campaign.do(next(blows))


def _write_a_notebook(path, pages):
    """Then the same evening ends both campaigns, so that `previously` has the same to tell."""
    random = Random(1)

    def text(words):
        return " ".join(random.choices(_WORDS, k=words)) + f" [[Place {random.randrange(pages)}]]."

    def write(campaign):
        campaign.do({"type": "rename", "name": campaign.status().roster[0].name, "to": "Hero"})
        for thread in campaign.notebook().open_threads:
            campaign.do({"type": "thread.close", "thread": thread.id})
        for n in range(pages):
            campaign.do({"type": "page.write", "title": f"Place {n}", "text": f"{text(80)} Hero"})
        for _ in range(2):
            campaign.do({"type": "session.start"})
        for n in range(60):
            campaign.do({"type": "thread.open" if n % 12 == 0 else "note", "text": text(12)})

    with Store(path) as store:
        (campaign := store.campaign()).batch(write)
        projections.search(store, campaign, "bell")
