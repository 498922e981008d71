"""Running the service: its sockets, and a clean stop."""

import asyncio
import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

import uvicorn
from litestar.types import ASGIApp, Receive, Scope, Send

from journal import Refused, Store, Unusable
from journal.text import printable
from service.access import Access, Limits
from service.app import create_app
from service.host.access import Host, PlayExample
from service.live.hub import Hub
from service.network import Network, home_address

_LOOPBACK = "127.0.0.1"
_GRACE = 2  # seconds for answers that are on their way when the server is stopped


class PortTaken(Unusable):
    """Another program listens there."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        _require_free_on_loopback(host, port)
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        taken = getattr(error, "errno", None) == errno.EADDRINUSE
        raise (PortTaken if taken else Unusable)(
            f"The table cannot be served at {host}:{port}: {cause}.",
            hint="try another --port or --host",
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def _require_free_on_loopback(host: str, port: int) -> None:
    """macOS and Windows let one server have a port on every address, and another on loopback."""
    if port and host in ("0.0.0.0", _LOOPBACK):
        with socket.socket() as probe:
            probe.settimeout(0.3)
            if probe.connect_ex((_LOOPBACK, port)) == 0:
                raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def _quiet_when_dropped(app: ASGIApp, stopping: threading.Event) -> ASGIApp:
    """uvicorn prints a traceback for each request that is cancelled."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except asyncio.CancelledError:
            if not stopping.is_set():
                raise

    return answer


class Server(uvicorn.Server):
    """With `play_example`, it has a Host screen. `home` finds the address that phones can reach."""

    def __init__(
        self,
        store: Store,
        public_url: str | None = None,
        limits: Limits | None = None,
        *,
        play_example: PlayExample | None = None,
        home: Callable[[], str | None] = home_address,
    ) -> None:
        self.hub = Hub(store, may_be_empty=play_example is not None)
        self.network = Network(home)
        self.host = Host(play_example, self.share) if play_example else None
        self._reported: str | None = None
        access = Access(self.hub, public_url, limits or Limits(), self.network)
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
        await super().startup(sockets)
        # Each full collection walks every open campaign and stream, and all tables wait for it.
        gc.freeze()
        gc.set_threshold(5000)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop the requests that are still waiting after a moment, and clients that do not read."""
        self.hub.long_reads.stop()
        asyncio.get_running_loop().call_later(_GRACE, self._drop_all)
        await super().shutdown(sockets)

    def _drop_all(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for request in self.server_state.tasks:
            request.cancel()

    async def share(self) -> None:
        """Listen on the home network as well, on the same port."""
        if self.network.url():
            return
        if (address := self.network.home()) is None:
            raise Refused(
                "This computer is not on a home network.",
                hint="connect it to the Wi-Fi that the phones use, then try again",
            )
        try:
            # Not every address: that would include loopback, where the port is ours already.
            listener = listen(address, self.network.listening[0][1])
        except Unusable as error:
            logging.getLogger("journal").error("%s", printable(error.message))
            raise Refused(
                "This computer would not let the table onto the network.",
                hint="another program may be in the way: close any other journal, then try again",
            ) from None
        self.network.listening.append(listener.getsockname()[:2])
        loop = asyncio.get_running_loop()
        self.servers.append(await loop.create_server(self._protocol, sock=listener, backlog=1024))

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


@contextmanager
def further_workers(
    count: int, store: Store, public_url: str | None, listener: socket.socket
) -> Iterator[None]:
    """Servers in processes of their own, which take connections from the same socket."""
    spawn = multiprocessing.get_context("spawn")
    workers = [
        spawn.Process(target=_work, args=(store, public_url, listener)) for _ in range(count)
    ]
    for worker in workers:
        worker.start()
    try:
        yield
    finally:
        for worker in workers:
            worker.terminate()  # SIGTERM, so each stops as the first did
        for worker in workers:
            worker.join()


def _work(store: Store, public_url: str | None, listener: socket.socket) -> None:
    with store:
        Server(store, public_url).run([listener])
