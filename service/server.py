"""Running the service: the socket, the GM's links, and a clean stop."""

import ipaddress
import logging
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

import uvicorn

from journal import Campaign, Refused, Store, Unusable
from journal.meta.commands import AddSeat
from journal.text import printable
from service import links
from service.access import Access, Limits
from service.app import create_app
from service.hub import Hub


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, OverflowError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise Unusable(
            f"The table cannot be served at {host}:{port}: {cause}.",
            hint="try another --port or --host",
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def address_of(listener: socket.socket) -> str:
    """Where a browser finds the server, as far as the server can tell."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
        with suppress(OSError):
            host = next(
                (ip for ip in socket.gethostbyname_ex(host)[2] if not ip.startswith("127.")), host
            )
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def gm_invitation(campaign: Campaign, base: str) -> dict[str, str]:
    """A link for the GM's seat, which is added if there is none."""
    for attempt in range(1, 100):
        if seat := next((seat for seat in campaign.seats() if seat.gm), None):
            return links.invitation(campaign, seat.name, base)
        with suppress(Refused):  # the name is taken, perhaps by another server just now
            campaign.do(AddSeat("GM" if attempt == 1 else f"GM {attempt}", gm=True))
    raise Refused("No seat could be added for the GM.", hint="`seat add NAME --gm` adds one")


class Server(uvicorn.Server):
    def __init__(
        self, store: Store, public_url: str | None = None, limits: Limits | None = None
    ) -> None:
        self.hub = Hub(store)
        self._reported: str | None = None
        app = create_app(Access(self.hub, public_url, limits or Limits()))
        # No access log: a link's token is part of its path.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="error",
            timeout_graceful_shutdown=3,
            server_header=False,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        """Tell whoever runs the server why its store fails, without waiting for a request."""
        failure = self.hub.failure
        if failure and str(failure) != self._reported:
            for line in str(failure).splitlines():
                logging.getLogger("journal").error("%s", printable(line))
        self._reported = str(failure) if failure else None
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
            before = signal.signal(hangup, self._hang_up)
            try:
                yield
            finally:
                signal.signal(hangup, before)

    def _hang_up(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:  # it often comes twice, and that is no call to hurry
            self.handle_exit(sig, frame)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stop on a signal, and end the open streams so that they do not hold the exit up."""
        self.force_exit, self.should_exit = self.should_exit, True
        self.hub.stopping.set()
