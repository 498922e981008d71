"""Who can be aimed at, by the names that commands take."""

from collections.abc import Iterable

from journal.rules.godwar.decide import conditions, rounds
from journal.rules.godwar.state import State


def targets_in_scene(state: State) -> list[str]:
    return with_members(state, rounds.living_cast(state))


def with_members(state: State, ids: Iterable[str]) -> list[str]:
    """Their names, and after them those of the single minions who are up, as `Cultists/2`."""
    ids = list(ids)
    members = [
        f"{state.name(who)}/{number}"
        for who in ids
        if (group := state.groups.get(who)) and len(group.health) > 1
        for number in range(1, len(group.health) + 1)
        if not conditions.is_out(state, who, number)
    ]
    return [*map(state.name, ids), *members]
