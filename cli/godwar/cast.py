"""Characters, weapons, minions, teams and long tasks."""

from typing import Annotated, Any

from cli.arguments import (
    Hidden,
    NewName,
    Npc,
    Remove,
    WeaponName,
    Who,
    argument,
    numbers,
    option,
    removal,
)
from cli.verb import Verbs
from journal import Command
from journal.rules.godwar import commands as c
from journal.rules.godwar.specialties import specialty

verbs = Verbs("GodWar: the cast", "godwar")

Ratings = Annotated[list[str] | None, argument("[ABILITY=N]...", "Ratings, from 0 to 30.")]
Destiny = Annotated[int | None, option("--destiny", "N", "Importance to the story; at first 5.")]
Effort = Annotated[int | None, option("--effort", "N", "The hand's size; at first the Destiny.")]
Armor = Annotated[int | None, option("--armor", "N", "Comes off damage to health.")]
Physical = Annotated[bool | None, option("--physical/--digital", None, "A real deck; or not.")]
Unrecorded = Annotated[
    bool, option("--unrecorded", None, "A real deck, of which only totals are told.")
]
Specialties = Annotated[
    list[str] | None,
    option(
        "--specialty", "ABILITY:NAME[=N]", "Raises a cap by N, else 1, when invoked. Repeatable."
    ),
]
Count = Annotated[int | None, option("--count", "N", "How many there are; at first 1.")]
Actions = Annotated[int | None, option("--actions", "N", "Each one's actions a round; at first 1.")]
Defense = Annotated[int | None, option("--defense", "N", "The target number to hit them.")]
BaseDamage = Annotated[int | None, option("--damage", "N", "Their base damage.")]
_DESTINY = option("--destiny", "N", "Added for each further one who joins in.")
_RESULT = option("--result", "N", "One member's set result.")
_HEALTH = option("--health", "N", "Each one's health.")
_VS = option("--vs", "N", "The target number, or a difficulty such as average.")
_GOAL = option("--goal", "N", "The total that completes it.")
_TIME = option("--round-time", "TIME", "What a round of work takes, like 1h30m; at first 8h.")
Using = Annotated[
    list[str] | None,
    option("--using", "ABILITY", "Only this works on it; `any` lifts the limit. Repeatable."),
]
HastenWith = Annotated[
    list[str] | None,
    option("--hasten-with", "ABILITY", "Only this hastens it; `any` lifts the limit. Repeatable."),
]


def _abilities(words: list[str] | None) -> tuple[str, ...] | None:
    return tuple(word for word in words if word.lower() != "any") if words else None


def _given(**numbers: int | None) -> dict[str, Any]:
    return {name: number for name, number in numbers.items() if number is not None}


@verbs.records("character add")
def add_character(
    name: NewName,
    ratings: Ratings = None,
    destiny: Destiny = None,
    effort: Effort = None,
    armor: Armor = None,
    npc: Npc = None,
    physical: Physical = None,
    unrecorded: Unrecorded = False,
    specialties: Specialties = None,
    hidden: Hidden = False,
) -> Command:
    """Add a character, as in `character add Ada melee=3 toughness=2`."""
    given = numbers(ratings, "melee=4"), tuple(map(specialty, specialties or ()))
    return c.AddCharacter(
        name,
        given[0],
        destiny,
        effort,
        armor,
        npc,
        physical,
        given[1],
        hidden=hidden,
        unrecorded=unrecorded or None,
    )


@verbs.records("character set")
def set_character(
    name: Who,
    ratings: Ratings = None,
    destiny: Destiny = None,
    effort: Effort = None,
    armor: Armor = None,
    npc: Npc = None,
    physical: Physical = None,
    unrecorded: Unrecorded = False,
    specialties: Specialties = None,
) -> Command:
    """Change a sheet. Damage already taken stays."""
    given = numbers(ratings, "melee=4"), tuple(map(specialty, specialties or ()))
    return c.SetCharacter(
        name,
        given[0],
        destiny,
        effort,
        armor,
        npc,
        physical,
        given[1],
        unrecorded=unrecorded or None,
    )


@verbs.records("weapon")
def weapon(
    name: Who,
    weapon: WeaponName,
    bonus: Annotated[int, option("--bonus", "N", "Added to its damage.")] = 0,
    mental: Annotated[bool, option("--mental", None, "It harms stability.")] = False,
    default: Annotated[
        str | None, option("--default", "ABILITY", "Attacks with this need no --with.")
    ] = None,
    remove: Remove = False,
) -> Command:
    """Give a character a weapon, or a spell that harms; or take one away."""
    if remove:
        return removal(name, weapon, with_numbers=bool(bonus or mental or default))
    return c.SetWeapon(name, weapon, bonus, mental, default)


@verbs.records("minions add")
def add_minions(
    name: NewName,
    destiny: Annotated[int, _DESTINY],
    result: Annotated[int, _RESULT],
    health: Annotated[int, _HEALTH],
    count: Count = None,
    actions: Actions = None,
    defense: Defense = None,
    damage: BaseDamage = None,
    armor: Armor = None,
    hidden: Hidden = False,
) -> Command:
    """Add a group of minions. Its second member is NAME/2."""
    more = _given(count=count, actions=actions, defense=defense, damage=damage, armor=armor)
    return c.AddMinions(name, destiny, result, health, hidden=hidden, **more)


@verbs.records("minions set")
def set_minions(
    name: Who,
    destiny: Annotated[int | None, _DESTINY] = None,
    result: Annotated[int | None, _RESULT] = None,
    health: Annotated[int | None, _HEALTH] = None,
    count: Count = None,
    actions: Actions = None,
    defense: Defense = None,
    damage: BaseDamage = None,
    armor: Armor = None,
) -> Command:
    """Change a group, or reinforce it with a higher --count."""
    return c.SetMinions(name, destiny, result, health, count, actions, defense, damage, armor)


@verbs.records("team")
def team(
    name: NewName,
    members: Annotated[list[str], argument("MEMBER...", "Its characters.")],
    teamwork: Annotated[int, option("--teamwork", "N", "Cards that it may lend each round.")],
) -> Command:
    """Form a team, whose members can lend each other cards."""
    return c.SetTeam(name, tuple(members), teamwork)


@verbs.records("task add")
def add_task(
    name: NewName,
    vs: Annotated[str, _VS],
    goal: Annotated[int, _GOAL],
    round_time: Annotated[str, _TIME] = "8h",
    hidden: Hidden = False,
    using: Using = None,
    hasten_with: HastenWith = None,
) -> Command:
    """Add a long task, or with --using a skill challenge."""
    return c.AddTask(
        name, vs, goal, round_time, hidden, _abilities(using) or (), _abilities(hasten_with) or ()
    )


@verbs.records("task set")
def set_task(
    name: Who,
    vs: Annotated[str | None, _VS] = None,
    goal: Annotated[int | None, _GOAL] = None,
    round_time: Annotated[str | None, _TIME] = None,
    using: Using = None,
    hasten_with: HastenWith = None,
) -> Command:
    """Change a task's numbers or abilities, between rounds."""
    return c.SetTask(name, vs, goal, round_time, _abilities(using), _abilities(hasten_with))
