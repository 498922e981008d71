"""The record's UTC time stamps, as a person reads them: in a given zone, or else this machine's."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import cache

from journal import Unusable
from journal.text import suggest


def zone_named(name: str | None) -> tzinfo | None:
    """The zone with an IANA name such as `Europe/Warsaw`. None stands for this machine's."""
    if name is None:
        return None
    from zoneinfo import ZoneInfo

    if known := _zone_names().get(name.strip().lower()):
        return ZoneInfo(known)
    raise Unusable(
        f"There is no time zone called {name[:80]!r}.",
        hint=suggest(name[:80], _zone_names().values())
        or "give an IANA name, such as America/Los_Angeles or UTC",
        field="zone",
    )


@cache
def _zone_names() -> dict[str, str]:
    """Names are checked against this list, since ZoneInfo would take any text for a path."""
    from zoneinfo import available_timezones

    return {name.lower(): name for name in sorted(available_timezones())}


def day(at: str, zone: tzinfo | None = None) -> str:
    """`6 March 2026`"""
    return _shown(at, zone, lambda time: f"{time.day} {time:%B %Y}")


def minute(at: str, zone: tzinfo | None = None) -> str:
    """`2026-03-06 19:30`"""
    return _shown(at, zone, lambda time: f"{time:%Y-%m-%d %H:%M}")


def second(at: str, zone: tzinfo | None = None) -> str:
    """`2026-03-06 19:30:00 PST`"""
    return _shown(at, zone, lambda time: f"{time:%Y-%m-%d %H:%M:%S} {time.tzname()}")


def _shown(at: str, zone: tzinfo | None, spell: Callable[[datetime], str]) -> str:
    try:
        return spell(datetime.fromisoformat(at).astimezone(zone))
    except (ValueError, OverflowError, OSError):
        return at  # a wrong clock or a damaged stamp must not make an entry unreadable
