"""Gamecraft's events as sentences, with their arithmetic."""

from collections.abc import Mapping
from functools import partial

from journal import Event
from journal.meta.events import MoveProposed
from journal.rules.engine.handlers import Handlers
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.values import Dice, Pool, titled
from journal.rules.shared.events import OptionSet
from journal.text import counted, listed
from projections.wording.lines import Line, Names, because, ended
from projections.wording.narration import shared
from projections.wording.narration.play import option_set
from projections.wording.narration.record import move_proposed

narrators = Handlers[Event](shared.narrators)
narrators.on(OptionSet)(partial(option_set, "gamecraft"))
narrators.on(MoveProposed)(partial(move_proposed, "gamecraft"))
narrators.on(e.ExchangeEnded)(shared.silent)

_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}


def amounts(by_name: Mapping[str, int], joint: str = " ") -> str:
    return listed([f"{number}{joint}{titled(name)}" for name, number in by_name.items()])


def tokens(pools: Mapping[str, Pool]) -> str:
    return ", ".join(f"{titled(name)} {p.current}/{p.total}" for name, p in pools.items())


def _dice(number: int, kind: str) -> str:
    return counted(number, f"{kind} die", f"{kind} dice")


def to_roll(dice: Dice) -> str:
    """`Athletics 2, with 3 penalty dice: 2 inflicted, 1 for a second defense`."""
    if dice.chance:
        return f"{titled(dice.skill)} as a chance roll, with no bonus or penalty dice"
    nth = f"a {_ORDINALS[dice.repeat + 1]} defense" if dice.repeat < 6 else "earlier defenses"
    causes = (
        (dice.wounds, "from damage"),
        (dice.inflicted, "inflicted"),
        (dice.repeat, f"for {nth}"),
    )
    why = ", ".join(f"{number} {cause}" for number, cause in causes if number)
    extras = [counted(dice.bonus, "bonus die", "bonus dice") + " from tokens"] if dice.bonus else []
    extras += [f"{counted(dice.penalty, 'penalty die', 'penalty dice')}: {why}"] if why else []
    if given := dice.circumstances:
        extras.append(
            f"{_dice(abs(given), 'bonus' if given > 0 else 'penalty')} from circumstances"
        )
    text = f"{titled(dice.skill)} {dice.ranks}, with {' and '.join(extras) or 'no extra dice'}"
    return f"{text} (net {dice.net:+})" if len(extras) > 1 else text


@narrators.on(e.RoleSet)
def role_set(event: e.RoleSet, names: Names) -> Line:
    role = "non-player" if event.npc else "player"
    return Line(f"{names[event.who]} is a {role} character.", joins=True)


@narrators.on(e.SheetSet)
def sheet_set(event: e.SheetSet, names: Names) -> list[Line]:
    ranks = ", ".join(f"{titled(skill)} {n}" for skill, n in event.ranks.items()) or "no ranks"
    text = f"{names[event.who]}: {ranks}. Pools: {tokens(event.pools)}."
    lines = [Line(text, rule="C1", key=shared.sheet_key(event.who))]
    if new := listed([titled(skill) for skill in event.new_skills]):
        lines.append(Line(f"New among this campaign's skills: {new}.", "notice", "C1"))
    return lines


@narrators.on(e.WeaponSet)
def weapon_set(event: e.WeaponSet, names: Names) -> Line:
    w = event.weapon
    return Line(
        f"{names[event.who]} has {w.name}: +{w.bonus} damage from degree {w.threshold} up.",
        rule="C8",
    )


@narrators.on(e.AttackMade)
def attack_made(event: e.AttackMade, names: Names) -> Line:
    means = titled(event.skill) + (f" ({event.weapon})" if event.weapon else "")
    text = f"{names[event.who]} attacks {names[event.target]} with {means}"
    return Line(because(text, event.because), rule="C2")


@narrators.on(e.DefenseMade)
def defense_made(event: e.DefenseMade, names: Names) -> Line:
    name, skill = names[event.who], titled(event.skill)
    if not event.nth:
        return Line(because(f"{name} leaves it to chance, with {skill}", event.because), rule="C4")
    cost = ", for a basic action" if event.nth == 1 else " again"
    return Line(because(f"{name} defends with {skill}{cost}", event.because), rule="C3")


@narrators.on(e.TokensSpent)
def tokens_spent(event: e.TokensSpent, names: Names) -> list[Line]:
    name = names[event.who]
    spent = Line(f"{name} spends {amounts(event.spent)}, leaving {tokens(event.pools)}.", rule="C5")
    warning = f"Warning: that was {name}'s last token, and empty pools can disable."
    return [spent, Line(warning, "notice", "C13")] if event.last else [spent]


@narrators.on(e.DiceReckoned)
def dice_reckoned(event: e.DiceReckoned, names: Names) -> Line:
    return Line(f"{names[event.who]} rolls {to_roll(event.dice)}.", "sums", "C6")


@narrators.on(e.CircumstanceGiven)
def circumstance_given(event: e.CircumstanceGiven, names: Names) -> Line:
    given = [
        _dice(n, kind) for kind, n in (("bonus", event.bonus), ("penalty", event.penalty)) if n
    ]
    return Line(because(f"{names[event.who]} gets {listed(given)}", event.because), rule="C15")


