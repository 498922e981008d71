"""Who may see a sheet's numbers, and know of a skill."""

from journal.audience import Audience, Viewer
from journal.rules.gamecraft.state import Fighter, State


def sheet_audience(fighter: Fighter) -> Audience:
    return fighter.sheet_audience


def skills_known_to(state: State, viewer: Viewer) -> list[str]:
    return [skill for skill, public in state.skills.items() if public or viewer.gm]
