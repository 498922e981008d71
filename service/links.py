"""The links that open seats. The command line prints these too, so no web stack is imported."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv6Address

from journal import Campaign, Refused, Store, Unusable
from journal.meta.commands import AddSeat

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8600
DEFAULT_URL = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"

_URL = r"(https?)://([^\s/\\:@?#\[\]]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5})?)?/?"
_USUAL_PORTS = {"http": 80, "https": 443}


def base_url(given: str) -> str:
    """The address as a browser writes it in `Origin`, since posts are checked against it."""
    if found := re.fullmatch(_URL, given.strip(), re.IGNORECASE):
        scheme = found[1].lower()
        port = int(found[3] or _USUAL_PORTS.get(scheme, 0))
        if 0 < port < 2**16 and (host := _host(found[2])):
            return f"{scheme}://{host}" + ("" if port == _USUAL_PORTS.get(scheme) else f":{port}")
    raise Unusable(
        f"{given!r} cannot be the table's address.",
        hint="give a scheme and a host without a path, such as https://table.example.org",
    )


def _host(given: str) -> str | None:
    with suppress(ValueError):
        if given.startswith("["):
            return f"[{IPv6Address(given[1:-1])}]"
        if not given.isascii():
            import idna  # Python's own codec follows an older standard than browsers do

            return idna.encode(given, uts46=True).decode()
        if re.fullmatch(r"[\w.\-]+", given):
            return given.lower()
    return None


def invitation(campaign: Campaign, seat: str, base: str) -> dict[str, str]:
    """A further token for a seat, and the link that carries it."""
    token = campaign.new_token(seat)
    return {"campaign": campaign.id, "token": token, "link": f"{base}/join/{token}"}


def gm_invitation(campaign: Campaign, base: str) -> dict[str, str]:
    """A link for the GM's seat, which is added if there is none."""
    for attempt in range(1, 100):
        if seat := next((seat for seat in campaign.seats() if seat.gm), None):
            return invitation(campaign, seat.name, base)
        with suppress(Refused):  # the name is taken, perhaps by another server just now
            campaign.do(AddSeat("GM" if attempt == 1 else f"GM {attempt}", gm=True))
    raise Refused("No seat could be added for the GM.", hint="`seat add NAME --gm` adds one")


_HOST_LINKS, _MOST_HOST_LINKS = "host links", 100


def host_link(store: Store, base: str, *, reset: bool = False) -> str:
    """A further link to the Host screen of a server that stays up. The store keeps only its hash."""
    secret = os.urandom(24).hex()
    hashes = [*([] if reset else host_hashes(store)), sha256(secret.encode()).hexdigest()]
    del hashes[1:-_MOST_HOST_LINKS]
    store.keep_setting("", _HOST_LINKS, " ".join(hashes))
    return f"{base}/host/enter/{secret}"


def host_hashes(store: Store) -> list[str]:
    return store.settings().get(_HOST_LINKS, "").split()
