"""All of Gamecraft's verbs."""

from typing import Annotated, Literal

import typer

from cli.arguments import (
    At,
    Corrects,
    Hidden,
    NewName,
    Npc,
    Reason,
    Terms,
    WeaponName,
    Who,
    argument,
    numbers,
    option,
    removal,
)
from cli.commands.reading import show_projection
from cli.verb import Verbs
from journal import Command, Unusable
from journal.rules.gamecraft import commands as c

verbs = Verbs("Gamecraft", "gamecraft")

Ranks = Annotated[list[str] | None, argument("[SKILL=N]...", "Ranks, from 0 to 30.")]
Pools = Annotated[list[str] | None, option("--pool", "POOL=N", "A token pool. Repeatable.")]
Skill = Annotated[str, argument("SKILL", "Any skill, or enough of its start.")]
Spend = Annotated[list[str] | None, option("--spend", "POOL=N", "Tokens to spend. Repeatable.")]
Because = Annotated[
    str | None, option("--because", "TEXT", 'For the story. "tries to …" makes it a sentence.')
]
Spread = Annotated[list[str], argument("SKILL=N...", "The damage that each skill takes.")]
Overflow = Annotated[
    list[str] | None,
    option("--overflow", "POOL=N", "The pool that pays for points past the ranks. Repeatable."),
]


def _tokens(words: list[str] | None) -> dict[str, int]:
    return numbers(words, "finesse=1", add_up=True)


def _points(words: list[str] | None) -> dict[str, int]:
    return numbers(words, "melee=2", add_up=True)


@verbs.records("character add")
def add_character(
    name: NewName, ranks: Ranks = None, pools: Pools = None, npc: Npc = None, hidden: Hidden = False
) -> Command:
    """Add a character, as in `character add Ana melee=3 --pool finesse=3`."""
    return c.AddCharacter(name, numbers(ranks, "melee=3"), numbers(pools, "finesse=3"), npc, hidden)


@verbs.records("character set")
def set_character(name: Who, ranks: Ranks = None, pools: Pools = None, npc: Npc = None) -> Command:
    """Change a sheet. Damage, and tokens spent or lost, stay."""
    return c.SetCharacter(name, numbers(ranks, "melee=3"), numbers(pools, "finesse=3"), npc)


def _excuse_the_bonus(ctx: typer.Context, remove: bool) -> bool:
    if remove:
        ctx.default_map = {"bonus": _NO_BONUS}
    return remove


_NO_BONUS = -1
_REMOVE = typer.Option(
    "--remove", help="Take it away; needs no --bonus.", is_eager=True, callback=_excuse_the_bonus
)


@verbs.records("weapon")
def weapon(
    name: Who,
    weapon: WeaponName,
    bonus: Annotated[int, option("--bonus", "N", "Added to damage on a good roll.")],
    threshold: Annotated[
        int, option("--threshold", "N", "The least degree that is good; else 1.")
    ] = 1,
    remove: Annotated[bool, _REMOVE] = False,
) -> Command:
    """Give a character a weapon, or take one away."""
    if remove:
        return removal(name, weapon, with_numbers=bonus != _NO_BONUS or threshold != 1)
    return c.SetWeapon(name, weapon, bonus, threshold)


@verbs.records("attack")
def attack(
    name: Who,
    skill: Skill,
    at: Annotated[str, option("--at", "TARGET", "The defender.")],
    spend: Spend = None,
    weapon: Annotated[str | None, option("--with", "WEAPON", "The weapon used.")] = None,
    because: Because = None,
) -> Command:
    """Open an exchange. Each token spent is a bonus die."""
    return c.Attack(name, skill, at, _tokens(spend), weapon, because)


@verbs.records("defend")
def defend(name: Who, skill: Skill, spend: Spend = None, because: Because = None) -> Command:
    """Answer the attack: actively for 1 Finesse a round, or else by a chance roll."""
    return c.Defend(name, skill, _tokens(spend), because)


