"""Putting cards on actions, assists and defenses, and taking them back (G10, G12, G31)."""

from msgspec import structs

from journal.errors import Forbidden, Refused, Unusable, give, retry
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.audiences import plan_audience, sheet_audience
from journal.rules.godwar.cards import Card
from journal.rules.godwar.decide import caps, conditions, tasks
from journal.rules.godwar.decide.arguments import (
    ability_named,
    from_hand,
    on_the_sheet,
    take,
    target_name,
    target_named,
)
from journal.rules.godwar.decide.preconditions import player, require_round
from journal.rules.godwar.state import ON_A_PLAN, Action, Draft, Fighter, State
from journal.rules.godwar.values import TRACKS, Aim, Track, Weapon
from journal.rules.shared.state import Member
from journal.text import clean_name, counted, pick


def assign(draft: Draft, command: c.Assign) -> None:
    check_aim(draft, command)
    state, fighter = draft.state, player(draft, command.name)
    require_planning(draft, fighter.id, command.late, command.reason)
    ability = ability_named(command.ability)
    cards = from_hand(state, fighter, command.cards, "G10")
    aim = aim_of(draft, fighter, ability, command)
    caps.make_room(
        draft,
        fighter,
        ability,
        cards,
        command.specialty,
        force=command.force,
        reason=command.reason,
    )
    audience = plan_audience(state, fighter.id)
    draft.emit(e.ActionDeclared(aim), audience)
    draft.emit(e.CardsAssigned(fighter.id, tuple(cards), "action", ability, aim.number), audience)


def aim_of(draft: Draft, fighter: Fighter, ability: str, command: c.Assign | c.Check) -> Aim:
    aim = new_aim(draft, fighter.id, ability, command.vs, command.label)
    if command.at is not None:
        weapon = _weapon(draft, fighter, ability, command.weapon)
        aim = structs.replace(aim, weapon=weapon.name) if weapon else aim
        aim = aimed_at(draft, aim, command.at, arithmetic.harm_of(ability, weapon), command.resist)
    elif command.task is not None:
        aim = structs.replace(aim, task=tasks.open_task(draft, command.task), hasten=command.hasten)
        tasks.require_fitting(draft.state, aim)
    elif command.heal is not None:
        patient, member = _living_target(draft, command.heal, "heal")
        aim = structs.replace(aim, target=patient.id, member=member, heals=TRACKS[command.mental])
    return aim


def check_aim(draft: Draft, command: c.Assign | c.Check) -> None:
    if command.heal is not None and (command.at is not None or command.task is not None):
        raise Unusable(
            "An action has one aim.",
            hint="heal someone, or aim it elsewhere, not both",
            remedies=[retry(heal=None, mental=None), retry(at=None, task=None)],
        )
    if command.mental and command.heal is None:
        raise Unusable(
            "Only a healing action chooses its track. An attack's weapon says what it harms.",
            hint="name who is healed, or use a mental weapon",
            field="mental",
            remedies=[retry(mental=None), retry("heal")],
        )
    if command.at is not None and command.task is not None:
        raise Unusable(
            "An action has one aim.",
            hint="aim at someone or at a task, not both",
            remedies=[retry(task=None, hasten=None), retry(at=None, weapon=None, resist=None)],
        )
    if command.at is None and (command.weapon is not None or command.resist is not None):
        raise Unusable(
            "A weapon or a resisting ability needs a target.",
            hint="aim the action at someone",
            field="at",
            remedies=[retry("at")],
        )
    if command.hasten and command.task is None:
        raise Unusable(
            "Only work on a long task can hasten it.",
            hint="name the task",
            field="task",
            remedies=[retry("task")],
        )
    overrides = command.vs is not None and (command.at or command.task) and not command.hasten
    if overrides and not draft.actor.gm:
        raise Forbidden(
            "Only the GM can put a number in place of a defense or a task's own.",
            hint="give no target number",
            field="vs",
            remedies=[retry(vs=None)],
            rule="G15",
        )


def require_planning(draft: Draft, who: str, late: bool, reason: str | None) -> None:
    if draft.state.face_up and not late:
        raise Refused(
            "Plans are face up, so no new action may be declared.",
            hint="cards can still defend or boost, or the GM can allow a late action",
            remedies=[retry("reason", late=True)],
            rule="G10",
        )
    if late:
        draft.overrule(who, "G10", "declares an action late", reason)


