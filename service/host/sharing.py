"""The two ways in which `journal open` lets others in: the home network, and a tunnel."""

import asyncio
import logging
import socket
from collections.abc import Awaitable, Callable

from journal.errors import Refused, Unusable
from journal.text import printable
from service.host import tunnel
from service.network import Network, listen

Serve = Callable[[socket.socket], Awaitable[Callable[[], None]]]  # gives the way to stop again


class Sharing:
    def __init__(self, network: Network, serve: Serve) -> None:
        self._network, self._serve = network, serve
        self._stop_at_home: list[Callable[[], None]] = []
        self.tunnel: tunnel.Tunnel | None = None
        self._watching: asyncio.Task[None] | None = None
        self.on_open: Callable[[str], object] = str  # told a tunnel's address, once that answers
        network.tunnel_url = lambda: self.tunnel.url if self.tunnel else None

    @property
    def can_stop_at_home(self) -> bool:
        """Not so where the server was started on every address."""
        return bool(self._stop_at_home)

    async def start_at_home(self) -> None:
        """Listen on the home network as well, on the same port."""
        network = self._network
        if network.url():
            return
        if (address := network.home()) is None:
            raise Refused(
                "This computer is not on a home network.",
                hint="connect it to the Wi-Fi that the phones use, then try again",
            )
        try:
            # Not every address: that would include loopback, where the port is ours already.
            listener = listen(address, network.listening[0][1])
        except Unusable as error:
            logging.getLogger("journal").error("%s", printable(error.message))
            raise Refused(
                "This computer would not let the table onto the network.",
                hint="another program may be in the way: close any other journal, then try again",
            ) from None
        network.listening.append(listener.getsockname()[:2])
        self._stop_at_home.append(await self._serve(listener))

    def stop_at_home(self) -> None:
        while self._stop_at_home:
            self._stop_at_home.pop()()
            self._network.listening.pop()

    def start_tunnel(self, program: tunnel.Program) -> None:
        if not (self.tunnel and self.tunnel.is_running):
            self.tunnel = tunnel.Tunnel(program, self._network.listening[0][1])
            self._watching = asyncio.create_task(self._tell_of(self.tunnel))

    async def _tell_of(self, running: tunnel.Tunnel) -> None:
        await running.watch(self.on_open)
        for line in (running.trouble or "", *running.last_words):
            logging.getLogger("journal").error("%s", line)

    async def stop_tunnel(self) -> None:
        running, self.tunnel = self.tunnel, None
        if running and self._watching:
            self._watching.cancel()
            await asyncio.to_thread(running.stop)
