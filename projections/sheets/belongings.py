"""Possessions, tags and changes to a sheet, in the table's words."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from journal import Status
from journal.rules.shared.events import Change
from journal.text import counted
from projections.systems import projections_of
from projections.wording.lines import Line


class Belongings(NamedTuple):
    possessions: Mapping[str, int]  # none, where the sheet is secret
    tags: Mapping[str, int | None]


def belongings_of(status: Status, name: str) -> Belongings:
    """Of a character or group in play, by their full name."""
    fields = projections_of(status.system).sheet_fields(status, name)
    return Belongings(fields["possessions"] or {}, fields["tags"])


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


def status_lines(status: Status) -> list[Line]:
    """A line for each in the scene who has tags or possessions."""
    lines = []
    for member in status.roster:
        if member.present and member.kind != "task":
            possessions, tags = belongings_of(status, member.name)
            parts = ", ".join(labels(tags)), f"owns {things(possessions)}" * bool(possessions)
            if any(parts):
                text = f"{member.name}: {'; '.join(filter(None, parts))}"
                lines.append(Line(text, "notice" if tags else "sums"))
    return lines