def new_aim(
    draft: Draft, actor: str, ability: str | None, vs: int | str | None, label: str | None
) -> Aim:
    """Numbered by its entry: a count would tell its player how many secret plans there are."""
    by_a_player = vs is not None and not draft.actor.gm
    return Aim(
        draft.state.declared + 1 if draft.occasion.counts_actions else draft.origin,
        actor,
        ability,
        vs=None if vs is None else arithmetic.target_number(vs),
        label=None if label is None else clean_name(label, "label", kept=draft.kept),
        proposed=by_a_player
        and draft.has_corrected("a player's target number is now only proposed (G15)", since=3),
    )


def _living_target(draft: Draft, typed: str, field: str) -> tuple[Member, int | None]:
    target, member = target_named(draft, typed, field)
    draft.require_present(target, "G9", field=field)
    if conditions.is_out(draft.state, target.id, member):
        raise Refused(
            f"{target_name(target, member)} is {'out' if target.kind == 'group' else 'dead'}.",
            hint="aim at someone who is still in the fight",
            field=field,
            rule="G18",
        )
    return target, member


def aimed_at(draft: Draft, aim: Aim, typed: str, harms: Track | None, resist: str | None) -> Aim:
    """G15, G20: Dodge resists an attack on health and Willpower one on stability."""
    target, member = _living_target(draft, typed, "at")
    ability = None if resist is None else ability_named(resist, "resist")
    if target.kind == "group":
        ability = None  # minions have one defense against everything
    elif harms:
        ability = ability or ("dodge" if harms == "health" else "willpower")
    elif ability is None and aim.vs is None:
        raise Refused(
            f"{(aim.ability or '').title()} aimed at {target.name} is an opposed action, and "
            "must name the ability that resists it.",
            hint="name that ability, or a weapon to make it an attack",
            field="resist",
            remedies=[retry("resist"), retry("weapon")],
            rule="G20",
        )
    return structs.replace(aim, target=target.id, member=member, harms=harms, resist=ability)


def _weapon(draft: Draft, fighter: Fighter, ability: str, typed: str | None) -> Weapon | None:
    if typed is None:
        return arithmetic.default_weapon(fighter, ability)
    name = draft.state.name(fighter.id)
    with on_the_sheet(draft, fighter, "weapon", typed):
        return pick(
            typed,
            fighter.weapons.items(),
            f"weapon of {name}'s",
            if_none="the GM can add one",
            to_add=give("weapon", "weapon", "bonus", name=name),
            field="weapon",
            rule="G20",
        )


def cards_to_defend(state: State, fighter: Fighter, ability: str) -> list[Card]:
    """G12: the movable cards; and while plans are secret, those on another defense."""
    return [
        card
        for card, spot in fighter.held.items()
        if arithmetic.is_movable(state, fighter, card)
        or (spot.place == "defense" and not state.face_up and spot.on != ability)
    ]


def defend(draft: Draft, command: c.Defend) -> None:
    state, fighter = draft.state, player(draft, command.name)
    ability = ability_named(command.ability)

    allowed = cards_to_defend(state, fighter, ability)
    cards = tuple(take(state, fighter, command.cards, allowed, "G12"))
    caps.keep_fool(draft, fighter, cards, to=ability)
    caps.make_room(
        draft,
        fighter,
        ability,
        cards,
        command.specialty,
        force=command.force,
        reason=command.reason,
    )
    pulled = tuple(card for card in cards if fighter.held[card].place in ON_A_PLAN)
    if pulled or state.face_up:
        total = arithmetic.defense_with(fighter, ability, cards)
        _move_off_plans(
            draft, fighter, e.CardsReassigned(fighter.id, cards, ability, total, pulled)
        )
    else:
        draft.emit(e.CardsAssigned(fighter.id, cards, "defense", ability), (fighter.id,))


def _move_off_plans(draft: Draft, fighter: Fighter, move: e.CardsEvent) -> None:
    """A lead sees assists. So while a move is secret, they are told of the cards that it takes."""
    state, by_action = draft.state, dict[int, list[Card]]()
    for card in () if state.face_up else move.cards:
        if fighter.held[card].place == "assist":
            by_action.setdefault(fighter.held[card].action, []).append(card)
    draft.emit(move, plan_audience(state, fighter.id))
    for number, cards in by_action.items():
        aim = state.actions[number].aim
        reduced = e.AssistReduced(fighter.id, aim.actor, aim.ability or "", tuple(cards))
        draft.emit(reduced, (fighter.id, aim.actor))


