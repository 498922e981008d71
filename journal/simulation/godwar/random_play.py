"""Random GodWar play that sooner or later uses every rule."""

from collections.abc import Iterator
from random import Random
from typing import get_args

from journal import Command
from journal.meta.commands import SetOrders
from journal.rules.engine.pace import Boosting, Defending, Offsetting
from journal.rules.godwar import commands as c
from journal.rules.godwar.house_arcana import POWERS
from journal.rules.godwar.status import Status
from journal.rules.shared import commands as shared
from journal.rules.shared.offers import offer, offered
from journal.simulation.godwar.random_choices import command_for

_RATED = ("melee", "ranged", "magic", "dodge", "knowledge", "toughness", "willpower")
_HOW_OFTEN = {
    "assign": 6,
    "defend": 3,
    "sustain": 0.3,
    "withdraw": 0.5,
    "release": 0.2,
    "concede": 0.01,
}


def opening(random: Random) -> Iterator[Command]:
    for name in ("Ada", "Bruno", "Céline", "Malvo", "Shade"):
        yield c.AddCharacter(
            name,
            {ability: random.randint(1, 4) for ability in _RATED},
            destiny=random.randint(4, 7),
            armor=random.randint(0, 2),
            npc=name in ("Malvo", "Shade"),
            physical=name == "Bruno",
            specialties=(c.SpecialtyGiven("melee", "blades"),),
            hidden=name == "Shade",
        )
        yield c.SetWeapon(name, "sword", random.randint(1, 3), default="melee")
        yield c.SetWeapon(name, "hex", random.randint(2, 5), mental=True)
    yield c.AddMinions(
        "Cultists", destiny=2, result=6, health=8, count=4, defense=4, damage=2, armor=1
    )
    yield c.SetTeam("Company", ("Ada", "Bruno", "Céline"), 2)
    yield c.SetTeam("Conspiracy", ("Céline", "Malvo"), 1)
    yield c.AddTask("Ritual", vs=8, goal=25, round_time="2h")
    yield c.AddTask("Archive", vs=6, goal=30, using=("knowledge", "magic"), hasten_with=("melee",))


def next_required_move(status: Status, random: Random) -> Command:
    """A command that the rules must accept, and that brings the round's end nearer."""
    due = [move for move in status.moves if move.due and not move.type.startswith("ready")]
    if not due:
        return _fetch(status)
    return command_for(due[-1], status, random)  # what a character owes comes before the step


def _fetch(status: Status) -> Command:
    """Someone to deal to."""
    living = {name for name, one in status.characters.items() if one.condition != "dead"}
    for type, command in (("reveal", shared.Reveal), ("join", shared.Join)):
        for move in offered(status.moves, type):
            for name in (name for name in move.targets if name in living):
                return command(name)
    return c.AddCharacter(f"Recruit {status.entries}", dict.fromkeys(_RATED, 2))


def random_moves(status: Status, random: Random) -> Iterator[Command]:
    if not status.characters:
        return
    chance = random.random()
    if not status.in_round:
        yield from _between_rounds(status, random) if chance < 0.6 else ()
    elif chance < 0.07:
        yield from _of_the_gm(status, random)
    elif status.phase == "planning":
        idle = [name for name in status.waiting_for if status.characters[name].hand]
        if chance > 0.9:
            yield from (shared.FoesReady(), *(shared.Ready(name) for name in status.waiting_for))
        elif idle or chance < 0.65:
            yield from _of_anyone(status, [*(idle or status.characters), *status.minions], random)
    elif chance < 0.4:
        yield from _of_anyone(status, status.waiting_for or list(status.characters), random)


def _of_anyone(status: Status, names: list[str], random: Random) -> Iterator[Command]:
    name = random.choice(names)
    yield from _answers(status, random)
    for move in status.moves:
        if move.name == name and "late" not in move.needs and move.type != "ready":
            times = int(_HOW_OFTEN.get(move.type, 1) + random.random())
            yield from (command_for(move, status, random) for _ in range(times))


