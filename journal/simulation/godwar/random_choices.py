"""From an open move to a command, with its choices made at random."""

from collections.abc import Sequence
from random import Random
from typing import Any

import msgspec

from journal import Command
from journal.log.codec import codec_for
from journal.rules.godwar.cards import DECK
from journal.rules.godwar.status import Character, Move, Room, Status, drawn

Fields = dict[str, Any]


def command_for(move: Move, status: Status, random: Random) -> Command:
    """Unless the move is blind, the rules must accept it."""
    fields: Fields = {"type": move.type} | ({"name": move.name} if move.name else {})
    fields |= {flag: True for flag in ("late", "revive") if flag in move.needs}
    fields |= {"reason": "the GM says so"} if "reason" in move.needs else {}
    fields |= _choices(move, status, random)
    command: Command = msgspec.convert(fields, codec_for("godwar").command_types[move.type])
    return command


def _choices(move: Move, status: Status, random: Random) -> Fields:
    target = random.choice(move.targets) if move.targets else None
    match move.type:
        case "assign":
            room = _best_of_two(move.abilities, random)
            return (
                {"ability": room.ability}
                | _fill(room, move, random)
                | _aim(move, room, status, random)
            )
        case "defend":
            wanted = move.against or random.choice(["dodge", "dodge", "willpower"])
            rooms = [room for room in move.abilities if room.ability == wanted and room.cards]
            room = random.choice(
                rooms or [room for room in move.abilities if room.cards] or move.abilities
            )
            return {"ability": room.ability} | _fill(room, move, random)
        case "boost":
            return _fill(move.abilities[0], move, random)
        case "assist" if move.actions:
            help = random.choice(move.actions)
            room = next(room for room in move.abilities if room.ability == help.ability)
            return {"lead": help.lead, "action": help.action} | _fill(room, move, random)
        case "assist":
            return {"lead": target, "cards": _some(move.cards, 3, random)}
        case "lend":
            return {"to": target, "cards": _some(move.cards, move.count or 1, random)}
        case "withdraw" | "sustain" if move.cards:
            cards = {"cards": _some([c for c in move.cards if c not in move.tied], 1, random)}
            return cards | (
                {"effect": random.choice(["Ward", "Light"])} if move.type == "sustain" else {}
            )
        case "check":
            return _check(target or "", status, random)
        case "defend.total":
            return {"ability": move.against or "dodge", "total": random.randint(1, 12)}
        case "offset.total":
            return {"track": move.track, "total": (move.amount or 10_000) + random.randint(0, 3)}
        case "fall":
            return {"condition": random.choice(["downed", "incapacitated"])}
        case "release":
            return {"effect": random.choice(move.effects)}
        case "offset":
            return {"track": move.track, "cards": random.choice([(), move.cheapest])}
        case "power":
            return _power(move, status, random)
        case "act":
            aim = (
                {"at": target, "mental": random.random() < 0.2}
                if random.random() < 0.8
                else {"vs": 7}
            )
            return aim | {"count": random.randint(1, move.count or 1)}
        case "damage" | "heal":
            mental = move.track == "stability" if move.needs else random.random() < 0.3
            return {
                "name": target,
                "amount": (move.amount or 0) + random.randint(1, 15),
                "mental": mental,
            }
        case "dispatch" | "shuffle" | "join" | "leave" | "reveal" | "retire" | "recall":
            return {"name": target}
    return _step(move, status, random)


def _step(move: Move, status: Status, random: Random) -> Fields:
    match move.type:
        case "deal.hand":
            return {
                "cards": _draw(status, status.characters[move.name or ""], move.count or 0, random)
            }
        case "resolve" if move.needs:
            return random.choice([{"vs": random.randint(0, 15)}, {"draw": 2}])
        case "resolve":
            return {"apply": random.random() < 0.5}
        case "end-round":
            drawing = ((name, status.characters[name]) for name in move.targets)
            return {
                "draws": [
                    (name, (_draw(status, one, 1, random) or one.hand or DECK)[0])
                    for name, one in drawing
                ]
            }
    return {}


def _check(name: str, status: Status, random: Random) -> Fields:
    one, fields = status.characters.get(name), dict[str, Any](name=name)
    living = [
        n for n, each in status.characters.items() if each.present and each.condition != "dead"
    ]
    if one is None:
        return fields | ({"at": random.choice(living)} if living else {"vs": 7})
    if one.physical or status.in_round or random.random() < 0.4:
        fields["total"] = random.randint(0, 20)
    tasks = [n for n, t in status.tasks.items() if t.state == "open" and not (t.using or t.hidden)]
    aims: list[Fields] = [
        {"ability": "melee", "at": random.choice(living), "vs": random.choice([None, 6])},
        {"ability": "stealth", "vs": 9, "label": "slip past"},
        {"ability": "medicine", "heal": random.choice(living), "vs": 5},
        *({"ability": "knowledge", "task": task} for task in tasks),
    ]
    return fields | random.choice(aims)


def _best_of_two(rooms: Sequence[Room], random: Random) -> Room:
    """Attacks come up more often than other actions, so that fights go somewhere."""
    return max(random.choices(rooms, k=2), key=lambda room: room.attack)


def _fill(room: Room, move: Move, random: Random) -> Fields:
    """Cards that fit, perhaps thanks to a specialty."""
    if room.specialties and (not room.cards or random.random() < 0.5):
        name, most = random.choice(list(room.specialties.items()))
        cards = room.cards or [card for card in move.cards if card not in room.lifts]
        return {"specialty": name, "cards": _some(cards or move.cards, most, random)}
    return {"cards": _some(room.cards or move.cards, 3 if room.room is None else room.room, random)}


def _aim(move: Move, room: Room, status: Status, random: Random) -> Fields:
    chance, target = random.random(), random.choice(move.targets)
    if room.attack and chance < 0.85:
        return {"at": target}
    if move.weapons and chance < 0.3:
        return {"at": target, "weapon": random.choice(move.weapons)}
    if chance < 0.45:
        return {"at": target, "resist": "willpower"}
    if chance > 0.9:
        return {"heal": target, "mental": chance > 0.97, "vs": random.choice([None, 3])}
    if (tasks := [name for name in move.tasks if not status.tasks[name].using]) and chance < 0.8:
        return {"task": random.choice(tasks), "hasten": random.random() < 0.3}
    return {"vs": random.choice([None, "easy", 12])}


def _power(move: Move, status: Status, random: Random) -> Fields:
    fields: Fields = {"card": move.cards[0]}
    if "draw" in move.needs:
        fields["draw"] = _draw(status, status.characters[move.name or ""], move.count or 0, random)
    if "facet" in move.needs:
        fields["facet"] = random.choice(move.effects)
    if "effect" in move.needs:
        fields["effect"] = "the tide turns"
    if "value" in move.takes and ("effect" in move.needs or random.random() < 0.3):
        fields["value"] = random.randint(0, 12)
    return fields


def _some(cards: Sequence[str], most: int, random: Random) -> list[str]:
    return random.sample(cards, min(len(cards), random.randint(1, max(1, most))))


def _draw(status: Status, owner: Character, count: int, random: Random) -> list[str]:
    """From a real deck, which is reshuffled only when it runs out."""
    out = drawn(status, owner)
    pile = [card for card in DECK if card not in out]
    if len(pile) < count:
        pile += owner.discards or ()
    return random.sample(pile, min(count, len(pile)))
