"""Who is out of the fight (C13)."""

from journal.audience import EVERYONE, GM_ONLY
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.state import Draft, Fighter


def assess(draft: Draft, fighter: Fighter, *, unseen: bool = False) -> None:
    """C13: a character whose pools are all empty is out of the fight."""
    by_total = draft.state.options.get("disabled") == "total"
    left = any(pool.total if by_total else pool.current for pool in fighter.pools.values())
    if left != (fighter.condition == "active"):
        changed = e.ConditionChanged(fighter.id, "active" if left else "disabled", unseen)
        draft.emit(changed, GM_ONLY if unseen else EVERYONE)


def tell_of_returns(draft: Draft) -> None:
    """The players learn what became of an off-stage foe when they meet again."""
    state = draft.state
    for who in list(state.last_seen):
        if state.roster[who].present or not state.fighters[who].npc:
            draft.emit(e.ConditionChanged(who, state.fighters[who].condition))
