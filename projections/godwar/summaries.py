"""GodWar's hands, health, countdowns and tasks, and what the table waits for."""

from typing import Any

from journal.rules.godwar.status import Character, Placed, Status
from journal.text import counted, listed, quoted
from projections.godwar.phrases import purpose
from projections.lines import Names


def _fields(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}


def hands(status: Status) -> dict[str, Any]:
    return {
        name: _fields(character, "hand hand_size owed cards defense sustaining peek")
        for name, character in status.characters.items()
    }


def health(status: Status) -> dict[str, Any]:
    return {
        name: _fields(character, "health max_health stability max_stability offset condition")
        for name, character in status.characters.items()
    } | {name: _fields(group, "health up count") for name, group in status.minions.items()}


def countdowns(status: Status) -> dict[str, Any]:
    return {
        name: _fields(down, "rounds needs good of")
        | {"odds": (down.good or 0) / down.of if down.of else None}
        for name, character in status.characters.items()
        if (down := character.countdown)
    }


def tasks(status: Status) -> dict[str, Any]:
    return {
        name: _fields(task, "total goal state minutes vs round_minutes margins")
        for name, task in status.tasks.items()
    }


def place_of(card: Placed) -> str:
    special = {"effect": f"sustaining {card.on}", "lapsed": f"{card.on.title()} defense, lapsed"}
    return special.get(card.place, f"{card.on.title()} {card.place}")


def laid_out(character: Character) -> dict[str, str]:
    """A character's cards that are not in the hand, by where they lie."""
    places: dict[tuple[str, int], list[str]] = {}
    for card in character.cards or ():
        if card.place != "hand":
            places.setdefault((place_of(card), card.action), []).append(card.card)
    laid: dict[str, str] = {}
    for (label, _), cards in places.items():
        laid[label] = " / ".join(filter(None, (laid.get(label), " ".join(cards))))
    return laid


def waiting(status: Status) -> str:
    awaited, characters = status.waiting_for, status.characters
    who, first = listed(awaited, most=6), quoted(awaited[0]) if awaited else ""
    if not status.in_round:
        if not characters and not status.minions:
            return "Next: add a character, as in `character add Ada melee=3 toughness=2`."
        return f"Next: `deal` opens round {status.round + 1}."
    if awaited and (owed := characters[awaited[0]].owed) is not None:
        return f"Waiting for the hand of {who}: `deal {first} CARD…` ({counted(owed, 'card')})."
    if awaited and characters[awaited[0]].condition == "reeling":
        return f"Waiting for {who} to offset: `offset {first}` pays with the cheapest cards."
    if announced := status.announced:
        may = [f"{name} may {'boost' if name == announced.actor else 'defend'}" for name in awaited]
        return f"{listed(may)}; then `apply`." if may else "Next: `apply`."
    if status.phase == "planning" and (awaited or status.due == "resolve"):
        if awaited:
            return f"Waiting for {who} to plan; `resolve` turns plans face up."
        return "Next: `resolve` turns plans face up."
    if status.queue:
        action = status.queue[0]
        how = "`resolve --vs N`" if action.needs_target else "`resolve`"
        return f"Next: {action.actor}, {purpose(action.aim, Names.of(status))}: {how}."
    draws = [
        f" --draw {quoted(name)}=CARD"
        for name, character in characters.items()
        if character.condition == "incapacitated" and character.dealt_in and character.physical
    ]
    return f"Next: `end-round{''.join(draws)}`."
