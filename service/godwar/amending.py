"""From a recorded GodWar command to its form, with the values that it had."""

from collections.abc import Iterable

from journal import Entry
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import read_cards
from journal.rules.godwar.decide.powers import FACETS
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.offers import offered
from journal.text import choose
from service.forms.commands import Values, values_of
from service.forms.models import Fields

_WITH_CARDS = (
    "assign",
    "defend",
    "boost",
    "offset",
    "withdraw",
    "power",
    "assist",
    "lend",
    "sustain",
)


def to_amend(command: Fields, status: Status) -> tuple[str, Values]:
    type, name = command["type"], command.get("name", "")
    command = _in_full(command)
    if type in ("defend.total", "offset.total", "fall"):
        return "play", values_of(command)
    if type == "deal.hand" or (type in _WITH_CARDS and name in status.characters):
        return "play", values_of(command | _choices(command, status))
    return type, values_of(command)


def _in_full(command: Fields) -> Fields:
    """Cards as codes, and abilities by their whole names."""
    full = dict(command)
    for field in {"cards", "draw"} & full.keys():
        full[field] = read_cards(full[field]) if isinstance(full[field], list) else full[field]
    for field in {"ability", "resist", "default"} & full.keys():
        full[field] = choose(full[field], ABILITIES, "ability")
    for field in {"on", "using", "hasten_with"} & full.keys():
        full[field] = [choose(typed, ABILITIES, "ability") for typed in full[field]]
    if full["type"].startswith("arcana."):
        (full["card"],) = read_cards([full["card"]])
    if "abilities" in full:
        full["abilities"] = {
            choose(typed, ABILITIES, "ability"): n for typed, n in full["abilities"].items()
        }
    if "draws" in full:
        full["draws"] = [[name, read_cards([card])[0]] for name, card in full["draws"]]
    return full


def _aim(command: Fields, status: Status) -> str:
    if "task" in command:
        return f"task:{command['task']}"
    if "heal" in command:
        return "heal:"
    if "at" not in command:
        return "number:"
    at = command["at"]
    is_whole = at in status.characters or at in status.minions
    return f"at:{at if is_whole else at.rpartition('/')[0]}"


def _choices(command: Fields, status: Status) -> Fields:
    type, name = command["type"], command["name"]
    cards = read_cards([command["card"]]) if type == "power" else command.get("cards", [])
    if type == "offset" and not cards:
        cards = next(
            list(m.cheapest)
            for m in offered(status.moves, type, name)
            if m.track == command.get("track")
        )
    at = command.get("at", "")
    helps = [
        h
        for m in offered(status.moves, "assist", name)
        for h in m.actions
        if h.lead == command.get("lead")
    ]
    nth = command.get("action") or max((help.action for help in helps), default="")
    facet = command.get("facet")
    return {
        "_cards": cards,
        "_use": type,
        "_ability": command.get("ability"),
        "_aim": _aim(command, status),
        "_specialty": command.get("specialty"),
        "_member": at,
        "_patient": command.get("heal"),
        "_weapon": f"with:{command['weapon']}" if "weapon" in command else None,
        "_track": command.get("track"),
        "_lead": f"{nth}:{command.get('lead')}",
        "_to": command.get("to"),
        "_facet": facet if facet in FACETS else "other:",
    }


def declared_by(entry: Entry, earlier: Iterable[Entry]) -> Entry | None:
    numbers = [
        v.aim.number for v in entry.events if isinstance(v, e.ActionResolved | e.ActionApplied)
    ]
    for each in earlier if numbers else ():
        if any(isinstance(v, e.ActionDeclared) and v.aim.number == numbers[0] for v in each.events):
            return each
    return None
