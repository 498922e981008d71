"""Long tasks: their totals, their time, and hastening them (G27 to G29)."""

import re
from collections.abc import Iterable, Iterator

from journal.errors import Refused, Unusable, give, retry
from journal.rules.engine.draft import refuse_hidden
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.state import Draft, State
from journal.rules.godwar.values import ABILITIES, Aim, TaskState, Verdict
from journal.rules.shared.decide import play
from journal.text import listed

_MINUTES = {"w": 7 * 24 * 60, "d": 24 * 60, "h": 60, "m": 1}
_SPAN = re.compile(
    r"(\d+(?:\.\d+)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)\s*"
)


def read_time(typed: str, field: str = "round_time") -> int:
    """Whole minutes, from a time such as `2d`, `8h` or `1h30m`."""
    text = typed.strip().lower()
    spans = _SPAN.findall(text)
    if not spans or _SPAN.sub("", text):
        raise Unusable(
            f"{typed!r} is not a time.", hint="write it like 2d, 8h or 1h30m", field=field
        )
    if any(float(number) > 100_000 for number, _ in spans):
        raise Refused(
            "A time's numbers must be at most 100,000.", hint="use a larger unit", field=field
        )
    return int(sum(float(number) * _MINUTES[unit[0]] for number, unit in spans) + 1e-6)


def state_at(total: int, goal: int) -> TaskState:
    """G27: complete at the goal, failed at minus the goal."""
    return "complete" if total >= goal else "failed" if total <= -goal else "open"


def add_task(draft: Draft, command: c.AddTask) -> None:
    vs, minutes = arithmetic.target_number(command.vs), read_time(command.round_time)
    who = play.add_member(draft, "task", command.name, command.hidden)
    lists = _abilities(command.using, "using"), _abilities(command.hasten_with, "hasten_with")
    draft.emit(e.TaskSet(who, vs, command.goal, minutes, "open", *lists))


def set_task(draft: Draft, command: c.SetTask) -> None:
    task = draft.state.tasks[draft.find(command.name, "task").id]
    draft.require_between_rounds("A task's numbers change", "G27")
    vs = task.vs if command.vs is None else arithmetic.target_number(command.vs)
    minutes = task.round_minutes if command.round_time is None else read_time(command.round_time)
    goal = command.goal or task.goal
    using = task.using if command.using is None else _abilities(command.using, "using")
    hasten = (
        task.hasten_with
        if command.hasten_with is None
        else _abilities(command.hasten_with, "hasten_with")
    )
    draft.emit(e.TaskSet(task.id, vs, goal, minutes, state_at(task.total, goal), using, hasten))


def _abilities(typed: Iterable[str], field: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ability_named(each, field) for each in typed))


def require_fitting(state: State, aim: Aim) -> None:
    """G48: a challenge takes only its own abilities, and one action in each in a round."""
    task, name, ability = state.tasks[aim.task or ""], state.name(aim.task or ""), aim.ability or ""
    if not (task.using or task.hasten_with):
        return
    allowed = task.hasten_with if aim.hasten else task.using or ABILITIES
    if ability not in allowed:
        ways = listed([each.title() for each in allowed], "or") or "no ability"
        other_way = ability in (task.using if aim.hasten else task.hasten_with)
        raise Refused(
            f"{name} is {'hastened' if aim.hasten else 'worked on'} with {ways}, and not {ability.title()}.",
            hint=f"{ability.title()} can {'work on' if aim.hasten else 'hasten'} it instead"
            if other_way
            else "use another ability",
            field="ability",
            remedies=[retry(hasten=not aim.hasten or None)] if other_way else (),
            rule="G48",
        )
    planned = (each.aim.ability for each in state.actions.values() if each.aim.task == aim.task)
    if ability in (*planned, *task.checked):
        raise Refused(
            f"{name} takes one {ability.title()} action a round, and has one.",
            hint="assist whoever leads it, or use another ability",
            field="ability",
            rule="G48",
        )


def open_task(draft: Draft, typed: str) -> str:
    member = draft.find(typed, "task", field="task")
    refuse_hidden(member, "task")
    if (state := draft.state.tasks[member.id].state) != "open":
        raise Refused(
            f"{member.name} {'is' if state == 'complete' else 'has'} {state}.",
            hint="between rounds, the GM can reopen it with a higher goal",
            field="task",
            remedies=[give("task.set", "goal", name=member.name)],
            rule="G18",
        )
    return member.id


def progress(
    state: State, aim: Aim, verdict: Verdict, percent: int | None
) -> e.TaskHastened | e.TaskAdvanced:
    task = state.tasks[aim.task or ""]
    if aim.hasten:
        cut = arithmetic.percent(state, verdict.tier) if percent is None else percent
        return e.TaskHastened(task.id, cut, best=max(cut, task.hastened))
    total = task.total + verdict.margin
    return e.TaskAdvanced(task.id, verdict.margin, total, task.goal, state_at(total, task.goal))


def time_spent(state: State) -> Iterator[e.TaskTimed]:
    """G28: a round with any work on a task costs one round's time, less the best hastening."""
    for task in state.tasks.values():
        if task.worked:
            minutes = task.round_minutes * (100 - task.hastened) // 100
            yield e.TaskTimed(task.id, minutes, task.minutes + minutes, task.hastened)
