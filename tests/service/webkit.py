"""WebKitGTK, the engine of an iPhone's browser, on a screen of its own and driven by WebDriver."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.postgres import eventually, free_port, missing

AT_REST = "return document.body.matches(':not([aria-busy], [data-settling], [data-picking])')"
# WebDriver cannot search by label, so this finds the control in front whose name matches.
FIND = """
    const [selector, pattern] = arguments;
    const place = document.querySelector("#dialog") ?? document;
    const words = (node) => node.nodeType === Node.TEXT_NODE ? node.data
        : node.getAttribute("aria-label") ?? [...node.childNodes].map(words).join(" ");
    const name = (control) => words(control.labels?.[0] ?? control).trim();
    const found = [...place.querySelectorAll(selector)]
        .find((control) => !control.disabled && new RegExp(pattern).test(name(control)));
    found?.scrollIntoView({ block: "center" });
    return found?.labels?.[0] ?? found ?? null;
"""


class Browser:
    def __init__(self, client):
        self.client = client
        self.session = ""
        self.session = "/" + self.post("", capabilities={})["sessionId"]

    def post(self, path, **body):
        answer = self.client.post(f"/session{self.session}{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.post("/execute/sync", script=script, args=arguments)

    def wait_for(self, script, *arguments):
        deadline = time.monotonic() + 20
        while not (found := self.run(script, *arguments)):
            assert time.monotonic() < deadline, (arguments or script, self.text())
            time.sleep(0.05)
        return found

    def text(self):
        return self.run("return document.body.innerText")

    def open(self, link):
        self.post("/url", url=link)
        self.wait_for("return document.querySelector('#connection.live')")

    def caught_up(self, campaign):
        self.wait_for("return document.body.dataset.entries == arguments[0]", len(campaign))

    def click(self, selector, name):
        self.wait_for(AT_REST)
        (element,) = self.wait_for(FIND, selector, name).values()
        self.post(f"/element/{element}/click")
        self.wait_for(AT_REST)
        assert not self.run("return document.querySelector('#error')?.innerText")

    def press(self, name):
        self.click("button", name)

    def tap(self, *names):
        for name in names:
            self.click("input", f"^{name}")


def _started(stack, *words, **options):
    process = stack.enter_context(subprocess.Popen(words, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


@contextmanager
def webkit(home):
    driver = shutil.which("WebKitWebDriver") or missing("WebKitWebDriver")
    xvfb, port = shutil.which("Xvfb") or missing("Xvfb"), free_port()
    with ExitStack() as stack:
        words = "-displayfd 1 -nolisten tcp -screen 0 1280x1024x24"
        screen = _started(stack, xvfb, *words.split(), stdout=subprocess.PIPE, text=True)
        settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
        settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "PATH": os.environ["PATH"]}
        _started(stack, driver, "--host=127.0.0.1", f"--port={port}", env=settings)
        client = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
        )

        def is_up():
            with suppress(httpx.ConnectError):
                return client.get("/status").is_success

        eventually(is_up)
        browser = Browser(client)
        stack.callback(client.delete, f"/session{browser.session}")
        yield browser
