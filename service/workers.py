"""One server in several processes. A campaign has its own, so that its screens are drawn together.

Any process can answer any request. So a connection that lands in another only costs more.
"""

import asyncio
import multiprocessing
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle
from typing import NamedTuple, NoReturn

from journal import Store
from service.host.access import PlayExample
from service.server import Server

_CAMPAIGN = re.compile(rb"(?:/table/|/api/campaigns/|\bseat-)([0-9a-f]{16})")  # a path or a cookie
_FIRST_WORDS = 5  # seconds to wait for them, before the first process takes a connection
_LOOKED_AT = 4096  # bytes
_MOST_WAITING = 100  # connections, to be sent to one worker
_PAUSE = 0.05  # seconds, while too many files are open


class Site(NamedTuple):
    store: Store
    public_url: str | None
    play_example: PlayExample | None

    def server(self, *, is_first: bool) -> Server:
        store, public_url, example = self
        return Server(store, public_url, play_example=example, stays_up=True, is_first=is_first)


def serve(site: Site, listener: socket.socket, processes: int) -> None:
    if processes == 1:
        return site.server(is_first=True).run([listener])
    address = listener.getsockname()[:2]
    others = [_Worker(site, address) for _ in range(processes - 1)]
    try:
        first = site.server(is_first=True)
        first.network.listening.append(address)
        first.chores.append(partial(_accept, listener, first, others))
        first.run([])
    finally:
        for worker in others:
            worker.process.terminate()  # SIGTERM, so each stops as the first did
        for worker in others:
            worker.process.join()


class _Worker:
    def __init__(self, site: Site, address: tuple[str, int]) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawn.Pipe()
        self._sending, self._waiting = ThreadPoolExecutor(1), 0
        self.process = spawn.Process(target=_work, args=(site, address, far_end))
        with far_end:
            self.process.start()

    async def adopt(self, connection: socket.socket) -> None:
        """A worker that hangs must not use up the files of the process that accepts for all."""
        if self._waiting >= _MOST_WAITING:
            raise BlockingIOError
        send = partial(send_handle, self._pipe, connection.fileno(), self.process.pid)
        self._waiting += 1
        try:
            await asyncio.wrap_future(self._sending.submit(send))
        finally:
            self._waiting -= 1
        connection.close()


async def _accept(listener: socket.socket, first: Server, others: list[_Worker]) -> NoReturn:
    processes: list[Server | _Worker] = [first, *others]
    loop, turns, waiting = asyncio.get_running_loop(), count(), set()

    async def hand_over(connection: socket.socket) -> None:
        try:
            found = _CAMPAIGN.search(await _first_words(connection))
            number = int(found[1], 16) if found else next(turns)
            await processes[number % len(processes)].adopt(connection)
        except OSError:  # the client is silent or gone, or the worker hangs or has died
            with suppress(OSError):
                await first.adopt(connection)

    with listener:
        listener.setblocking(False)
        while True:
            try:
                connection, _ = await loop.sock_accept(listener)
            except OSError:  # the client has gone already, or too many files are open
                await asyncio.sleep(_PAUSE)
            else:
                waiting.add(task := asyncio.create_task(hand_over(connection)))
                task.add_done_callback(waiting.discard)


async def _first_words(connection: socket.socket) -> bytes:
    """They stay in the connection."""
    loop, has_spoken = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection.fileno(), has_spoken.set)
    try:
        await asyncio.wait_for(has_spoken.wait(), _FIRST_WORDS)
    finally:
        loop.remove_reader(connection.fileno())
    return connection.recv(_LOOKED_AT, socket.MSG_PEEK)


def _work(site: Site, address: tuple[str, int], pipe: Connection) -> None:
    def receive(loop: asyncio.AbstractEventLoop) -> None:
        while not server.hub.stopping.is_set():
            try:
                connection = socket.socket(fileno=recv_handle(pipe))
                asyncio.run_coroutine_threadsafe(server.adopt(connection), loop)
            except EOFError:
                return
            except (OSError, RuntimeError):  # too many files are open
                server.hub.stopping.wait(_PAUSE)

    async def take_connections() -> None:
        threading.Thread(target=receive, args=[asyncio.get_running_loop()], daemon=True).start()

    with site.store:
        server = site.server(is_first=False)
        server.network.listening.append(address)
        server.chores.append(take_connections)
        server.run([])
