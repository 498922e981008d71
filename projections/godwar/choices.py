"""What a player may pick from, for a front end that offers choices. The rules still decide."""

from collections.abc import Iterator

from journal.rules.godwar.state import ON_AN_ABILITY
from journal.rules.godwar.status import Character, Placed, Status
from journal.rules.godwar.terms import ABILITIES as ABILITIES
from projections.godwar.narration import purpose
from projections.godwar.standing import place_of
from projections.lines import Names

_MEMBERS_OFFERED = 8


def used(one: Character, ability: str | None) -> int:
    return sum(card.on == ability and card.place in ON_AN_ABILITY for card in one.cards or ())


def room(one: Character, ability: str) -> int:
    return max(0, (one.caps or {}).get(ability, 0) - used(one, ability))


def has_room(one: Character, ability: str) -> bool:
    fool = any(card.card == "fool" and card.on == ability for card in one.cards or ())
    return fool or one.caps is None or room(one, ability) > 0


def abilities(one: Character) -> list[tuple[str, int, int]]:
    """Those with a cap above 0, the best first, each with the cards on it and its cap."""
    found = [(ability, used(one, ability), cap) for ability, cap in (one.caps or {}).items()]
    return sorted(found, key=lambda choice: -choice[2])


def aims(status: Status, one: Character) -> Iterator[tuple[str, dict[str, str]]]:
    """Each thing to aim at, with the fields that it adds to `assign`. The other side comes first."""
    cast = [(n, c) for n, c in status.characters.items() if c.present and c.condition != "dead"]
    yield from ((name, {"at": name}) for name, other in cast if other.npc != one.npc)
    for name, group in status.minions.items():
        members = [f"{name}/{n}" for n in group.up if 1 < len(group.up) <= _MEMBERS_OFFERED]
        yield from (
            (target, {"at": target}) for target in (name, *members) if group.present and group.up
        )
    for name, task in status.tasks.items():
        if task.state == "open" and not task.hidden:
            yield name, {"task": name}
    yield from ((name, {"at": name}) for name, other in cast if other.npc == one.npc)
    yield "A number", {}


def laid_out(one: Character, status: Status) -> list[tuple[str, list[Placed]]]:
    """The cards that are not in the hand, in their heaps."""
    names = Names.of(status)
    plans = {
        a.aim.number: f"{purpose(a.aim, names)}: {a.result}"
        for a in status.queue
        if a.aim.actor == one.id
    }
    heaps: dict[tuple[int, str], list[Placed]] = {}
    for card in one.cards or ():
        if card.place != "hand":
            heaps.setdefault((card.action, plans.get(card.action) or place_of(card)), []).append(
                card
            )
    return [(label, cards) for (_, label), cards in heaps.items()]
