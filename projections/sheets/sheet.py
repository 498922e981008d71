"""The whole sheet of a character or group, as far as the viewer may see it."""

from typing import Any

from journal import Campaign, Refused, Status
from journal.rules.shared.state import Listing
from journal.text import name_matches, pick
from projections.systems import Section, projections_of


def sheet(campaign: Campaign, name: str, at: int | None = None) -> dict[str, Any]:
    """Their `name` and `kind`, their fields in the status, and the same in words as `sections`."""
    status = campaign.status(at)
    member, system = _owner(status, name), projections_of(status.system)
    return {
        "name": member.name,
        "kind": member.kind,
        **system.sheet_fields(status, member.name),
        "sections": system.sheet_sections(status, member.name),
    }


def _owner(status: Status, typed: str) -> Listing:
    everyone = [(member.name, member) for member in status.roster if member.kind != "task"]
    names = [member.name for member in status.roster]
    found = name_matches(typed, everyone, names)
    if found and all(member.retired for _, member in found):
        raise Refused(
            f"{found[0][0]} is retired.",
            hint="look at an earlier entry, or have the GM recall them",
            field="name",
        )
    in_play = [(name, member) for name, member in everyone if not member.retired]
    return pick(
        typed,
        in_play,
        "character or group",
        if_none="the GM can add one",
        field="name",
        roster=names,
    )


def whereabouts(*, hidden: bool, present: bool) -> str:
    return "hidden from the players" if hidden else "in the scene" if present else "off stage"


def filled(sections: dict[str, list[tuple[str, str]]]) -> list[Section]:
    """By title, leaving out the rows and the sections that have nothing to say."""
    kept = ((title, [row for row in rows if row[1]]) for title, rows in sections.items())
    return [Section(title, rows) for title, rows in kept if rows]
