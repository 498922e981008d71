"""Where the server can be reached: on this computer only, or from the home network too."""

import errno
import os
import re
import socket
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from journal.errors import Unusable
from service.links import DEFAULT_HOST

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]|podman|cni|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
# The addresses that Windows, macOS and NetworkManager give to the computer's own hotspot.
_HOTSPOTS = ("192.168.137.1", "192.168.2.1", "10.42.0.1")


def home_address() -> str | None:
    """This computer's address on its hotspot, Wi-Fi or cable, unless that is open to the internet."""
    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and (each.ip in _HOTSPOTS or not _VIRTUAL.search(adapter.nice_name))
    ]
    private = [str(ip) for ip in found if not (ip.is_global or ip.is_loopback or ip.is_link_local)]
    private.sort(key=lambda ip: (ip not in _HOTSPOTS, not ip.startswith("192.168.")))
    return next(filter(_is_up, private), None)


def _is_up(address: str) -> bool:
    """Windows lists the address of an adapter that is down, but lets no socket have it."""
    with socket.socket() as probe:
        try:
            probe.bind((address, 0))
        except OSError:
            return False
    return True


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
    if port and host in ("0.0.0.0", DEFAULT_HOST):
        with socket.socket() as probe:
            probe.settimeout(0.3)
            if probe.connect_ex((DEFAULT_HOST, port)) == 0:
                raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def address_of(listener: socket.socket) -> str:
    """Where a browser finds the server, as far as the server can tell."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = (host == "0.0.0.0" and home_address()) or socket.gethostname()
    return url_of(host, port)


@lru_cache(256)  # it is asked at every request
def is_local(url: str) -> bool:
    """Whether the address means "this computer", and so means something else on a phone."""
    try:
        host = urlsplit(url).hostname or ""
        if host.rstrip(".").rpartition(".")[2] == "localhost":
            return True
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return False


class Network:
    """The addresses that a running server listens on: first the one that it started with."""

    def __init__(self, home: Callable[[], str | None] = home_address) -> None:
        self.home = home
        self.listening: list[tuple[str, int]] = []
        self.tunnel_url: Callable[[], str | None] = lambda: None

    def url(self) -> str | None:
        """Where phones can reach it. Asked afresh each time, as a laptop changes networks."""
        if not self.listening:
            return None
        host, port = self.listening[0]
        if host == "::":
            return url_of(socket.gethostname(), port)
        if not is_local(url_of(host, port)):
            return url_of(host, port)
        if host != "0.0.0.0" and len(self.listening) == 1:
            return None
        home = self.home()
        reached = home and (host == "0.0.0.0" or (home, port) in self.listening)
        return url_of(home, port) if home and reached else None
