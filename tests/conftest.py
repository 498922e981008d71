import gc
import itertools
import os
import time

import pytest
from hypothesis import HealthCheck, settings

from cli import main, output
from cli.words import split_line
from journal.workers import usable_cores
from tests.harness import Done, Table

pytest_plugins = ["tests.postgres"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Times are shown in the machine's zone. Tests, and the commands that they start, get a fixed one.
os.environ["TZ"] = "UTC"
if hasattr(time, "tzset"):
    time.tzset()


def pytest_collection_finish():
    gc.freeze()  # else each full collection walks every module and test
    gc.set_threshold(20_000)


def pytest_xdist_auto_num_workers():
    """Many tests wait for a server or the disk, so one more keeps the cores busy."""
    return usable_cores() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What runs in a browser, and the properties of simulated play, are for `make test-slow`."""
    for item in items:
        in_a_browser = "chromium" in item.fixturenames or item.path.name == "test_webkit.py"
        if in_a_browser or item.path.parent.name == "properties":
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, and never sees the developer's own journal."""
    monkeypatch.chdir(tmp_path)
    for name in ("JOURNAL_DB", "JOURNAL_CAMPAIGN", "COLUMNS", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))


@pytest.fixture
def given(tmp_path):
    """`given(script)` plays a script that starts with `init` into a new store."""
    tables, numbers = [], itertools.count(1)

    def start(script, location=None):
        tables.append(Table(location or tmp_path / f"table-{next(numbers)}.journal", script))
        return tables[-1]

    yield start
    for table in tables:
        table.context.close()


@pytest.fixture
def shell(capsys):
    """`shell("status --json")` runs a command line in this process."""

    def run(line, *more):
        capsys.readouterr()
        output.console.cache_clear()
        code = main.run([*split_line(line), *map(str, more)])
        return Done(code, *capsys.readouterr())

    return run
