"""One action in one step (G46)."""

from msgspec import structs

from journal.errors import Refused, Unusable, give, retry
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import Card
from journal.rules.godwar.decide import decks, plans, resolution, tasks
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.decide.preconditions import require_fit, require_no_announcement
from journal.rules.godwar.state import Action, Draft, Fighter, Group, State
from journal.rules.godwar.values import TRACKS, Aim, Verdict
from journal.text import counted


def check(draft: Draft, command: c.Check) -> None:
    state, member = draft.state, draft.find(command.name, "character", "group")
    require_no_announcement(state, "Nobody makes a check")
    draft.require_present(member, "G9")
    group = state.groups.get(member.id)
    aim = (
        _aim_of_minions(draft, group, command)
        if group
        else _aim(draft, state.fighters[member.id], command)
    )
    if not arithmetic.has_target(Action(aim, aim.vs)):
        raise Refused(
            "This check has no target number.",
            hint="give one",
            field="vs",
            remedies=[retry("vs")],
            rule="G46",
        )
    hand = _draw(draft, state.fighters[member.id]) if command.total is None and not group else ()
    verdict = verdict_of(state, aim, command.total, hand)
    draft.emit(e.Checked(aim, verdict, told=command.total is not None))
    resolution.take_effect(draft, Action(aim, aim.vs, verdict=verdict), c.Apply())
    for timed in () if state.in_round else list(tasks.time_spent(state)):
        draft.emit(timed)


def verdict_of(state: State, aim: Aim, total: int | None, hand: tuple[Card, ...]) -> Verdict:
    """With no total: a group's set result, or the best cards of a hand that the rating allows."""
    action, cards = Action(aim, aim.vs), tuple[Card, ...]()
    if total is None and (fighter := state.fighters.get(aim.actor)):
        best = sorted(hand, key=lambda card: -arithmetic.value_in_a_check(state, aim, card))
        cards = tuple(best[: fighter.sheet.rating(aim.ability or "")])
    values = tuple(arithmetic.value_in_a_check(state, aim, card) for card in cards)
    if total is None:
        total = arithmetic.result(state, action) if aim.actor in state.groups else sum(values)
    number, basis = arithmetic.target(state, action)
    margin, tier = arithmetic.graded(state, total, number, basis)
    return Verdict(total, number, basis, margin, tier, cards, values, (), aim.count)


def _aim(draft: Draft, fighter: Fighter, command: c.Check) -> Aim:
    if command.ability is None or command.count is not None:
        raise Unusable(
            "A character's check names an ability, and no count.",
            hint="name the ability",
            field="ability",
            remedies=[retry("ability", count=None)],
        )
    plans.check_aim(draft, command)
    require_fit(draft.state, fighter)
    return plans.aim_of(draft, fighter, ability_named(command.ability), command)


def _aim_of_minions(draft: Draft, group: Group, command: c.Check) -> Aim:
    name, count = draft.state.name(group.id), command.count or group.up
    if any((command.ability, command.weapon, command.task, command.heal, command.hasten)):
        raise Unusable(
            f"{name} are minions, who act only against someone or a number.",
            hint="name no ability, weapon, task or patient",
            remedies=[retry(ability=None, weapon=None, task=None, heal=None, hasten=None)],
        )
    if not 0 < count <= group.up:
        raise Refused(
            f"Of {name}, {counted(group.up, 'is', 'are')} up.",
            hint="send no more than those",
            field="count",
            rule="G33",
        )
    aim = structs.replace(
        plans.new_aim(draft, group.id, None, command.vs, command.label), count=count
    )
    if command.at is None:
        return aim
    return plans.aimed_at(draft, aim, command.at, TRACKS[command.mental], command.resist)


def _draw(draft: Draft, fighter: Fighter) -> tuple[Card, ...]:
    name = draft.state.name(fighter.id)
    if fighter.physical or draft.state.in_round:
        why = f"{name} has a real deck" if fighter.physical else "A round is open"
        raise Refused(
            f"{why}, so the journal draws no hand for a check.",
            hint="give the total",
            field="total",
            remedies=[retry("total"), *[give("end-round")] * (not fighter.physical)],
            rule="G46",
        )
    size = decks.hand_size(fighter)
    hand = decks.top_cards(draft, fighter.id, size) if size else ()
    draft.emit(e.CheckDrawn(fighter.id, hand))
    return hand
