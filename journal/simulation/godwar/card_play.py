"""How a forecast's characters plan a round. They look at their own sheet and cards alone.

There are three styles. `balanced` commits its attack and holds the rest; `commit` also lays its
Dodge face down; `hold` declares with one card, and boosts once the attack is announced.
"""

from typing import NamedTuple

from journal import Command
from journal.rules.godwar import commands as c
from journal.rules.godwar.cards import AVERAGE_VALUE, Card, plain_value
from journal.rules.godwar.decide import caps
from journal.rules.godwar.decide.damage import IGNORE_ARMOR
from journal.rules.godwar.state import Fighter, State
from journal.rules.godwar.values import Track
from journal.text import fold

STYLES = ("balanced", "commit", "hold")
_GREAT = 15  # how highly the Magician is ranked where he counts; the rules give the real value
_USUAL_ARMOR = 2  # a guess, as the other side's sheets are secret
_WORTH_A_REDRAW = 10  # lost stability


class Attack(NamedTuple):
    ability: str
    weapon: str | None = None
    bonus: int = 0
    specialty: str | None = None
    extra_room: int = 0


def best_attack(fighter: Fighter) -> Attack:
    sheet = fighter.sheet
    ways = [Attack("melee"), Attack("ranged")]
    for weapon in fighter.weapons.values():
        ability = weapon.default or ("magic" if weapon.mental else "melee")
        way = Attack(ability, weapon.name, weapon.bonus)
        for specialty in sheet.specialties:
            if specialty.ability == ability and fold(specialty.name) == fold(weapon.name):
                way = way._replace(specialty=specialty.name, extra_room=specialty.bonus)
        ways.append(way)

    def promise(way: Attack) -> float:
        rating = sheet.rating(way.ability)
        cards = min(rating + way.extra_room, sheet.hand_size)
        skill = rating if way.ability in ("melee", "ranged") else 0
        return cards and cards * AVERAGE_VALUE + skill + way.bonus

    return max(reversed(ways), key=promise)


def activated_worth(state: State, card: Card, ability: str, attacks: bool) -> int:
    """What activating a card on an action would make it worth; 0 if it has no such power.

    The High Priestess has none here: her 15 needs a woman or a mystery, which no sheet tells of.
    """
    meaning = state.arcana.get(card)
    if meaning is None or (meaning.on and ability not in meaning.on):
        return 0
    return (meaning.value or 0) + _USUAL_ARMOR * (attacks and meaning.facet == IGNORE_ARMOR)


def worth(state: State, card: Card, ability: str, attacks: bool = True) -> int:
    if card[0].isdigit():
        return plain_value(card)
    if card == "magician" and ability in ("knowledge", "magic"):
        return _GREAT
    return max(plain_value(card), activated_worth(state, card, ability, attacks))


def best_cards(
    state: State, fighter: Fighter, ability: str, extra_room: int = 0, attacks: bool = True
) -> list[Card]:
    """As many of the hand's as fit, best first. With the Fool, they all do."""
    hand = sorted(fighter.hand, key=lambda card: -worth(state, card, ability, attacks))
    return hand if "fool" in hand else hand[: caps.room(fighter, ability, extra_room)]


def power_from_hand(state: State, fighter: Fighter, ability: str) -> Command | None:
    """A card that does more from the hand than it would on the action."""
    hand = fighter.hand
    for card in hand:
        if card == "magician":
            poor = sum(worth(state, each, ability) for each in hand) < 5 * len(hand)
            if (poor and "fool" not in hand) or _lost(fighter, "stability") >= _WORTH_A_REDRAW:
                return c.UsePower(state.name(fighter.id), card)
        elif meaning := state.arcana.get(card):
            healed = min(meaning.heal, _lost(fighter, "stability" if meaning.mental else "health"))
            if healed + meaning.draw * AVERAGE_VALUE >= worth(state, card, ability):
                return c.UsePower(state.name(fighter.id), card)
    return None


def _lost(fighter: Fighter, track: Track) -> int:
    return fighter.most[track] - fighter.tracks[track]


def work(state: State, fighter: Fighter, ability: str, task: str) -> Command | None:
    cards = tuple(best_cards(state, fighter, ability, attacks=False))
    return c.Assign(state.name(fighter.id), ability, cards, task=task) if cards else None


def attack(state: State, fighter: Fighter, way: Attack, target: str, style: str) -> Command | None:
    cards = best_cards(state, fighter, way.ability, way.extra_room)
    if not cards:
        return None
    if style == "hold":
        cards = ["fool"] if "fool" in cards else cards[:1]
    name = state.name(fighter.id)
    return c.Assign(
        name, way.ability, tuple(cards), at=target, weapon=way.weapon, specialty=way.specialty
    )


def guard(state: State, fighter: Fighter, style: str) -> Command | None:
    if style != "commit":
        return None
    cards = sorted(fighter.hand, key=plain_value, reverse=True)[: caps.room(fighter, "dodge")]
    return c.Defend(state.name(fighter.id), "dodge", tuple(cards)) if cards else None
