"""Gamecraft's table on a terminal."""

from itertools import zip_longest

from cli import output
from journal.rules.gamecraft.status import Character, Status
from journal.rules.gamecraft.values import titled
from journal.text import counted
from projections.gamecraft.narration import amounts, to_roll
from projections.gamecraft.summaries import hurt
from projections.wording.lines import Line
from projections.wording.wounds import band_words


def status(now: Status) -> None:
    _sheets({name: one for name, one in now.characters.items() if one.present})
    output.say(*output.off_stage(now), *exchange(now))


def health(now: Status) -> None:
    _sheets(now.characters)
    if not now.characters:
        output.say("There is nobody yet. `character add` makes someone.")


def _sheets(cast: dict[str, Character]) -> None:
    rows: list[tuple[output.Cell, ...]] = []
    for name, one in cast.items():
        label = name + (" (hidden)" if one.hidden else " (NPC)" if one.npc else "")
        rows += zip_longest([label], _pools(one), _skills(one), fillvalue="")
    output.grid(("", "Pools", "Skills"), rows)


def _pools(one: Character) -> list[Line]:
    lines = [] if one.pools else [Line(band_words(one.wounds) or "?")]
    for name, pool in (one.pools or {}).items():
        text, lost = f"{titled(name)} {pool.current}/{pool.total}", (one.lost or {}).get(name)
        lines.append(Line(f"{text}, {lost} lost", "bad") if lost else Line(text))
    if one.condition == "disabled":
        lines.append(Line("disabled", "bad"))
    elif one.defenses:
        lines.append(Line(f"{counted(one.defenses, 'defense')} made", "sums"))
    return lines


def _skills(one: Character) -> list[Line]:
    if one.skills is None:
        inflicted = amounts(one.inflicted, " on ")
        known = (one.damage and f"{one.damage} damage", inflicted and f"inflicted: {inflicted}")
        return [Line(text, "bad") for text in known if text]
    skills = [(f"{titled(name)} {s.ranks}", s) for name, s in one.skills.items()]
    sound = ", ".join(text for text, s in skills if s.ranks and not hurt(s))
    weapons = ", ".join(
        f"{w.name} +{w.bonus}" + f" from degree {w.threshold}" * (w.threshold > 1)
        for w in one.weapons or ()
    )
    harmed = [
        Line(f"{text}: {hurt(s)}; {counted(s.penalty_dice, 'penalty die', 'penalty dice')}", "bad")
        for text, s in skills
        if hurt(s)
    ]
    return [line for line in (Line(sound), *harmed, Line(weapons, "sums")) if line.text]


def pools(one: Character) -> str:
    return ", ".join(f"{titled(n)} {p.current}/{p.total}" for n, p in (one.pools or {}).items())


def exchange(now: Status) -> list[Line]:
    if not (open := now.exchange):
        return []
    if not open.skill:
        return [Line(f"{open.defender} takes {open.damage} {open.kind} damage.", "notice")]
    means = titled(open.skill) + (f" ({open.weapon})" if open.weapon else "")
    lines = [Line(f"{open.attacker} attacks {open.defender} with {means}.", "notice")]
    if open.degree:
        return [*lines, Line(f"{open.attacker} won by degree {open.degree}.")]
    sides = ((open.attacker, open.attack), (open.defender, open.defense))
    return lines + [Line(f"{name} rolls {to_roll(dice)}.") for name, dice in sides if dice]


SUMMARIES = {"health": health}
