"""Finding the skills and pools that a command names."""

from collections.abc import Iterable, Mapping

from journal.rules.gamecraft.audiences import skills_known_to
from journal.rules.gamecraft.state import Draft
from journal.text import choose


def skill_named(draft: Draft, typed: str) -> str:
    return choose(
        typed, skills_known_to(draft.state, draft.actor), "skill", rule="C1", field="skill"
    )


def tally(typed: Mapping[str, int], known: Iterable[str], what: str, field: str) -> dict[str, int]:
    """Amounts by their full names, without the zeros."""
    names, found = list(known), dict[str, int]()
    for name, amount in typed.items():
        name = choose(name, names, what, rule="C1", field=field)
        found[name] = found.get(name, 0) + amount
    return {name: amount for name, amount in found.items() if amount}


def by_skill(draft: Draft, typed: Mapping[str, int]) -> dict[str, int]:
    return tally(typed, skills_known_to(draft.state, draft.actor), "skill", "skills")
