import itertools
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.harness import Table
from tests.postgres import missing
from tests.service.chat import chatting
from tests.serving import FIGHT, serving

_NUMBERS = itertools.count(1)


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """One server for a module. Each test plays a campaign of its own in its store."""
    location = tmp_path_factory.mktemp("hall") / "hall.journal"
    Table(location, "init Lobby").context.close()
    with serving(location) as server:
        server.location = location
        yield server


@pytest.fixture
def start(hall, given):
    """`start(script)` plays a script into the hall's store, under a name of its own."""

    def play(script=FIGHT):
        first, _, rest = script.strip().partition("\n")
        system = " --system gamecraft" if "gamecraft" in first else ""
        name = f"Table {next(_NUMBERS)}"
        return given(f'init "{name}"{system}\n{rest}\nseat add GM --gm', hall.location)

    return play


@pytest.fixture
def chat():
    with chatting() as running:
        yield running


@pytest.fixture(scope="session")
def chromium():
    # The shell is the same engine without the browser's own windows, which are slow to open.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None) or missing("Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def sit(chromium):
    """`sit(link)` opens a link in a browser context of its own, and waits until it is live."""
    contexts, faults = [], []

    def open_link(link, phone=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
        contexts.append(chromium.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(link)
        page.locator("#connection.live").wait_for()
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
