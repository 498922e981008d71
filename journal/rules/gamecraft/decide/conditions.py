"""Who is out of the fight (C13)."""

from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.state import Draft, Fighter


def assess(draft: Draft, fighter: Fighter) -> None:
    """C13: a character whose pools are all empty is out of the fight."""
    by_total = draft.state.options.get("disabled") == "total"
    left = any(pool.total if by_total else pool.current for pool in fighter.pools.values())
    if left != (fighter.condition == "active"):
        draft.emit(e.ConditionChanged(fighter.id, "active" if left else "disabled"))