def cards_to_withdraw(state: State, fighter: Fighter) -> list[Card]:
    return [
        card
        for card, spot in fighter.held.items()
        if spot.place == "defense"
        or (spot.place != "hand" and arithmetic.is_movable(state, fighter, card))
    ]


def withdraw(draft: Draft, command: c.Withdraw) -> None:
    state, member = draft.state, draft.find(command.name, "character", "group")
    require_round(state)
    if state.face_up:
        raise Refused(
            "Plans are face up, so they can no longer be withdrawn.",
            hint="cards on an action that is not yet announced can still defend",
            remedies=[give("defend", "ability", "cards", name=member.name)]
            if member.kind == "character"
            else (),
            rule="G10",
        )
    if member.kind == "group" and draft.actor.gm:
        if command.cards:
            raise Refused(
                f"{member.name} are minions, and hold no cards.",
                hint="name no cards, and their latest action is taken back",
                field="cards",
                remedies=[retry(cards=None)],
                rule="G33",
            )
        conditions.cancel(draft, _action_of(state, member.id, None), "withdrawn")
        return
    fighter = player(draft, command.name)

    cards = take(state, fighter, command.cards, cards_to_withdraw(state, fighter), "G10")
    caps.keep_fool(draft, fighter, cards)
    _move_off_plans(draft, fighter, e.CardsWithdrawn(fighter.id, tuple(cards)))


def may_follow(helper: Fighter, lead: Fighter, ability: str) -> bool:
    """G31: the best must lead."""
    return helper.sheet.rating(ability) <= lead.sheet.rating(ability)


def assist(draft: Draft, command: c.Assist) -> None:
    state, helper = draft.state, player(draft, command.name)
    lead = draft.find(command.lead, "character", field="lead")
    name = state.name(helper.id)
    if state.face_up:
        raise Refused(
            "Plans are face up, so it is too late to assist.",
            hint="the cards can still defend, or boost the helper's own action",
            remedies=[
                give("defend", "ability", name=name, cards=command.cards),
                give("boost", name=name, cards=command.cards),
            ],
            rule="G10",
        )
    if lead.id == helper.id:
        raise Refused(
            "Nobody assists themselves.",
            hint="put the cards on an action of their own",
            field="lead",
            remedies=[give("assign", "ability", name=name, cards=command.cards)],
            rule="G31",
        )
    if state.fighters[lead.id].npc and not draft.actor.plays(lead.id):
        # Otherwise a player could learn a foe's plans and ratings from the refusals.
        raise Forbidden(
            f"{lead.name}'s plans are the GM's.",
            hint="ask the GM to enter the assist",
            field="lead",
        )
    cards = from_hand(state, helper, command.cards, "G31")
    try:
        aim = _make_room_to_help(draft, helper, lead, cards, command)
    except Refused:
        if draft.actor.plays(lead.id) and draft.actor.sees(
            sheet_audience(state, helper.id, lead.id)
        ):
            raise
        # One answer for every cause, as any of them would tell of the lead's secret plan.
        raise Refused(
            f"{name} cannot help {lead.name} with those cards just now.",
            hint=f"ask {lead.name}'s player what is planned: a helper needs room in that ability, "
            "and may not be better at it than the lead",
            field="lead",
            rule="G31",
        ) from None
    assigned = e.CardsAssigned(
        helper.id, tuple(cards), "assist", aim.ability or "", aim.number, lead.id
    )
    draft.emit(assigned, (helper.id, lead.id))


def _make_room_to_help(
    draft: Draft, helper: Fighter, lead: Member, cards: list[Card], command: c.Assist
) -> Aim:
    state = draft.state
    aim = _action_of(state, lead.id, command.action).aim
    ability = aim.ability or ""
    if not may_follow(helper, state.fighters[lead.id], ability):
        raise Refused(
            f"{state.name(helper.id)} is better at {ability.title()} than {lead.name}, and the best must lead.",
            hint=f"let {lead.name} assist instead",
            field="lead",
            rule="G31",
        )
    caps.make_room(draft, helper, ability, cards, command.specialty)
    return aim


def _action_of(state: State, who: str, nth: int | None) -> Action:
    actions = state.actions_of(who)
    if not actions or (nth or 1) > len(actions):
        raise Refused(
            f"{state.name(who)} has declared {counted(len(actions), 'action')} this round.",
            hint="choose their latest action" if actions else "the action has to be declared first",
            field="action" if actions else None,
            remedies=[retry(action=len(actions))] if actions else (),
            rule="G10",
        )
    return actions[nth - 1 if nth else -1]
