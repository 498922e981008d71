"""Random Gamecraft play that sooner or later uses every rule."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from journal import Command
from journal.rules import commands as shared
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.status import Character, Status
from journal.rules.gamecraft.values import SKILLS


def opening(random: Random) -> Iterator[Command]:
    for name in ("Ana", "Bram", "Céline", "Dario", "Shade"):
        skills = {skill: random.randint(1, 4) for skill in random.sample(SKILLS, 4)}
        skills |= {"skulduggery": 2} if name == "Shade" else {}
        pools = {"finesse": random.randint(2, 5), "power": random.randint(1, 4)}
        yield c.AddCharacter(
            name, skills, pools, name in ("Dario", "Shade"), hidden=name == "Shade"
        )
        yield c.SetWeapon(name, "sabre", random.randint(1, 3), random.randint(1, 3))


def next_required_move(status: Status, random: Random) -> Command:
    """A command that the rules must accept, and that brings the round's end nearer."""
    exchange = status.exchange
    if exchange is None:
        return c.EndRound() if status.in_round else _opening_move(status, random)
    if exchange.step == "defend":
        return c.Defend(exchange.defender, random.choice(status.skills))
    if exchange.step == "roll":
        return c.Roll((random.randint(0, 5), random.randint(0, 3)))
    if exchange.step == "inflict":
        return c.Inflict(random.choice(["hard", "soft"]))
    defender = status.characters[exchange.defender]
    spread = _scattered(status.skills, exchange.damage or 0, random)
    return c.Wound(exchange.defender, spread, _overflow(defender, spread))


def _opening_move(status: Status, random: Random) -> Command:
    fit = [n for n, one in status.characters.items() if one.present and one.condition == "active"]
    if len(fit) > 1:
        attacker, defender = random.sample(fit, 2)
        return c.Attack(attacker, random.choice(status.skills), defender)
    for name, one in status.characters.items():
        if name in fit:
            continue
        if not one.present:
            return shared.Reveal(name) if one.hidden else shared.Join(name)
        return (
            c.Refresh((name,)) if any(p.total for p in (one.pools or {}).values()) else c.Heal(name)
        )
    return c.AddCharacter(f"Recruit {status.entries}", {"melee": 2}, {"finesse": 3})


def _scattered(skills: list[str], points: int, random: Random) -> dict[str, int]:
    return dict(Counter(random.choices(random.sample(skills, 2), k=points)))


def _overflow(one: Character, spread: dict[str, int]) -> dict[str, int]:
    skills, overflow = one.skills or {}, {}
    beyond = sum(min(n, max(0, skills[s].damage + n - skills[s].ranks)) for s, n in spread.items())
    for name, pool in (one.pools or {}).items():
        overflow[name] = min(beyond, pool.total)
        beyond -= overflow[name]
    return {name: lost for name, lost in overflow.items() if lost}


def random_moves(status: Status, random: Random) -> Iterator[Command]:
    exchange, cast = status.exchange, list(status.characters)
    skill, spend = random.choice(status.skills), {random.choice(["finesse", "power"]): 1}
    if exchange is None and cast:
        name, other = random.choice(cast), random.choice(cast)
        if random.random() < 0.7:
            yield c.Attack(name, skill, other, spend, "sabre", "a feint")
            yield c.Attack(other, skill, name)
        elif random.random() < 0.6:
            yield from (c.Refresh(), c.Heal(name), c.Heal(name, {skill: 2}, spend, soft=True))
            yield from (
                c.SetCharacter(name, {skill: random.randint(0, 4)}),
                c.Concede(name, "mercy"),
            )
            yield from (shared.Recall(member.name) for member in status.roster if member.retired)
            for points in (1, 2, 3) if status.overrulable else ():
                yield c.Overrule(status.overrulable or "", {skill: points}, reason="a leg wound")
    elif exchange and exchange.step == "defend":
        yield c.Defend(
            exchange.defender,
            skill,
            {"finesse": random.randint(0, 2)} | (spend if random.random() < 0.2 else {}),
        )
    elif exchange and exchange.step == "roll":
        yield c.Roll(inflict=random.choice([None, "hard"]))
    elif exchange and exchange.step == "inflict" and random.random() < 0.35:
        yield c.InflictPenalty(_scattered(status.skills, exchange.penalty or 0, random))
