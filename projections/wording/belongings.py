"""Possessions, tags and changes to a sheet, in the table's words."""

from collections.abc import Iterable, Mapping

from journal.rules.shared.events import Change
from journal.text import counted


def some(thing: str, amount: int) -> str:
    """A thing's name is the user's, so it is never made plural."""
    return thing if amount == 1 and not thing.isupper() else f"{amount:,} {thing}"


def things(possessions: Mapping[str, int]) -> str:
    return ", ".join(some(thing, amount) for thing, amount in possessions.items())


def lasting(rounds: int | None) -> str:
    return f"{counted(rounds, 'round')} left" if rounds else "until it is taken off"


def labels(tags: Mapping[str, int | None]) -> list[str]:
    return [f"{text} ({counted(n, 'round')})" if n else text for text, n in tags.items()]


def before_and_after(changes: Iterable[Change]) -> str:
    return ", ".join(f"{each.what} {each.before} → {each.after}" for each in changes)


def sheet_rows(
    possessions: Mapping[str, int] | None, tags: Mapping[str, int | None]
) -> dict[str, list[tuple[str, str]]]:
    return {
        "Tags": [(text, lasting(rounds)) for text, rounds in tags.items()],
        "Possessions": [(thing, f"{amount:,}") for thing, amount in (possessions or {}).items()],
    }
