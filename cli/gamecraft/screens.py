"""Gamecraft's table on a terminal."""

from cli import output
from journal.rules.gamecraft.status import Character, Status
from projections.gamecraft.narration import amounts, to_roll
from projections.gamecraft.standing import hurt
from projections.lines import Line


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
        skills = {n: s for n, s in (one.skills or {}).items() if s.ranks or hurt(s)}
        sound = ", ".join(f"{n.title()} {s.ranks}" for n, s in skills.items() if not hurt(s))
        state = Line("disabled", "bad") if one.condition == "disabled" else Line(pools(one) or "?")
        harmed = [
            Line(f"{n.title()} {s.ranks}: {hurt(s)}; penalty dice {s.penalty_dice}", "bad")
            for n, s in skills.items()
            if hurt(s)
        ]
        if one.skills is None and one.inflicted:
            harmed = [Line(f"inflicted: {amounts(one.inflicted, ' on ')}", "bad")]
        if one.condition == "disabled" and one.pools:
            state = Line(f"disabled: {pools(one)}", "bad")
        lines = ([Line(sound)] if sound else []) + harmed or [Line("")]
        rows += [(label, state, lines[0]), *(("", "", line) for line in lines[1:])]
    output.table(("", "Pools", "Skills"), rows)


def pools(one: Character) -> str:
    return ", ".join(f"{n.title()} {p.current}/{p.total}" for n, p in (one.pools or {}).items())


def exchange(now: Status) -> list[Line]:
    if not (open := now.exchange):
        return []
    lines = [Line(f"{open.attacker} attacks {open.defender} with {open.skill.title()}.", "notice")]
    if open.degree:
        return [*lines, Line(f"{open.attacker} won by degree {open.degree}.")]
    sides = ((open.attacker, open.attack), (open.defender, open.defense))
    return lines + [Line(f"{name} rolls {to_roll(dice)}.") for name, dice in sides if dice]
