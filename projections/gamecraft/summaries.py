"""Gamecraft's health, what the table waits for, and what a diff compares."""

from typing import Any

from journal.rules.gamecraft.status import Skill, Status
from journal.rules.gamecraft.values import titled
from journal.text import counted, listed, quoted
from projections.systems import Aspects
from projections.wording.wounds import band_words


def health(status: Status) -> dict[str, Any]:
    return {
        name: {
            "skills": one.skills,
            "pools": one.pools,
            "condition": one.condition,
            "damage": one.damage,
            "wounds": one.wounds,
        }
        for name, one in status.characters.items()
    }


def hurt(skill: Skill) -> str:
    """`3 hard, 1 soft, 1 inflicted, zeroed`, or nothing for a sound skill."""
    counts = ((skill.hard, "hard"), (skill.soft, "soft"), (skill.inflicted, "inflicted"))
    return ", ".join([f"{n} {what}" for n, what in counts if n] + ["zeroed"] * skill.zeroed)


def waiting(status: Status) -> str:
    exchange = status.exchange
    if exchange is None:
        return _between_exchanges(status)
    attacker, defender = exchange.attacker, exchange.defender
    house = "`roll` for the house roller, or " if status.options["dice"] == "house" else ""
    penalty = counted(exchange.penalty or 0, "die", "dice")
    return {
        "defend": f"Waiting for {defender} to defend: `defend {quoted(defender)} SKILL [--spend POOL=N]`.",
        "roll": f"Waiting for the marks of {attacker} and {defender}: {house}`roll N N`.",
        "inflict": f"Waiting for {attacker}: `inflict hard`, `inflict soft`, or {penalty} of "
        "`inflict penalty SKILL=N`.",
        "wound": f"Waiting for {defender} to spread {exchange.damage} {exchange.kind} damage: "
        f"`wound {quoted(defender)} SKILL=N…`.",
    }[exchange.step]


def _between_exchanges(status: Status) -> str:
    cast = status.characters.values()
    if len(status.fighting) > 1:
        return f"Next: `attack NAME SKILL --at TARGET`{', or `end-round`' * status.in_round}."
    if status.in_round:
        left = (
            f"Only {status.fighting[0]} is left in the fight"
            if status.fighting
            else "Nobody is left to fight"
        )
        return f"{left}. Next: `end-round`."
    if len(cast) < 2:
        return "Next: add characters, as in `character add Ana melee=3 --pool finesse=3`."
    ways = ["`refresh`", "`heal`"] * any(one.condition == "disabled" for one in cast)
    ways += ["`reveal`"] * any(one.hidden for one in cast)
    ways += ["`join`"] * any(not one.present and not one.hidden for one in cast)
    return f"A fight needs two. Next: {listed([*ways, 'a new `scene`'], 'or')}."


def aspects(status: Status) -> Aspects:
    found: Aspects = {}
    if exchange := status.exchange:
        found["", "exchange"] = (
            f"{exchange.attacker} against {exchange.defender}, at {exchange.step}"
            if exchange.skill
            else f"{exchange.damage} damage for {exchange.defender} to spread"
        )
    for one in status.characters.values():
        found[one.id, "condition"] = one.condition
        found[one.id, "defenses this round"] = str(one.defenses)
        for name, skill in (one.skills or {}).items():
            if skill.ranks or hurt(skill):
                found[one.id, titled(name)] = str(skill.ranks) + (
                    f" ({hurt(skill)})" if hurt(skill) else ""
                )
        for name, dice in one.inflicted.items() if one.skills is None else ():
            found[one.id, titled(name)] = f"{dice} inflicted"
        if one.pools is None:
            found[one.id, "wounds"] = band_words(one.wounds)
        elif one.skills is None:
            found[one.id, "damage"] = str(one.damage)
        for name, pool in (one.pools or {}).items():
            found[one.id, f"{titled(name)} pool"] = f"{pool.current}/{pool.total}"
        for weapon in one.weapons or ():
            found[one.id, weapon.name] = f"+{weapon.bonus} from degree {weapon.threshold}"
    return found
