"""What a player may pick from, for a front end that offers choices. The rules still decide."""

from collections.abc import Collection, Iterator

from journal.rules.godwar.cards import is_face, is_major
from journal.rules.godwar.state import ON_AN_ABILITY
from journal.rules.godwar.status import Character, Placed, Status
from journal.rules.godwar.values import ABILITIES as ABILITIES
from projections.godwar.phrases import purpose
from projections.godwar.summaries import place_of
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


def specialties(one: Character) -> Iterator[tuple[str, str, int]]:
    """Each with its ability, and the cap that it would give: no more, if all are invoked already."""
    if one.sheet is None:
        return
    for found in one.sheet.specialties:
        ability = found.ability
        bonuses = sum(other.bonus for other in one.sheet.specialties if other.ability == ability)
        raised = (one.caps or {}).get(ability, 0) + found.bonus
        yield found.name, ability, min(raised, one.sheet.rating(ability) + bonuses)


def powers(one: Character) -> set[str]:
    """The fields of `power` that the cards held could need; "card" if any has a power at all."""
    held = [card.card for card in one.cards or () if card.place in ("hand", "action")]
    wanted = {"facet"} if any(map(is_face, held)) else set()
    if any(is_major(card) and card not in ("fool", "magician") for card in held):
        wanted.add("effect")
    if "magician" in held:
        wanted.add("draw" if one.physical else "card")
    return wanted and wanted | {"card"}


def leads(status: Status, one: Character, gm: bool) -> list[str]:
    """Whom to assist. A non-player character's plans are the GM's."""
    fit = ((n, c) for n, c in status.characters.items() if c.dealt_in and c.condition == "standing")
    return [name for name, other in fit if other.id != one.id and (gm or not other.npc)]


def teammates(status: Status, name: str) -> list[str]:
    """Whom to lend to. A team with a non-player character is secret, so the known come first."""
    known = {who for team in status.teams.values() if name in team.members for who in team.members}
    dealt = [who for who, other in status.characters.items() if other.dealt_in and who != name]
    return sorted(dealt, key=lambda who: who not in known)


def members(status: Status, *, fallen: bool = False) -> list[str]:
    """Single minions, as `Cultists/2`, of the groups that are small enough to list."""
    found = []
    for name, group in status.minions.items():
        numbers = range(1, group.count + 1) if fallen else group.up if group.present else []
        if 1 < len(numbers) <= _MEMBERS_OFFERED:
            found += [f"{name}/{number}" for number in numbers]
    return found


def aims(status: Status, one: Character) -> Iterator[tuple[str, dict[str, str]]]:
    """Each thing to aim at, with the fields that it adds to `assign`. The other side comes first."""
    cast = [(n, c) for n, c in status.characters.items() if c.present and c.condition != "dead"]
    yield from ((name, {"at": name}) for name, other in cast if other.npc != one.npc)
    yield from ((name, {"at": name}) for name, g in status.minions.items() if g.present and g.up)
    for name, task in status.tasks.items():
        if task.state == "open" and not task.hidden:
            yield name, {"task": name}
    yield "A number", {}
    yield from ((name, {"at": name}) for name in members(status))
    yield from ((name, {"at": name}) for name, other in cast if other.npc == one.npc)


def awaited(status: Status, seated: Collection[str]) -> tuple[list[str], str, list[str]]:
    """Who holds play up, and what they owe, if anything; then the unseated who could respond."""
    waiting = {name: status.characters[name] for name in status.waiting_for}
    if any(one.owed is not None for one in waiting.values()):
        return list(waiting), " to draw", []
    if any(one.condition == "reeling" for one in waiting.values()):
        return list(waiting), " to offset", []
    players = [name for name, one in waiting.items() if one.id in seated]
    return players, "", [name for name in waiting if name not in players]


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
