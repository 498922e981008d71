"""How long a move waits while another process reads the whole journal."""

import subprocess
import time
from statistics import median

from journal import Store
from tests.benchmarks.measuring import Figure
from tests.harness import COMMAND, environment

_BETWEEN_MOVES = 0.02
_LONGEST_WAIT = 0.5


def measure(campaigns):
    path = campaigns.copy(100_000)
    lines = {
        "verify": lambda: ["verify"],
        "backup": lambda: ["backup", campaigns.new_path()],
        "export": lambda: ["export", "-o", campaigns.new_path(".jsonl")],
    }
    with Store(path) as store:
        campaign = store.campaign()

        def move():
            time.sleep(_BETWEEN_MOVES)
            start = time.perf_counter()
            campaign.do({"type": "note", "text": "Meanwhile."})
            return time.perf_counter() - start

        move()
        for name, words in lines.items():
            alone, beside = [], []
            for _ in range(3):
                alone += [move() for _ in range(50)]
                command = [COMMAND, *words(), "-j", path]
                with subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL) as it:
                    while it.poll() is None:
                        beside.append(move())
                assert it.returncode == 0, name
            verdict = "met" if max(beside) <= _LONGEST_WAIT else "MISSED"
            yield Figure(
                f"a move beside `{name}` of 100,000 entries, against alone",
                median(beside),
                median(alone),
                note=f"the longest of {len(beside):,} took {max(beside) * 1000:.0f} ms; "
                f"{_LONGEST_WAIT * 1000:.0f} ms: {verdict}",
            )
