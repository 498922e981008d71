"""Who may see a sheet's numbers, a team, and a plan."""

from collections.abc import Collection

from journal.audience import EVERYONE, GM_ONLY, Audience
from journal.rules.godwar.state import State


def sheet_audience(state: State, *ids: str) -> Audience:
    """Numbers from a sheet are public unless they are a non-player character's or minions'."""
    secret = any(state.sheet_audience(who) == GM_ONLY for who in ids)
    return GM_ONLY if secret else EVERYONE


def team_audience(state: State, members: Collection[str]) -> Audience:
    """A team is the GM's secret if one of its members is hidden, or has a secret sheet."""
    hidden = any(state.roster[who].hidden for who in members)
    return GM_ONLY if hidden else sheet_audience(state, *members)


def plan_audience(state: State, *ids: str) -> Audience:
    if state.face_up:
        return EVERYONE
    return tuple(who for who in ids if who in state.fighters) or GM_ONLY


def in_sight(state: State, who: str) -> bool:
    """Whether the players would know of someone's recovery: not of a foe's who is off stage."""
    member = state.roster[who]
    return member.present or (not member.hidden and sheet_audience(state, who) == EVERYONE)
