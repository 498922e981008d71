"""How whole commands grow with the campaign."""

import re
from functools import partial
from itertools import cycle

from journal import Store
from tests.benchmarks.campaigns import apart
from tests.benchmarks.measuring import Figure, side_by_side, whole_process
from tests.harness import ROOT, Table


def at_any_length(campaigns):
    far = cycle([0.3, 0.3, 0.9, 0.9])  # each rewind crosses most of the campaign
    for short, long in ((1_000, 100_000), (200, 50_000)):
        paths = {size: campaigns.copy(size) for size in (long, short)}
        lines = {
            "status": lambda size: ["status"],
            "status --at": lambda size: ["status", "--at", size // 2 + 49],
            "log --last 20": lambda size: ["log", "--last", 20],
            "undo": lambda size: ["undo"],
            "rewind": lambda size: ["rewind", "--to", int(size * next(far))],
        }
        for name, words in lines.items():
            works = (partial(_once, words, size, path) for size, path in paths.items())
            yield Figure(
                f"`{name}` at {long:,} entries, against {short:,}",
                *side_by_side(*works, times=15),
                1.25,
            )
    paths = [campaigns.copy(50_000), campaigns.new_path()]
    apart(_add_an_evening, *paths)
    works = (partial(whole_process, "recap", "-j", path) for path in paths)
    yield Figure(
        "`recap` of an evening after 50,000 entries, against that evening alone",
        *side_by_side(*works, times=15),
        1.5,
    )


def _once(words, size, path):
    whole_process(*words(size), "-j", path)


def _add_an_evening(long, alone):
    evening = (
        (ROOT / "examples/salt-road.play").read_text("utf-8").replace('init "The Salt Road"', "")
    )
    evening = (
        evening.replace("import ", f"import {ROOT}/examples/")
        .replace("session end", "")
        .replace("session start", "note")
    )
    # Their numbers would mean something else in a long campaign.
    evening = re.sub(r"^(ruling|share|reword|thread close) ", "note ", evening, flags=re.MULTILINE)
    evening = re.sub(r'--alias ("[^"]*"|\S+)', "", evening)  # random play may have taken them
    with Store(long) as store:
        campaign = store.campaign()
        for member in campaign.status().roster:
            campaign.do({"type": "rename", "name": member.name, "to": f"Old {member.id}"})
            if not member.retired:
                campaign.do({"type": "retire", "name": f"Old {member.id}"})
        for option in campaign.options():
            campaign.do({"type": "rule", "option": option.name, "value": option.default})
        campaign.do({"type": "scene", "title": "Between"})
        for _ in range(2):
            campaign.do({"type": "session.start"})
    Table(long, evening).context.close()
    Table(alone, f"init Alone\n{evening}").context.close()


def in_bulk(campaigns):
    sizes = (100_000, 10_000)
    paths = {size: campaigns.copy(size) for size in sizes}
    exports = {size: campaigns.new_path(".jsonl") for size in sizes}
    lines = {
        "verify": lambda size: ["verify", "-j", paths[size]],
        "export": lambda size: ["export", "-o", exports[size], "-j", paths[size]],
        "import": lambda size: ["import", exports[size], "-j", campaigns.new_path()],
        "rebuild": lambda size: ["rebuild", "-j", paths[size]],
        "run": lambda size: ["run", campaigns.script(size), "-j", campaigns.new_path()],
    }
    for name, words in lines.items():
        peaks, most = [], 1000 if name == "run" else 300
        works = (lambda size=size: peaks.append(whole_process(*words(size))) for size in sizes)  # noqa: B023
        times = side_by_side(*works, times=1 if name == "run" else 3)
        memory = f"{max(peaks):.0f} MB of {most:,}: {'met' if max(peaks) < most else 'MISSED'}"
        yield Figure(f"`{name}` at 100,000 entries, against 10,000", *times, 11, memory)
