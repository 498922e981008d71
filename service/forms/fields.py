"""Short ways to make the fields that many forms have."""

import json
from collections.abc import Iterable, Mapping

from journal import Status
from journal.rules.shared.offers import offered
from service.forms.models import Choice, Field, Fields, Kind


def choices(names: Iterable[str], *, titled: bool = False) -> list[Choice]:
    return [Choice(name, name.title() if titled else name) for name in dict.fromkeys(names)]


def text(
    name: str, label: str, *, required: bool = False, hint: str = "", folded: bool = False
) -> Field:
    return Field("text", name, label, required=required, hint=hint, folded=folded)


def prose(name: str, label: str, *, required: bool = False, rows: int = 2, hint: str = "") -> Field:
    return Field("area", name, label, required=required, rows=rows, hint=hint, links=True)


def number(
    name: str, label: str, *, required: bool = False, hint: str = "", folded: bool = False
) -> Field:
    return Field("number", name, label, required=required, hint=hint, folded=folded)


def pad(name: str, label: str, *, required: bool = False, hint: str = "") -> Field:
    return Field("pad", name, label, required=required, hint=hint)


def stepper(
    name: str, label: str, default: int = 0, *, most: int | None = None, hint: str = ""
) -> Field:
    return Field("stepper", name, label, default=[str(default)], most=most, hint=hint)


def flag(name: str, label: str, *, on: bool = False, hint: str = "", folded: bool = False) -> Field:
    return Field("flag", name, label, default=["on"] if on else [], hint=hint, folded=folded)


def reason(*, required: bool = False, label: str = "Why") -> Field:
    return text("reason", label, required=required)


def who(names: Iterable[str], name: str = "name", label: str = "Who") -> Field:
    return Field("select", name, label, [Choice("", "Choose…"), *choices(names)], required=True)


def several(name: str, label: str, names: Iterable[str], hint: str = "") -> Field:
    return Field("many", name, label, choices(names), hint=hint)


def either(name: str, label: str, ways: Mapping[str, Fields], *, kind: Kind = "one") -> Field:
    """A choice between ways to fill in the command, by their labels. The first is the default."""
    offers = [Choice(json.dumps(fields), label) for label, fields in ways.items()]
    return Field(kind, f"+{name}", label, offers, default=[offers[0].value])


def targets(status: Status, type: str) -> list[str]:
    return [name for move in offered(status.moves, type) for name in move.targets]


def on_the_roster(status: Status, *kinds: str, hidden: bool = True) -> list[str]:
    members = (m for m in status.roster if not m.retired and (hidden or not m.hidden))
    return [member.name for member in members if member.kind in kinds or not kinds]