@verbs.records("circumstance")
def circumstance(
    name: Who,
    bonus: Annotated[int, option("--bonus", "N", "Bonus dice.")] = 0,
    penalty: Annotated[int, option("--penalty", "N", "Penalty dice.")] = 0,
    because: Because = None,
) -> Command:
    """Give the attacker or the defender dice for cover, darkness and the like."""
    return c.Circumstance(name, bonus, penalty, because)


@verbs.records("damage")
def damage(
    name: Who,
    amount: Annotated[int, argument("N", "How much.")],
    soft: Annotated[bool, option("--soft", None, "Soft damage, not hard.")] = False,
    reason: Reason = None,
) -> Command:
    """Deal damage with no attacker, as for a fall. `wound` then spreads it."""
    return c.Damage(name, amount, soft, reason)


@verbs.records("roll")
def roll(
    attack: Annotated[int | None, argument("[ATTACKER-MARKS]", "As rolled at the table.")] = None,
    defense: Annotated[int | None, argument("[DEFENDER-MARKS]", "Likewise.")] = None,
    inflict: Annotated[
        Literal["hard", "soft"] | None, option("--inflict", "hard|soft", "If the attacker wins.")
    ] = None,
) -> Command:
    """Enter both sides' marks; without them, use the house roller."""
    if attack is not None and defense is None:
        raise Unusable("`roll` takes both sides' marks.", hint=f"as in `roll {attack} 0`")
    return c.Roll(None if attack is None or defense is None else (attack, defense), inflict)


@verbs.records("inflict")
def inflict(
    kind: Annotated[
        Literal["hard", "soft", "penalty"], argument("hard|soft|penalty", "What kind.")
    ],
    dice: Annotated[list[str] | None, argument("[SKILL=N]...", "Where penalty dice go.")] = None,
) -> Command:
    """Turn the win into damage, or into penalty dice."""
    if kind == "penalty":
        return c.InflictPenalty(_points(dice))
    if dice:
        raise Unusable(
            "It is the defender who spreads damage.", hint=f"`inflict {kind}`, then `wound`"
        )
    return c.Inflict(kind)


@verbs.records("wound")
def wound(name: Who, spread: Spread, overflow: Overflow = None, because: Because = None) -> Command:
    """Spread the damage over the defender's skills."""
    return c.Wound(name, _points(spread), _tokens(overflow), because)


@verbs.records("overrule")
def overrule(
    name: Who, spread: Spread, overflow: Overflow = None, reason: Reason = None
) -> Command:
    """Spread the latest wound again, as the GM. It needs --reason."""
    return c.Overrule(name, _points(spread), _tokens(overflow), reason)


@verbs.records("refresh")
def refresh(
    names: Annotated[list[str] | None, argument("[NAME]...", "Whose; else everyone's.")] = None,
) -> Command:
    """Refill pools to their totals."""
    return c.Refresh(tuple(names or ()))


@verbs.records("heal")
def heal(
    name: Who,
    skills: Annotated[list[str] | None, argument("[SKILL=N]...", "Damage to remove.")] = None,
    pools: Annotated[
        list[str] | None, option("--pool", "POOL=N", "Lost total to give back.")
    ] = None,
    hard: Annotated[bool, option("--hard", None, "Hard damage only.")] = False,
    soft: Annotated[bool, option("--soft", None, "Soft damage only.")] = False,
    reason: Reason = None,
    corrects: Corrects = None,
) -> Command:
    """Heal skills and pools; with none named, all of them."""
    return c.Heal(name, _points(skills), _tokens(pools), hard, soft, reason, corrects)


@verbs.records("concede")
def concede(name: Who, terms: Terms = None) -> Command:
    """Give up the conflict, and leave the scene."""
    return c.Concede(name, terms)


@verbs.records("end-round")
def end_round() -> Command:
    """End the round. Inflicted penalties fade by one die."""
    return c.EndRound()


@verbs.runs("health")
def health(ctx: typer.Context, at: At = None) -> None:
    """Each skill's ranks, damage and penalty dice, and the pools."""
    show_projection(ctx, "health", at)
