"""What must hold before a move: no open exchange."""

from journal.errors import Refused
from journal.rules.gamecraft.state import Exchange, State
from journal.text import quoted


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
