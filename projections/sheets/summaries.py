"""Summaries of one side of the table, such as hands or health, now or just after an entry."""

from typing import Any

from journal import Campaign, Refused, Status
from projections.systems import projections_of


def hands(campaign: Campaign, at: int | None = None) -> dict[str, Any]:
    """Each character's cards, and where they lie."""
    return project("hands", campaign.status(at))


def health(campaign: Campaign, at: int | None = None) -> dict[str, Any]:
    """Everyone's wounds and condition."""
    return project("health", campaign.status(at))


def countdowns(campaign: Campaign, at: int | None = None) -> dict[str, Any]:
    """For the incapacitated: rounds down, the card needed next, and the exact odds of it."""
    return project("countdowns", campaign.status(at))


def tasks(campaign: Campaign, at: int | None = None) -> dict[str, Any]:
    """Each long task's total, goal, time spent and margins."""
    return project("tasks", campaign.status(at))


def project(name: str, status: Status) -> dict[str, Any]:
    known = projections_of(status.system).summaries
    if name not in known:
        raise Refused(
            f"A {status.system} campaign has no {name}.", hint="`status` shows what it has"
        )
    return known[name](status)


def waiting(status: Status) -> str:
    """Who or what the table waits for, and the command that would answer."""
    return projections_of(status.system).waiting(status)