def _answers(status: Status, random: Random) -> Iterator[Command]:
    """The targets of opposed actions answer in kind, so that there are contests."""
    names = {member.id: member.name for member in status.roster}
    for aim in (action.aim for action in status.queue if status.phase == "planning"):
        move = offer(status.moves, "assign", names.get(aim.target or "", ""))
        if move and aim.resist and not aim.harms:
            card = (random.choice(move.cards),)
            yield c.Assign(move.name or "", aim.resist, card, names[aim.actor], resist=aim.ability)


def _of_the_gm(status: Status, random: Random) -> Iterator[Command]:
    name = random.choice(list(status.characters))
    for move in status.moves:
        if move.type in ("damage", "heal", "dispatch", "shuffle", "next", "check") or (
            "late" in move.needs and move.name == name
        ):
            yield command_for(move, status, random)
    hand = tuple((status.characters[name].hand or [])[:2])
    yield c.SetCharacter(name, {random.choice(_RATED): random.randint(1, 4)})
    yield c.Apply(damage=random.randint(0, 9), reason="a glancing blow")
    yield c.Apply(percent=50)
    yield c.Assign(name, random.choice(_RATED), hand[:1], task="Archive", hasten=len(hand) < 2)
    yield _orders(name, random)
    yield c.Defend(name, "stealth", hand, force=True, reason="darkness")
    yield shared.Join(name, late=True, reason="arrives running")


def _orders(name: str, random: Random) -> SetOrders:
    defend, boost, offset = (
        random.choice(get_args(each)) for each in (Defending, Boosting, Offsetting)
    )
    return SetOrders(name, defend, boost, offset, random.choice([None, False, True]))


def _between_rounds(status: Status, random: Random) -> Iterator[Command]:
    """Keeps the same cast going for ever, so that the state does not grow with the campaign."""
    yield from (shared.Recall(member.name) for member in status.roster if member.retired)
    for name, one in status.characters.items():
        if one.condition == "dead":
            mental = (one.stability or 0) < (one.health or 0)
            yield c.Heal(name, 200, mental, "a miracle", revive=True)
            yield c.SetCharacter(name, {"toughness": 4, "willpower": 4})
        elif one.condition != "standing" and random.random() < 0.2:
            yield c.Rest((name,), "1d")
        elif one.sustaining:
            yield c.Release(name, one.sustaining[0])
        elif random.random() < 0.02:
            yield c.Deal((name,))
    for name, group in status.minions.items():
        if not group.up:
            yield c.Heal(name, 8, reason="more pour in", revive=True)
        elif random.random() < 0.1:
            yield c.SetMinions(name, result=random.randint(4, 8), count=min(6, group.count + 1))
    for name, task in status.tasks.items():
        if task.state != "open":
            yield c.SetTask(name, vs=10 if task.total > 0 else 3, goal=abs(task.total) + 15)
    for move in offered(status.moves, "join") if not status.scene_title else ():
        yield shared.Join(random.choice(move.targets))  # one who conceded
    if random.random() < 0.05:
        yield c.Rest()
    if random.random() < 0.25:
        name = random.choice(list(status.characters))
        yield from (command_for(move, status, random) for move in offered(status.moves, "check"))
        yield c.Check(name, random.choice(_RATED), 9, task="Archive")
        yield _orders(name, random)
        yield shared.Rule("pace", random.choice(["manual", "manual", "auto"]))
        if status.characters[name].physical:
            recorded, unrecorded = (
                c.SetCharacter(name, physical=True),
                c.SetCharacter(name, unrecorded=True),
            )
            yield from [recorded if status.characters[name].unrecorded else unrecorded] * 3
    if random.random() < 0.3:
        power = random.choice(POWERS)
        yield c.UnsetArcanum(power.card) if power.card in status.arcana else power
