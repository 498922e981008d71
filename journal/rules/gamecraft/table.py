"""What every Gamecraft decision needs: options, skills by name, and who is out of the fight."""

from collections.abc import Iterable, Mapping

from journal.audience import EVERYONE, GM_ONLY, Audience, Viewer
from journal.errors import Refused
from journal.messages import Command
from journal.rules import decide, draft
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.state import Exchange, Fighter, State
from journal.rules.options import Option
from journal.rules.system import Handlers
from journal.text import choose, quoted

Draft = draft.Draft[State]

deciders = Handlers[Command](decide.deciders)

OPTIONS = (
    Option("disabled", ("current", "total"), "which amount must be 0 in every pool to disable"),
    Option("dice", ("table", "house"), "whether `roll` may use our house-rule roller"),
)


def sheet_audience(fighter: Fighter) -> Audience:
    return GM_ONLY if fighter.npc else EVERYONE


def skills_known_to(state: State, viewer: Viewer) -> list[str]:
    return [skill for skill, public in state.skills.items() if public or viewer.gm]


def skill_named(draft: Draft, typed: str) -> str:
    return choose(typed, skills_known_to(draft.state, draft.giver), "skill", rule="C1")


def tally(typed: Mapping[str, int], known: Iterable[str], what: str) -> dict[str, int]:
    """Amounts by their full names, without the zeros."""
    names, found = list(known), dict[str, int]()
    for name, amount in typed.items():
        name = choose(name, names, what, rule="C1")
        found[name] = found.get(name, 0) + amount
    return {name: amount for name, amount in found.items() if amount}


def by_skill(draft: Draft, typed: Mapping[str, int]) -> dict[str, int]:
    return tally(typed, skills_known_to(draft.state, draft.giver), "skill")


def next_step(state: State, exchange: Exchange) -> str:
    """How to write the command that an exchange waits for."""
    defender = quoted(state.name(exchange.defender))
    house = "`roll` or " if state.options.get("dice") == "house" else ""
    return {
        "defend": f"`defend {defender} SKILL`",
        "roll": f"{house}`roll ATTACKER-MARKS DEFENDER-MARKS`",
        "inflict": "`inflict hard`, `inflict soft` or `inflict penalty SKILL=N`",
        "wound": f"`wound {defender} SKILL=N…`, for {exchange.damage} in all",
    }[exchange.step]


def require_no_exchange(state: State, what: str) -> None:
    if exchange := state.exchange:
        raise Refused(
            f"{what} while {state.name(exchange.attacker)}'s exchange with "
            f"{state.name(exchange.defender)} is open.",
            hint=f"it waits for {next_step(state, exchange)}",
            rule="C2",
        )


def assess(draft: Draft, fighter: Fighter) -> None:
    """C13: a character whose pools are all empty is out of the fight."""
    by_total = draft.state.options.get("disabled") == "total"
    left = any(pool.total if by_total else pool.current for pool in fighter.pools.values())
    if left != (fighter.condition == "active"):
        draft.emit(e.ConditionChanged(fighter.id, "active" if left else "disabled"))
