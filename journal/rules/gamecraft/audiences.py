"""Who may see a sheet's numbers, and know of a skill."""

from collections.abc import Sequence

from journal.audience import Audience, Viewer
from journal.messages import Event
from journal.rules.gamecraft.events import DamageInflicted
from journal.rules.gamecraft.state import Fighter, State


def sheet_audience(fighter: Fighter) -> Audience:
    return fighter.sheet_audience


def skills_known_to(state: State, viewer: Viewer) -> list[str]:
    return [skill for skill, public in state.skills.items() if public or viewer.gm]


def sides(events: Sequence[Event]) -> Sequence[str]:
    """A sum of damage has only the attacker's weapon in it."""
    return [event.by for event in events if isinstance(event, DamageInflicted)]
