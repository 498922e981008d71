"""The open moves, arranged for GodWar's templates."""

from collections.abc import Iterator

from journal.rules.godwar.status import Character, Move, Placed, Room, Status
from journal.rules.godwar.values import ABILITIES as ABILITIES
from projections.godwar.phrases import purpose
from projections.godwar.summaries import place_of
from projections.lines import Names
from projections.moves import offer as offer
from projections.moves import offered as offered


def abilities(status: Status, name: str) -> list[Room]:
    """Those that the character's cards can go on and that have a cap, the best first."""
    moves = (move for type in ("assign", "defend") for move in offered(status.moves, type, name))
    rooms = {room.ability: room for move in moves for room in move.abilities if room.cap}
    return sorted(rooms.values(), key=lambda room: -(room.cap or 0))


def specialties(status: Status, name: str) -> list[tuple[str, Room]]:
    moves = (move for move in status.moves if move.name == name)
    found = {each: room for move in moves for room in move.abilities for each in room.specialties}
    return list(found.items())


def boosts(move: Move) -> Iterator[tuple[str, dict[str, object]]]:
    """Each card that can boost, with the fields of its command: a specialty, if it needs one."""
    (room,) = move.abilities
    for card in dict.fromkeys(move.cards):
        fields: dict[str, object] = {"type": "boost", "name": move.name, "cards": [card]}
        if card in room.cards:
            yield card, fields
        elif room.specialties:
            yield card, fields | {"specialty": next(iter(room.specialties))}


def targets(status: Status, type: str, name: str | None = None) -> list[str]:
    moves = offered(status.moves, type, name)
    return list(dict.fromkeys(target for move in moves for target in move.targets))


def power_fields(status: Status, name: str) -> set[str]:
    moves = offered(status.moves, "power", name)
    return {field for move in moves for field in ("card", *move.needs, *move.takes)}


def aims(status: Status, one: Character, move: Move) -> Iterator[tuple[str, dict[str, str]]]:
    """Each thing to aim at, with the fields that it adds to `assign`. The other side comes first."""
    ours = {name for name, other in status.characters.items() if other.npc == one.npc}
    yield from ((name, {"at": name}) for name in move.targets if name not in ours)
    yield from ((name, {"task": name}) for name in move.tasks)
    yield "A number", {}
    yield from ((name, {"at": name}) for name in move.targets if name in ours)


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
