"""GodWar's forecast: who takes part, and how they are said to play."""

from collections.abc import Sequence

from journal import Refused, Unusable
from journal.audience import GM
from journal.rules.engine.draft import find
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.decide.conditions import is_out
from journal.rules.godwar.decide.rounds import living_cast
from journal.rules.godwar.state import State
from journal.rules.godwar.status import Status
from journal.rules.godwar.system import SYSTEM
from journal.rules.godwar.values import ABILITIES as ABILITIES
from journal.simulation.godwar.runs import play as play
from journal.simulation.trials import Entrant, Question, Trial
from journal.text import listed

IDLE_OPTIONS = ("decks", "foe-health")

_FIGHT = (
    "Both sides play alike, and see none of the other's secrets. Each picks an opponent at random "
    "and stays on them, makes one attack with their best cards, and keeps the rest for late "
    "defenses and offsets. They use the Fool, the Magician, and house arcana whose effects are "
    "numbers. The High Priestess counts 5. Minions attack together. The fight ends when a whole "
    "side is down.",
    "Left out: second attacks, assists, loans, healing actions, face cards' facets, specialties not "
    "named after the weapon, powers told in words, ganging up, fleeing, and deaths after the fight.",
)
_TASK = (
    "Each round, everyone puts their best cards on one action, in their highest of these "
    "abilities. They use the Fool, the Magician, and house arcana whose effects are numbers. The "
    "High Priestess counts 5.",
    "Left out: assists, loans, specialties, hastening, and sitting out a bad hand.",
)


def tactics(task: bool) -> Sequence[str]:
    return _TASK if task else _FIGHT


def entrants(status: Status) -> list[Entrant]:
    found = []
    for member in status.roster:
        one, group = status.characters.get(member.name), status.minions.get(member.name)
        if not member.retired and ((one and one.condition != "dead") or (group and group.up)):
            found.append(Entrant(member.name, not one or one.npc, member.present, not one))
    return found


def open_tasks(status: Status) -> list[str]:
    return [name for name, task in status.tasks.items() if task.state == "open"]


def trial(state: State, question: Question) -> Trial:
    task = None if question.task is None else _task(state, question.task)
    using = tuple(dict.fromkeys(ability_named(typed, "using") for typed in question.using))
    if task and not using:
        raise Unusable(
            "A task's forecast needs the abilities that may be used on it.",
            hint="name at least one",
            field="using",
        )
    if using and not task:
        raise Unusable("Abilities are chosen only for a task.", hint="name the task", field="task")
    named = _named(state, question.names, bool(task))
    cast = named or living_cast(state)
    heroes = [who for who in cast if who in state.fighters and not state.fighters[who].npc]
    foes = [who for who in cast if who not in heroes]
    if task:
        heroes, foes = _workers(state, named or heroes, using), []
    elif not heroes or not foes:
        raise Refused(
            f"A fight needs two sides, and there is no {'foe' if heroes else 'player character'} "
            f"{'among those chosen' if named else 'alive in this scene'}.",
            hint="name everyone who fights, on both sides; hidden foes can be named too",
            field="names",
        )
    for who, member in state.roster.items():
        member.in_scene = who in heroes or who in foes or who == task
        member.hidden &= not member.in_scene
    for fighter in state.fighters.values():
        fighter.physical = fighter.unrecorded = False
    return Trial(SYSTEM.name, SYSTEM.pack(state), tuple(heroes), tuple(foes), task, using)


def _named(state: State, names: Sequence[str], for_task: bool) -> list[str]:
    """In the roster's order, so that the order of the names changes nothing."""
    chosen = {find(state, GM, typed, "character", "group", field="names").id for typed in names}
    named = [who for who in state.roster if who in chosen]
    for who in named:
        if is_out(state, who):
            gone = "are out" if who in state.groups else "is dead"
            raise Refused(f"{state.name(who)} {gone}.", hint="leave them out", field="names")
        if for_task and who in state.groups:
            raise Refused(
                f"{state.name(who)} are minions, and hold no cards for a task.",
                hint="leave them out",
                field="names",
            )
    return named


def _task(state: State, typed: str) -> str:
    member = find(state, GM, typed, "task", field="task")
    if (standing := state.tasks[member.id].state) != "open":
        raise Refused(
            f"{member.name} {'is' if standing == 'complete' else 'has'} {standing} already.",
            hint="choose a task that is open, or give this one a higher goal",
            field="task",
        )
    return member.id


def _workers(state: State, cast: list[str], using: Sequence[str]) -> list[str]:
    able = [who for who in cast if any(map(state.fighters[who].sheet.rating, using))]
    if not able:
        raise Refused(
            f"Nobody here has a rating in {listed([name.title() for name in using], 'or')}.",
            hint="choose other abilities, or other characters",
            field="using",
        )
    return able
