"""Reaching players elsewhere, through a tunnel program that the host has installed."""

import asyncio
import re
import shutil
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from journal.errors import Refused, Unusable
from journal.text import printable
from service.links import base_url


class Program(NamedTuple):
    title: str
    command: tuple[str, ...]  # with {port}
    download: str
    note: str


PROGRAMS = {
    "tailscale": Program(
        "Tailscale Funnel",
        ("tailscale", "funnel", "{port}"),
        "https://tailscale.com/download",
        "It needs a free account, and keeps its address from one evening to the next.",
    ),
    "cloudflare": Program(
        "Cloudflare",
        ("cloudflared", "tunnel", "--url", "http://127.0.0.1:{port}"),
        "https://github.com/cloudflare/cloudflared/releases",
        "It needs no account, but gets a new address each time. Players then need new links, "
        "and their browsers lose their receipts.",
    ),
}
PATIENCE = 60  # seconds, for a new address to become known
_CHECK_EVERY = 30
_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?/?(?![^\s|])")
_THE_MAKERS = re.compile(r"(^|\.)(tailscale|cloudflare|api\.trycloudflare)\.com$")


def installed() -> list[str]:
    return [name for name, program in PROGRAMS.items() if shutil.which(program.command[0])]


def chosen(name: str | None) -> Program:
    """The one that is named, or else the first that is installed."""
    if name and name not in PROGRAMS:
        raise Unusable(
            f"There is no tunnel called {name[:40]!r}.", hint="choose tailscale or cloudflare"
        )
    for found in installed():
        if name in (None, "", found):
            return PROGRAMS[found]
    wanted = [PROGRAMS[name]] if name else PROGRAMS.values()
    ways = ", or ".join(f"{each.command[0]} from {each.download}" for each in wanted)
    raise Refused(
        "That tunnel program is not installed." if name else "No tunnel program is installed.",
        hint=f"get {ways}",
    )


class Tunnel:
    """One run of a program. `url` is set while its address is known to have answered."""

    def __init__(self, program: Program, port: int) -> None:
        self.program, self._port = program, port
        self.url: str | None = None
        self.trouble: str | None = None
        self._address: str | None = None
        self._said = deque[str](maxlen=4)
        command = [word.format(port=port) for word in program.command]
        try:
            self._process = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise Refused(
                f"{command[0]} cannot be started: {error.strerror}.", hint="install it again"
            ) from None
        self._reader = threading.Thread(target=self._listen, daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def last_words(self) -> list[str]:
        """They may hold a link at which the host must allow the tunnel."""
        return list(self._said)

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in filter(str.strip, lines):
                self._said.append(printable(line.strip()[:300]))
                for found in map(urlsplit, _ADDRESS.findall(line)):
                    with suppress(Unusable, ValueError):
                        if found.port != self._port and not _THE_MAKERS.search(
                            found.hostname or ""
                        ):
                            self._address = self._address or base_url(found.geturl())

    async def watch(self, on_open: Callable[[str], object]) -> None:
        """Returns when the tunnel has ended."""
        deadline, check_at = time.monotonic() + PATIENCE, 0.0
        while self.is_running:
            if self._address and time.monotonic() >= check_at:
                answers = await _answers(self._address)
                if answers and not self.url:
                    self.url = self._address
                    on_open(self.url)
                self.trouble = (
                    "The address does not answer just now." if self.url and not answers else None
                )
                check_at = time.monotonic() + (_CHECK_EVERY if answers else 2)
            if not self.url and time.monotonic() > deadline:
                await asyncio.to_thread(self.stop)
                self.trouble = (
                    f"{self._address} never answered."
                    if self._address
                    else "The tunnel gave no address."
                )
                return
            await asyncio.sleep(0.2)
        await asyncio.to_thread(self._reader.join, 1)
        self.url, self.trouble = (
            None,
            "The tunnel has stopped, so players elsewhere cannot reach the table.",
        )

    def stop(self) -> None:
        self.url = None
        self._process.terminate()
        try:
            self._process.wait(3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


async def _answers(address: str) -> bool:
    with suppress(httpx.HTTPError, ValueError):
        async with await asyncio.to_thread(httpx.AsyncClient, timeout=5) as client:
            return bool((await client.get(f"{address}/healthz")).json() == {"status": "ok"})
    return False
