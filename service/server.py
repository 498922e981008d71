"""Running the service: its sockets, and a clean stop."""

import asyncio
import gc
import logging
import multiprocessing
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from litestar.types import ASGIApp, Receive, Scope, Send

from journal import Store
from journal.text import printable
from service.access import Access, Limits
from service.app import create_app
from service.channel.poster import Poster
from service.host.access import Host, PlayExample
from service.host.sharing import Sharing
from service.host.tunnel import Program
from service.live.hub import Hub
from service.live.keeper import Keeper
from service.network import Network, home_address

_GRACE = 2  # seconds for answers that are on their way when the server is stopped
_FILES = 10_240  # the most that every macOS allows


def _quiet_when_dropped(app: ASGIApp, stopping: threading.Event) -> ASGIApp:
    """uvicorn prints a traceback for each request that is cancelled."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except asyncio.CancelledError:
            if not stopping.is_set():
                raise

    return answer


def _allow_many_connections() -> None:
    """A table takes about ten open files, and a process usually starts with 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES if most == resource.RLIM_INFINITY else min(_FILES, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class Server(uvicorn.Server):
    """With `play_example`, it has a Host screen. `home` finds the address that phones can reach.

    A server that `stays_up` takes the store's lasting Host links, and does no sharing of its own.
    """

    def __init__(
        self,
        store: Store,
        public_url: str | None = None,
        limits: Limits | None = None,
        *,
        play_example: PlayExample | None = None,
        home: Callable[[], str | None] = home_address,
        stays_up: bool = False,
        tunnel: Program | None = None,
        is_first: bool = True,
    ) -> None:
        self.hub = Hub(store, may_be_empty=play_example is not None)
        self.network = Network(home)
        self.sharing, self._tunnel = Sharing(self.network, self._serve_too), tunnel
        self._keeper = Keeper(self.hub) if store.path and is_first else None
        self.host = play_example and Host(
            play_example, store, None if stays_up else self.sharing, self._keeper
        )
        self._running: list[asyncio.Task[None]] = []
        self._reported: str | None = None
        access = Access(self.hub, public_url, limits or Limits(), self.network)
        self._poster = Poster(self.hub, access.players_address)
        self.chores: list[Callable[[], Coroutine[None, None, None]]] = [
            each.run for each in (self._poster, self._keeper) if each
        ]
        self.app = create_app(access, self.host)
        # No access log: a link's token is part of its path.
        config = uvicorn.Config(
            _quiet_when_dropped(self.app, self.hub.stopping),
            access_log=False,
            log_level="error",
            timeout_graceful_shutdown=_GRACE + 2,
            server_header=False,
            # Windows' default loop stops listening after one connection that is dropped early.
            loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.network.listening += [listener.getsockname()[:2] for listener in sockets or ()]
        _allow_many_connections()
        await super().startup(sockets)
        self._running = [asyncio.create_task(chore()) for chore in self.chores]
        if self._tunnel is not None:
            self.sharing.start_tunnel(self._tunnel)
        # Even a young collection walks all that the open screens show, and all tables wait for it.
        gc.freeze()
        gc.set_threshold(50_000, 2, 2)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop the requests that are still waiting after a moment, and clients that do not read."""
        self.hub.long_reads.stop()
        asyncio.get_running_loop().call_later(_GRACE, self._drop_all)
        for chore in self._running:
            chore.cancel()
        await asyncio.gather(self.sharing.stop_tunnel(), *self._running, return_exceptions=True)
        await super().shutdown(sockets)

    def _drop_all(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for request in self.server_state.tasks:
            request.cancel()

    async def _serve_too(self, listener: socket.socket) -> Callable[[], None]:
        address, loop = listener.getsockname()[:2], asyncio.get_running_loop()
        server = await loop.create_server(self._protocol, sock=listener, backlog=1024)
        self.servers.append(server)

        def stop() -> None:
            self.servers.remove(server)
            server.close()
            for connection in list(self.server_state.connections):
                if getattr(connection, "server", None) == address:
                    connection.transport.abort()

        return stop

    async def adopt(self, connection: socket.socket) -> None:
        """Answer on a connection that was accepted elsewhere."""
        await asyncio.get_running_loop().connect_accepted_socket(self._protocol, connection)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )

    async def on_tick(self, counter: int) -> bool:
        """Tell whoever runs the server why its store fails, without waiting for a request."""
        failure = self.hub.failure
        if failure and str(failure) != self._reported:
            for line in str(failure).splitlines():
                logging.getLogger("journal").error("%s", printable(line))
        self._reported = str(failure) if failure else None
        if (parent := multiprocessing.parent_process()) and not parent.is_alive():
            self.handle_exit(0, None)
        return await super().on_tick(counter)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Stop in the same way when the terminal is closed, except under nohup."""
        hangup = getattr(signal, "SIGHUP", None)
        with super().capture_signals():
            if (
                hangup is None
                or threading.current_thread() is not threading.main_thread()
                or signal.getsignal(hangup) == signal.SIG_IGN
            ):
                yield
                return
            before = signal.signal(hangup, self.handle_exit)
            try:
                yield
            finally:
                signal.signal(hangup, before)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stop on a signal, and end the open streams so that they do not hold the exit up.

        A second signal changes nothing. uvicorn's forced exit would skip our own clean-up.
        """
        self.should_exit = True
        self.hub.stopping.set()
