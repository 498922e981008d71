"""The links that open seats. The command line prints these too, so no web stack is imported."""

import re

from journal import Campaign, Unusable

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8600
DEFAULT_URL = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"


def base_url(given: str) -> str:
    found = re.fullmatch(r"(https?://[\w.\-\[\]:]+)/?", given.strip(), re.IGNORECASE)
    if not found:
        raise Unusable(
            f"{given!r} cannot be the table's address.",
            hint="give a scheme and a host without a path, such as https://table.example.org",
        )
    return found[1].lower()


def invitation(campaign: Campaign, seat: str, base: str) -> dict[str, str]:
    """A further token for a seat, and the link that carries it."""
    token = campaign.new_token(seat)
    return {"campaign": campaign.id, "token": token, "link": f"{base}/join/{token}"}
