"""Random GodWar play that sooner or later uses every rule."""

from collections.abc import Iterator
from random import Random

from journal import Command
from journal.rules import commands as shared
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import DECK, is_face, is_major
from journal.rules.godwar.status import Character, Status
from journal.rules.godwar.values import TRACKS
from projections.godwar.comparison import drawn

_RATED = ("melee", "ranged", "magic", "dodge", "knowledge", "toughness", "willpower")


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
    yield c.AddTask("Ritual", vs=8, goal=25, round_time="2h")


def next_required_move(status: Status, random: Random) -> Command:
    """A command that the rules must accept, and that brings the round's end nearer."""
    cast = {name: one for name, one in status.characters.items() if one.condition != "dead"}
    if not status.in_round:
        if any(one.present for one in cast.values()):
            return c.Deal()
        return (
            c.AddCharacter(f"Recruit {status.entries}", dict.fromkeys(_RATED, 2))
            if not cast
            else _fetch(cast)
        )
    for name, one in cast.items():
        if one.owed is not None:
            return c.EnterHand(name, _draw(status, one, one.owed, random))
    for name, one in cast.items():
        if one.condition == "reeling":
            low = next(t for t in TRACKS if getattr(one, t) + (one.offset or {})[t] <= 0)
            return c.Offset(name, track=low)
    if status.announced:
        return c.Apply()
    if status.queue:
        if status.queue[0].needs_target:
            return random.choice([c.Resolve(vs=random.randint(0, 15)), c.Resolve(draw=2)])
        return c.Resolve(apply=random.random() < 0.5)
    return c.EndRound(
        tuple(
            (name, (_draw(status, one, 1, random) or one.hand or DECK)[0])
            for name, one in cast.items()
            if one.condition == "incapacitated" and one.dealt_in and one.physical
        )
    )


def _fetch(cast: dict[str, Character]) -> Command:
    name, one = next(iter(cast.items()))
    return shared.Reveal(name) if one.hidden else shared.Join(name)


def _draw(status: Status, owner: Character, count: int, random: Random) -> tuple[str, ...]:
    out = drawn(status, owner)
    pile = [card for card in DECK if card not in out]
    if len(pile) < count:
        pile += owner.discards or ()
    return tuple(random.sample(pile, min(count, len(pile))))


def random_moves(status: Status, random: Random) -> Iterator[Command]:
    if not status.characters:
        return
    name = random.choice(list(status.characters))
    chance = random.random()
    if not status.in_round:
        yield from _between_rounds(status, random) if chance < 0.6 else ()
    elif chance < 0.07:
        yield from _of_the_gm(status, name, random)
    elif status.phase == "planning":
        idle = [n for n in status.waiting_for if status.characters[n].hand]
        if idle or chance < 0.65:
            name = random.choice(idle or [name])
            yield from _plans(status, name, status.characters[name], random)
    elif chance < 0.4:
        name = random.choice(status.waiting_for or [name])
        yield from _responses(status, name, status.characters[name], random)


def _some(cards: list[str], most: int, random: Random) -> tuple[str, ...]:
    return tuple(random.sample(cards, min(len(cards), random.randint(1, max(1, most)))))


def _target(status: Status, random: Random) -> str:
    members = [f"{name}/{n}" for name, group in status.minions.items() for n in group.up[:1]]
    return random.choice([*status.characters, *status.minions, *members])


def _plans(status: Status, name: str, one: Character, random: Random) -> Iterator[Command]:
    hand, caps = one.hand or [], one.caps or {}
    ability, other = random.choice(_RATED[:5]), random.choice(list(status.characters))

    def cards(ability: str) -> tuple[str, ...]:
        return _some(hand, caps.get(ability, 1), random)

    yield c.Assign(name, "melee", cards("melee"), at=_target(status, random))
    yield c.Assign(name, "melee", cards("melee"), at=_target(status, random), specialty="blades")
    yield c.Assign(name, "ranged", cards("ranged"), at=_target(status, random))
    yield c.Assign(name, "magic", cards("magic"), at=other, weapon="hex")
    yield c.Assign(name, "knowledge", cards("knowledge"), at=other, resist="willpower")
    yield c.Assign(name, ability, cards(ability), vs=random.choice([None, "easy", 12]))
    yield from [c.Defend(name, "dodge", cards("dodge"))] * 2
    yield c.Defend(name, "willpower", cards("willpower"))
    yield c.Assist(name, other, _some(hand, 3, random))
    yield c.Lend(name, other, _some(hand, 1, random))
    yield c.Withdraw(name, _some([p.card for p in one.cards or () if p.place != "hand"], 1, random))
    for task in status.tasks:
        yield c.Assign(name, ability, cards(ability), task=task, hasten=random.random() < 0.3)
    for group in status.minions:
        yield c.Act(group, at=other, mental=random.random() < 0.2)
        yield random.choice([c.Act(group, vs=7, count=1), c.Withdraw(group)])
    yield from _powers(status, name, one, random)


def _responses(status: Status, name: str, one: Character, random: Random) -> Iterator[Command]:
    held = one.cards or []
    resist = status.announced.aim.resist if status.announced else None
    yield c.Defend(name, resist or "dodge", _some([p.card for p in held if p.movable], 2, random))
    yield c.Boost(name, _some(one.hand or [], 1, random))
    if random.random() < 0.3:
        yield c.Sustain(
            name, random.choice(["Ward", "Light"]), _some([p.card for p in held], 1, random)
        )
    yield from _powers(status, name, one, random)


def _powers(status: Status, name: str, one: Character, random: Random) -> Iterator[Command]:
    for held in one.cards or ():
        if held.card == "magician":
            redraw = _draw(status, one, one.hand_size, random) if one.physical else ()
            yield from [c.UsePower(name, held.card, draw=redraw)] * 3
        elif held.card == "priestess":
            yield from [c.UsePower(name, held.card)] * 3
        elif is_major(held.card) and random.random() < 0.3:
            value = random.randint(0, 12) if held.action else None
            yield c.UsePower(name, held.card, effect="the tide turns", value=value)
        elif is_face(held.card) and held.action:
            yield c.UsePower(name, held.card, facet=random.choice(["ignore-armor", "move"]))


def _of_the_gm(status: Status, name: str, random: Random) -> Iterator[Command]:
    hand = status.characters[name].hand or []
    yield c.Damage(_target(status, random), random.randint(1, 15), random.random() < 0.3, "a trap")
    yield c.Heal(_target(status, random), random.randint(1, 15), random.random() < 0.3)
    yield c.Shuffle(name, "dropped the deck")
    yield c.SetCharacter(name, {random.choice(_RATED): random.randint(1, 4)})
    yield c.Apply(damage=random.randint(0, 9), reason="a glancing blow")
    yield c.Apply(percent=50)
    yield c.Next()
    yield c.Defend(name, "stealth", _some(hand, 2, random), force=True, reason="darkness")
    yield c.Assign(name, "melee", _some(hand, 1, random), vs=3, late=True, reason="forgotten")
    yield shared.Join(name, late=True, reason="arrives running")
    yield from (
        c.Dispatch(n) for n, one in status.characters.items() if one.rounds_incapacitated > 1
    )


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
    if random.random() < 0.05:
        yield c.Rest()
