"""GodWar's hands, health, countdowns and tasks, and what the table waits for."""

from collections.abc import Iterable
from typing import Any

from journal.rules.godwar.status import Announced, Character, Placed, Queued, Status
from journal.rules.shared.offers import offer
from journal.text import counted, listed, quoted
from projections.godwar.phrases import house_meaning, purpose
from projections.wording.card_marks import written
from projections.wording.lines import Names


def _fields(record: object, names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names.split()}


def hands(status: Status) -> dict[str, Any]:
    return {
        name: _fields(character, "hand hand_size owed cards defense sustaining peek")
        for name, character in status.characters.items()
    }


def health(status: Status) -> dict[str, Any]:
    return {
        name: _fields(
            character, "health max_health stability max_stability offset condition wounds"
        )
        for name, character in status.characters.items()
    } | {name: _fields(group, "health up count wounds") for name, group in status.minions.items()}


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


def arcana(status: Status) -> dict[str, Any]:
    names = "text value on facet heal mental draw"
    return {card: _fields(meaning, names) for card, meaning in status.arcana.items()}


_PUBLISHED = {
    "fool": "Its ability takes any number of cards. With more there than the rating, it is worth 15.",
    "magician": "Worth 15 on Knowledge or Magic. From the hand, it draws a new hand and heals 10 stability.",
    "priestess": "Worth 15 on an action about a woman or a mystery. From the hand, it shows every hero their next cards.",
}


def meanings_held(status: Status, characters: Iterable[Character]) -> dict[str, str]:
    """By card, the meanings of the majors that these hold, where the viewer sees them."""
    held = {each.card for one in characters for each in one.cards or ()}
    house = {card: house_meaning(each) for card, each in status.arcana.items() if card in held}
    return {card: text for card, text in _PUBLISHED.items() if card in held} | house


def announced_in(status: Status) -> list[Announced]:
    """The announced action, and in a contest its rival."""
    first = status.announced
    return [each for each in (first, first.rival) if each] if first else []


def proposal_in(status: Status) -> Queued | None:
    """For the GM: the next action, if it can be announced now and a player proposed its number."""
    move = offer(status.moves, "resolve")
    return status.queue[0] if move and "vs" in move.takes else None


def is_told(status: Status) -> bool:
    """Whether a round is open in which no card is recorded and nothing is planned."""
    dealt_in = [one for one in status.characters.values() if one.dealt_in]
    is_idle = status.phase == "planning" and not (status.queue or status.awaited)
    return is_idle and bool(dealt_in) and all(one.unrecorded for one in dealt_in)


def usual_ability(one: Character) -> str:
    """The ability of their latest attack, or else the one that they attack best with."""
    if one.last_aim and one.last_aim.harms and one.last_aim.ability:
        return one.last_aim.ability
    armed = [weapon.default for weapon in one.weapons or () if weapon.default]
    return max([*armed, "melee", "ranged"], key=one.sheet.rating if one.sheet else len)


def is_paused(status: Status) -> bool:
    """Whether automatic play waits for nobody, as after an undo."""
    move = offer(status.moves, status.due)
    is_due = status.due in ("resolve", "apply") and move and not (move.needs or proposal_in(status))
    is_awaited = status.awaited or status.foes_awaited
    return status.options["pace"] == "auto" and bool(is_due) and not is_awaited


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
        laid[label] = " / ".join(filter(None, (laid.get(label), written(cards))))
    return laid


def waiting(status: Status) -> str:
    if action := proposal_in(status):
        return (
            f"{_next_step(status)} {action.actor}'s player proposes the target number "
            f"{action.aim.vs}: `resolve` accepts it, and `resolve --vs N` replaces it."
        )
    return _next_step(status)


def _next_step(status: Status) -> str:
    if not status.in_round:
        if not status.characters and not status.minions:
            return "Next: add a character, as in `character add Ada melee=3 toughness=2`."
        return f"Next: `deal` opens round {status.round + 1}."
    awaited, is_auto = status.waiting_for, status.options["pace"] == "auto"
    who, first = listed(awaited, most=6), quoted(awaited[0]) if awaited else ""
    match status.awaited[0].to if awaited else None:
        case "deal.hand":
            size = counted(status.characters[awaited[0]].owed or 0, "card")
            return f"Waiting for the hand of {who}: `deal {first} CARD…` ({size})."
        case "offset" if status.characters[awaited[0]].unrecorded:
            return f"Waiting for {who}: `offset {first} --total N`, or `fall {first} downed`."
        case "offset":
            return f"Waiting for {who} to offset: `offset {first}` pays with the cheapest cards."
        case "plan" if is_auto:
            foes = ", and for the GM's `ready --foes`" * status.foes_awaited
            return f"Waiting for {who} to plan and say `ready {first}`{foes}."
        case "boost" | "defend" if is_auto:
            asked = listed([f"{each.name} may {each.to}" for each in status.awaited])
            return f"{asked}; `ready {first}` lets it stand."
        case "plan":
            return f"Waiting for {who} to plan; `resolve` turns plans face up."
        case "boost" | "defend":
            return f"{listed([f'{a.name} may {a.to}' for a in status.awaited])}; then `apply`."
    if is_paused(status):
        return "Automatic play is paused. It goes on after the next move, or `ready --foes`."
    if status.due == "apply":
        return "Next: `apply`."
    if is_told(status):
        return (
            "Next: `check NAME ABILITY TOTAL --at TARGET --vs N` for each action, then `end-round`."
        )
    if status.foes_awaited:
        return "Waiting for the GM to plan for the foes and say `ready --foes`."
    if status.due == "end-round":
        draws = "".join(f" --draw {quoted(each.name)}=CARD" for each in status.awaited)
        return f"Next: `end-round{draws}`."
    if status.phase == "planning":
        return "Next: `resolve` turns plans face up."
    action = status.queue[0]
    how = "`resolve --vs N`" if action.needs_target else "`resolve`"
    return f"Next: {action.actor}, {purpose(action.aim, Names.of(status))}: {how}."