@narrators.on(e.HarmDealt)
def harm_dealt(event: e.HarmDealt, names: Names) -> Line:
    text = f"{event.amount} {event.kind} damage to {names[event.who]}"
    return Line(because(text, event.reason), "bad", "C16")


@narrators.on(e.HouseRolled)
def house_rolled(event: e.HouseRolled, names: Names) -> Line:
    faces = " ".join(map(str, event.faces[:60])) + (" …" if len(event.faces) > 60 else "")
    kept = (
        f", keeping {' '.join(map(str, event.kept))}" if len(event.kept) < len(event.faces) else ""
    )
    marks = f"{counted(event.marks, 'mark')} on {'a 6' if event.marks_on == 6 else '4 or more'}"
    return Line(
        f"House roller (our rule, not Gamecraft's): {names[event.who]} gets {faces}{kept}: {marks}.",
        "sums",
        "C7",
    )


@narrators.on(e.MarksCounted)
def marks_counted(event: e.MarksCounted, names: Names) -> Line:
    marks = f"{counted(event.attack, 'mark')} against {event.defense}"
    if not event.degree:
        return Line(
            f"{names[event.defender]} holds {names[event.attacker]} off: {marks}.", rule="C7"
        )
    return Line(f"{names[event.attacker]} wins: {marks}, degree {event.degree}.", "good", "C7")


@narrators.on(e.DamageReckoned)
def damage_reckoned(event: e.DamageReckoned, names: Names) -> Line:
    weapon = event.weapon
    if event.degree < weapon.threshold:
        text = f"Degree {event.degree} is short of the {weapon.threshold} that {weapon.name} needs."
    else:
        text = f"Damage: degree {event.degree} + {event.bonus} for {weapon.name} = {event.degree + event.bonus}."
    return Line(text, "sums", "C8")


@narrators.on(e.DamageInflicted)
def damage_inflicted(event: e.DamageInflicted, names: Names) -> Line:
    text = f"{names[event.by]} inflicts {event.amount} {event.kind} damage on {names[event.who]}."
    return Line(text, "bad", "C8")


@narrators.on(e.PenaltiesInflicted)
def penalties_inflicted(event: e.PenaltiesInflicted, names: Names) -> Line:
    dice = counted(sum(event.dice.values()), "penalty die", "penalty dice")
    sums = f"1 + half of degree {event.degree}" + ", rounded down" * (event.degree % 2)
    text = f"{names[event.by]} inflicts {dice} on {names[event.who]} ({sums})"
    return Line(f"{text}: {amounts(event.dice, ' on ')}.", "bad", "C9")


@narrators.on(e.PenaltiesDecayed)
def penalties_decayed(event: e.PenaltiesDecayed, names: Names) -> Line:
    left = f"ease to {amounts(event.left, ' on ')}" if event.left else "wear off"
    return Line(f"{names[event.who]}'s inflicted penalties {left}.", rule="C9")


@narrators.on(e.WoundSpread)
def wound_spread(event: e.WoundSpread, names: Names) -> list[Line]:
    takes = f"{names[event.who]} {'instead ' if event.overruled else ''}takes {amounts(event.spread, ' on ')}"
    lines = [Line(because(takes, event.because), rule="C10")]
    if zeroed := [titled(skill) for skill in event.zeroed]:
        lines.append(
            Line(
                f"{listed(zeroed)} {'is' if len(zeroed) == 1 else 'are'} zeroed out.", "bad", "C10"
            )
        )
    if event.overflow:
        text = f"Overflow costs {amounts(event.overflow)}, leaving {tokens(event.pools)}."
        lines.append(Line(text, "bad", "C11"))
    return lines


@narrators.on(e.ConditionChanged)
def condition_changed(event: e.ConditionChanged, names: Names) -> Line:
    if event.condition == "active":
        return Line(f"{names[event.who]} is back in the fight.", "good", "C13")
    return Line(f"{names[event.who]} is disabled: every pool is empty.", "bad", "C13")


@narrators.on(e.Refreshed)
def refreshed(event: e.Refreshed, names: Names) -> Line:
    whose = listed([names[who] for who in event.refreshed], most=8)
    return Line(ended(f"Pools refill for {whose}") if whose else "Pools refill.", "good", "C1")


@narrators.on(e.PoolsRefreshed)
def pools_refreshed(event: e.PoolsRefreshed, names: Names) -> Line:
    return Line(f"{names[event.who]}: {tokens(event.pools)}.", "sums")


@narrators.on(e.Healed)
def healed(event: e.Healed, names: Names) -> Line:
    return Line(because(f"Healing for {names[event.who]}", event.reason), "good", "C14")


@narrators.on(e.HealingBooked)
def healing_booked(event: e.HealingBooked, names: Names) -> Line:
    parts = [f"Damage removed: {amounts(event.healed, ' from ')}."] if event.healed else []
    parts += (
        [f"Restored: {amounts(event.restored)}, to {tokens(event.pools)}."]
        if event.restored
        else []
    )
    return Line(" ".join(parts) or "There was nothing to heal.", joins=True)


@narrators.on(e.Conceded)
def conceded(event: e.Conceded, names: Names) -> Line:
    return Line(
        because(f"{names[event.who]} concedes and leaves the scene", event.terms), "notice", "C2"
    )
