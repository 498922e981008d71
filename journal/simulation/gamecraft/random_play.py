"""Random Gamecraft play that sooner or later uses every rule."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from journal import Command
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft.status import Move, Status
from journal.rules.gamecraft.values import FINESSE, SKILLS
from journal.rules.shared import commands as shared
from journal.rules.shared.offers import offered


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
    if due := [move for move in status.moves if move.due]:
        return command_for(due[0], status, random)
    if status.in_round:
        return c.EndRound()
    if attacks := offered(status.moves, "attack"):
        return command_for(random.choice(attacks), status, random)
    return _fetch(status)


def _fetch(status: Status) -> Command:
    """One more who can fight."""
    for name, one in status.characters.items():
        if name in status.fighting:
            continue
        if not one.present:
            return shared.Reveal(name) if one.hidden else shared.Join(name)
        has_total = any(pool.total for pool in (one.pools or {}).values())
        return c.Refresh((name,)) if has_total else c.Heal(name)
    return c.AddCharacter(f"Recruit {status.entries}", {"melee": 2}, {"finesse": 3})


def random_moves(status: Status, random: Random) -> Iterator[Command]:
    if status.exchange:
        if due := [move for move in status.moves if move.due]:
            yield command_for(due[-1] if random.random() < 0.35 else due[0], status, random)
        for move in offered(status.moves, "circumstance") if random.random() < 0.2 else ():
            yield command_for(move, status, random)
    elif random.random() < 0.7:
        attacks = offered(status.moves, "attack")
        yield from (command_for(random.choice(attacks), status, random) for _ in attacks[:1])
    elif status.characters and random.random() < 0.6:
        name = random.choice(list(status.characters))
        for move in status.moves:
            if move.type in ("refresh", "heal", "overrule", "recall", "damage") or (
                move.type == "concede" and move.name == name
            ):
                yield command_for(move, status, random)
        yield c.SetCharacter(name, {random.choice(status.skills): random.randint(0, 4)})


def command_for(move: Move, status: Status, random: Random) -> Command:
    """An open move, with its choices made at random. The rules must accept it."""
    name, target = move.name or "", random.choice(move.targets) if move.targets else ""
    match move.type:
        case "attack":
            weapon = random.choice([None, *move.weapons])
            skill, spend = random.choice(move.skills), _tokens(move, random)
            return c.Attack(name, skill, target, spend, weapon, random.choice([None, "a feint"]))
        case "defend":
            spend = _tokens(move, random)
            if spend and move.cost:
                paid = move.pools.get(FINESSE, 0) >= move.cost
                spend = spend | {FINESSE: max(move.cost, spend.get(FINESSE, 0))} if paid else {}
            return c.Defend(name, random.choice(move.skills), spend)
        case "roll":
            marks = (random.randint(0, 5), random.randint(0, 3))
            house = not move.needs and random.random() < 0.7
            return c.Roll(None if house else marks, random.choice([None, None, "hard"]))
        case "inflict":
            return c.Inflict(random.choice(["hard", "soft"]))
        case "inflict.penalty":
            return c.InflictPenalty(_scattered(move, random))
        case "wound":
            spread = _scattered(move, random)
            return c.Wound(name, spread, _overflow(move, spread))
        case "overrule":
            spread = _scattered(move, random)
            return c.Overrule(name, spread, _overflow(move, spread), "a leg wound")
        case "heal":
            some = {random.choice(status.skills): 2}
            return random.choice([c.Heal(target), c.Heal(target, some, {FINESSE: 1}, soft=True)])
        case "circumstance":
            return c.Circumstance(target, random.randint(0, 2), random.randint(1, 2), "darkness")
        case "damage":
            return c.Damage(target, random.randint(1, 3), random.random() < 0.5, "a fall")
        case "refresh":
            return c.Refresh(random.choice([(), (target,)]))
        case "concede":
            return c.Concede(name, "mercy")
        case "recall":
            return shared.Recall(target)
        case "end-round":
            return c.EndRound()
    raise LookupError(move.type)


def _tokens(move: Move, random: Random) -> dict[str, int]:
    return {
        pool: random.randint(1, min(2, most))
        for pool, most in move.pools.items()
        if random.random() < 0.4
    }


def _scattered(move: Move, random: Random) -> dict[str, int]:
    return dict(Counter(random.choices(random.sample(move.skills, 2), k=move.amount or 0)))


def _overflow(move: Move, spread: dict[str, int]) -> dict[str, int]:
    left, overflow = sum(max(0, n - move.room[skill]) for skill, n in spread.items()), {}
    for pool, total in move.pools.items():
        overflow[pool] = min(left, total)
        left -= overflow[pool]
    return {pool: lost for pool, lost in overflow.items() if lost}
