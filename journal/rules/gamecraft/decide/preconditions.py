"""What must hold before a move: no open exchange."""

from journal.errors import Refused, Remedy, give
from journal.rules.gamecraft.state import Exchange, State


def awaited(state: State, exchange: Exchange) -> str:
    """What an exchange waits for, in words."""
    attacker, defender = state.name(exchange.attacker), state.name(exchange.defender)
    return {
        "defend": f"{defender} to defend",
        "roll": "the roll",
        "inflict": f"{attacker} to inflict damage or a penalty",
        "wound": f"{defender} to spread {exchange.damage} damage over skills",
    }[exchange.step]


def next_step(state: State, exchange: Exchange) -> list[Remedy]:
    """The commands that an exchange waits for. Any one of them will do."""
    defender = state.name(exchange.defender)
    house = [give("roll")] if state.options.get("dice") == "house" else []
    damage = [give("inflict", kind=kind) for kind in ("hard", "soft")]
    return {
        "defend": [give("defend", "skill", name=defender)],
        "roll": [*house, give("roll", "marks")],
        "inflict": [*damage, give("inflict.penalty", "skills")],
        "wound": [give("wound", "skills", name=defender)],
    }[exchange.step]


def require_no_exchange(state: State, what: str) -> None:
    if exchange := state.exchange:
        raise Refused(
            f"{what} while {state.name(exchange.attacker)}'s exchange with "
            f"{state.name(exchange.defender)} is open.",
            hint=f"it waits for {awaited(state, exchange)}",
            remedies=next_step(state, exchange),
            rule="C2",
        )
