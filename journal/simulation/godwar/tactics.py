"""A sensible plan for one of the GM's characters or groups, as ordinary commands.

It looks at their own cards and at wounds, and never at anyone else's hand or plans.
"""

from journal import Command, Refused
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import plain_value
from journal.rules.godwar.status import Character, Move, Status
from journal.rules.shared.offers import offer


def unplanned(status: Status) -> list[str]:
    """The GM's characters and groups who could act, and have no plan yet."""
    busy = {action.actor for action in status.queue}
    return [
        *(
            name
            for name, one in status.characters.items()
            if one.npc and not one.defense and name not in busy and _can_plan(status, name)
        ),
        *(name for name in status.minions if name not in busy and offer(status.moves, "act", name)),
    ]


def _can_plan(status: Status, name: str) -> bool:
    has_cards = bool(status.characters[name].hand)
    return has_cards and any(offer(status.moves, type, name) for type in ("assign", "defend"))


def _room(move: Move | None, ability: str) -> int:
    """How many of the move's cards fit on an ability."""
    for room in move.abilities if move else ():
        if room.ability == ability:
            return len(room.cards) if room.room is None else room.room
    return 0


def plan(status: Status, names: list[str], target: str | None = None) -> list[Command]:
    """Without a target, they spread out over the other side."""
    commands: list[Command] = []
    chosen: list[str | None] = []
    for name in names:
        chosen.append(target or _prey(status, name, chosen))
        commands += _plan(status, name, chosen[-1])
    return commands


def _plan(status: Status, name: str, target: str | None) -> list[Command]:
    if name in status.minions:
        return [c.Act(name, at=target)] if target else []
    one = status.characters[name]
    if not one.hand or one.sheet is None:
        raise Refused(f"{name} has no cards in hand to plan with.", hint="`hands` shows who has")
    cards = sorted(one.hand, key=plain_value, reverse=True)
    assign, defend = (offer(status.moves, type, name) for type in ("assign", "defend"))
    ability, weapon = _best_attack(one, assign)
    dodge = min(_room(defend, "dodge"), len(cards) // 2)
    # The hurt put their best card on defense; the sound go all in, and dodge with what is left.
    hurt = (one.health or 0) * 2 <= (one.max_health or 0)
    guard = [cards.pop(0)] if hurt and dodge else []
    strike = min(_room(assign, ability), len(cards) - dodge + len(guard)) if target else 0
    attack, rest = cards[:strike], cards[strike:]
    guard += rest[: _room(defend, "dodge") - len(guard)]
    commands: list[Command] = []
    if attack:
        commands.append(c.Assign(name, ability, tuple(attack), at=target, weapon=weapon))
    if guard:
        commands.append(c.Defend(name, "dodge", tuple(guard)))
    return commands


def _best_attack(one: Character, assign: Move | None) -> tuple[str, str | None]:
    weapons = one.weapons or []
    ways: list[tuple[int, int, str, str | None]] = [
        (_room(assign, a), -1, a, None) for a in ("melee", "ranged")
    ]
    for weapon in weapons:
        ability = weapon.default or ("magic" if weapon.mental else "melee")
        ways.append((_room(assign, ability), weapon.bonus, ability, weapon.name))
    return max(ways, key=lambda way: way[:2])[2:]


def _prey(status: Status, name: str, chosen: list[str | None]) -> str | None:
    """Of the other side: one whom few of this side are at already, and then the weakest."""
    is_foe = name in status.minions or status.characters[name].npc
    ours = {n for n, one in status.characters.items() if one.npc == is_foe}
    ours |= set(status.minions) if is_foe else set()
    aimed = [action.aim.target for action in status.queue if action.actor in ours]
    theirs = [
        (one.condition != "standing", aimed.count(one.id) + chosen.count(n), one.health or 0, n)
        for n, one in status.characters.items()
        if n not in ours and one.present and one.condition != "dead"
    ]
    groups = [
        n for n, group in status.minions.items() if n not in ours and group.present and group.up
    ]
    return min(theirs)[3] if theirs else next(iter(groups), None)
