"""python -m tests.benchmarks [--keep FOLDER] [SUITE…]"""

import argparse
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from tests.benchmarks import (
    audit,
    beside,
    commands,
    forecast,
    notebook,
    pages,
    replay,
    retired,
    scaling,
    service,
)
from tests.benchmarks.campaigns import Campaigns

SUITES = {
    "replay": replay.measure,
    "commands": commands.measure,
    "scaling": scaling.at_any_length,
    "bulk": scaling.in_bulk,
    "beside": beside.measure,
    "retired": retired.measure,
    "notebook": notebook.measure,
    "audit": audit.measure,
    "forgeries": audit.forgeries,
    "service": service.measure,
    "boards": service.boards,
    "readers": service.long_reads,
    "pages": pages.measure,
    "forecast": forecast.measure,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=list(SUITES))
    parser.add_argument(
        "--keep", type=Path, help="keep the simulated campaigns here, and reuse them"
    )
    options = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    print("| What | Ours | Baseline | Ratio | Target |\n| --- | ---: | ---: | ---: | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        campaigns = Campaigns(options.keep or Path(scratch), Path(scratch))
        for name in options.suites:
            for figure in SUITES[name](campaigns):
                print(figure, flush=True)


main()
