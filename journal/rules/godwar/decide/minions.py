"""Groups of minions: their sheets, their actions, and damage divided among them (G33, G34)."""

from msgspec import structs

from journal.audience import GM_ONLY
from journal.errors import Refused, Unusable, give, retry
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience
from journal.rules.godwar.decide import conditions, plans
from journal.rules.godwar.decide.preconditions import require_round
from journal.rules.godwar.state import Draft, Group, State
from journal.rules.godwar.values import TRACKS, MinionSheet
from journal.rules.shared.decide import play, sheets
from journal.text import counted, listed

_FALLEN = "minions who go out now take their actions with them (G33)"


def add_minions(draft: Draft, command: c.AddMinions) -> None:
    who = play.add_member(draft, "group", command.name, command.hidden)
    muster(draft, who, MinionSheet(**_numbers(command)), command.count)


def set_minions(draft: Draft, command: c.SetMinions | c.MinionsGiven) -> None:
    """The damage already taken stays, and those who are out stay out."""
    member = draft.find(command.name, "group")
    group = draft.state.groups[member.id]
    sheet, size = structs.replace(group.sheet, **_numbers(command)), len(group.health)
    if (count := command.count or size) < size and not member.hidden:
        raise Refused(
            f"{member.name} has {counted(size, 'member')}, and their number can only go up.",
            hint="to take one out, deal damage to that member",
            field="count",
            remedies=[give("damage", "amount", name=f"{member.name}/{size}")],
            rule="G33",
        )
    before = _in_words(group.sheet, size)
    gain, was_up = sheet.health - group.sheet.health, group.up
    kept = [max(0, health + gain) if health else 0 for health in group.health]
    health = (*kept, *[sheet.health] * (count - size))[:count]
    draft.emit(e.MinionsSet(member.id, sheet, health), GM_ONLY)
    is_update = isinstance(command, c.MinionsGiven)
    sheets.tell_changes(draft, member.id, before, _in_words(sheet, count), even_if_none=is_update)
    if (up := draft.state.groups[member.id].up) != was_up or count != size:
        draft.emit(e.MinionsCounted(member.id, up, count))
    if up < was_up:
        _lose_actions(draft, draft.state.groups[member.id])


def import_minions(draft: Draft, given: c.MinionsGiven, update: bool) -> None:
    if update and sheets.is_there(draft.state, given.name, "group"):
        set_minions(draft, given)
        return
    numbers = _numbers(given)
    if missing := [name.title() for name in ("destiny", "result", "health") if name not in numbers]:
        raise Refused(
            f"The minions {given.name} have no {listed(missing, 'or')}.",
            hint="minions need Destiny, Result and Health",
            rule="G33",
        )
    count = given.count or 1
    add_minions(draft, c.AddMinions(given.name, count=count, hidden=given.hidden, **numbers))


def muster(draft: Draft, who: str, sheet: MinionSheet, count: int) -> None:
    """Give a new group its members, all unhurt."""
    draft.emit(e.MinionsCounted(who, count, count))
    draft.emit(e.MinionsSet(who, sheet, (sheet.health,) * count), GM_ONLY)


def _in_words(sheet: MinionSheet, count: int) -> dict[str, int]:
    numbers = structs.asdict(sheet)
    return {"Destiny": numbers.pop("destiny"), **numbers, "members": count}


def _numbers(command: c.AddMinions | c.SetMinions | c.MinionsGiven) -> dict[str, int]:
    given = {name: getattr(command, name) for name in MinionSheet.__struct_fields__}
    return {name: number for name, number in given.items() if number is not None}


def _declared(state: State, group: Group) -> int:
    """Applied actions count at the number that joined in."""
    return sum(
        action.verdict.count if action.applied and action.verdict else action.aim.count
        for action in state.actions_of(group.id)
    )


def free_to_act(state: State, group: Group) -> int:
    """G33: how many members can join in one more action this round."""
    return max(0, min(group.up, group.up * group.sheet.actions - _declared(state, group)))


def act(draft: Draft, command: c.Act) -> None:
    if command.at is None and (command.vs is None or command.resist or command.mental):
        raise Unusable(
            "Minions act against someone or a number.",
            hint="name a target, or give a target number",
            field="at",
            remedies=[retry("at"), retry("vs", resist=None, mental=None)],
        )
    state, member = draft.state, draft.find(command.name, "group")
    require_round(state)
    draft.require_present(member, "G9")
    plans.require_planning(draft, member.id, command.late, command.reason)
    group = state.groups[member.id]
    count, left = command.count or group.up, free_to_act(state, group)
    if not 0 < count <= left:
        wanted = counted(count, "more action") if count else "any action"
        raise Refused(
            f"{member.name} cannot take {wanted}: "
            f"{counted(group.up, 'is', 'are')} up, with {counted(group.sheet.actions, 'action')} "
            f"each, and they have declared {_declared(state, group)} this round.",
            hint=f"send at most {left}" if left else "they are done for this round",
            field="count" if left else "name",
            remedies=[retry(count=left)] if left else (),
            rule="G33",
        )
    aim = structs.replace(
        plans.new_aim(draft, member.id, None, command.vs, command.label), count=count
    )
    if command.at is not None:
        aim = plans.aimed_at(draft, aim, command.at, TRACKS[command.mental], command.resist)
    draft.emit(e.ActionDeclared(aim), plan_audience(state, member.id))


def hurt(draft: Draft, group: Group, member: int | None, amount: int) -> None:
    _change(draft, group, after_damage(group, member, amount))


def after_damage(group: Group, member: int | None, amount: int) -> list[int]:
    """G34: divided evenly among those up, the remainder in roster order; excess is lost."""
    struck = [member - 1] if member else [n for n, health in enumerate(group.health) if health]
    share, remainder = divmod(amount, len(struck))
    after = list(group.health)
    for position, index in enumerate(struck):
        after[index] = max(0, after[index] - share - (position < remainder))
    return after


def heal(draft: Draft, group: Group, member: int | None, amount: int, revive: bool) -> None:
    after = [
        min(group.sheet.health, health + amount)
        if (health or revive) and member in (None, number)
        else health
        for number, health in enumerate(group.health, 1)
    ]
    _change(draft, group, after)


def _change(draft: Draft, group: Group, after: list[int]) -> None:
    was_up = group.up
    if after != group.health:
        draft.emit(e.MinionsChanged(group.id, tuple(group.health), tuple(after)), GM_ONLY)
    if group.up != was_up:
        draft.emit(e.MinionsCounted(group.id, group.up, len(after), max(0, was_up - group.up)))
    if group.up < was_up:
        _lose_actions(draft, group)


def _lose_actions(draft: Draft, group: Group) -> None:
    """G33: the fallen take their actions with them, the latest declared first."""
    state = draft.state
    waiting = [action for action in state.actions_of(group.id) if not action.applied]
    counts = [min(action.aim.count, group.up) for action in waiting]
    used = _declared(state, group) - sum(action.aim.count for action in waiting)
    left = max(0, group.up * group.sheet.actions - used)
    for action, count in zip(waiting, counts, strict=True):
        count = min(count, left)
        left -= count
        if count == action.aim.count or not draft.has_corrected(_FALLEN):
            continue
        if not count:
            conditions.cancel(draft, action, "fallen")
        else:
            reduced = e.ActionReduced(group.id, action.aim.number, count)
            draft.emit(reduced, plan_audience(state, group.id))
