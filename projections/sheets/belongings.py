"""The possessions and tags of those who are in play."""

from collections.abc import Mapping
from typing import NamedTuple

from journal import Status
from projections.systems import projections_of
from projections.wording.belongings import labels, things
from projections.wording.lines import Line


class Belongings(NamedTuple):
    possessions: Mapping[str, int]  # none, where the sheet is secret
    tags: Mapping[str, int | None]


def belongings_of(status: Status, name: str) -> Belongings:
    """Of a character or group in play, by their full name."""
    fields = projections_of(status.system).sheet_fields(status, name)
    return Belongings(fields["possessions"] or {}, fields["tags"])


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
