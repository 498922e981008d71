"""The steps that the journal gives by itself, and the standing orders that it follows."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Defending = Literal["ask", "auto", "never"]
Boosting = Literal["failing", "ask", "auto", "never"]
Offsetting = Literal["ask", "auto"]


class GivenOrders(Struct, frozen=True, omit_defaults=True):
    """What has been said for one character. The game supplies whatever is None."""

    defend: Defending | None = None
    boost: Boosting | None = None
    offset: Offsetting | None = None
    away: bool | None = None


AllOrders = Mapping[str, GivenOrders]  # by character
