"""The one function that masks GodWar's state for a viewer."""

from typing import NamedTuple

from msgspec import structs

from journal.rules.engine.pace import GivenOrders
from journal.rules.godwar import arithmetic, orders, status, turn
from journal.rules.godwar.audiences import team_audience
from journal.rules.godwar.cards import POSITION, UNPUBLISHED, Card, code, codes, lender
from journal.rules.godwar.decide import conditions, decks, rounds
from journal.rules.godwar.moves import open_moves
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Action, Fighter, State
from journal.rules.godwar.values import TRACKS, Arcanum, Condition
from journal.rules.shared.foe_health import band, sight
from journal.rules.shared.state import Member
from journal.rules.shared.status import Awaited, Viewpoint, belongings, in_view, shared_fields


class _Round(NamedTuple):
    """What every viewer's status is made from."""

    due: str
    queue: list[status.Queued]
    announced: status.Announced | None
    foes_awaited: bool
    owing: list[Awaited]  # a hand or an offset, before which nobody else is awaited
    responding: list[tuple[str, turn.Response]]  # by id
    arcana: dict[Card, Arcanum]


def _round(state: State, given: tuple[tuple[str, GivenOrders], ...]) -> _Round:
    hands = [Awaited(state.name(f.id), "deal.hand", True) for f in rounds.unentered(state)]
    return _Round(
        turn.due(state),
        [_queued(state, action) for action in arithmetic.queue(state)],
        _announced(state, state.announced_actions()),
        turn.foes_are_awaited(state),
        hands or [Awaited(state.name(f.id), "offset", True) for f in rounds.reeling(state)],
        [(fighter.id, to) for fighter, to in turn.awaited(state, dict(given))],
        {card: state.arcana[card] for card in UNPUBLISHED if card in state.arcana},
    )


def view(state: State, viewpoint: Viewpoint) -> status.Status:
    viewer = viewpoint.viewer
    now = viewpoint.once(_round, state, tuple(viewpoint.orders.items()))
    is_secret = state.in_round and not state.face_up and not viewer.gm
    due = "resolve" if is_secret else now.due  # whether anyone has a plan is a secret too
    awaited = list(now.owing) or _awaited(state, viewpoint, now, due)
    return status.Status(
        **shared_fields(state, viewpoint),
        phase="resolving" if state.face_up else "planning" if state.in_round else "idle",
        waiting_for=[each.name for each in awaited if each.to != "draw"],
        awaited=awaited,
        moves=list(open_moves(state, viewpoint, [who for who, _ in now.responding])),
        due=due,
        foes_awaited=now.foes_awaited,
        characters={
            m.name: _character(state, m, viewpoint) for m in in_view(state, viewer, "character")
        },
        minions={m.name: _minions(state, m, viewpoint) for m in in_view(state, viewer, "group")},
        tasks={m.name: _task(state, m) for m in in_view(state, viewer, "task")},
        teams={
            team.name: status.Team(
                [state.name(w) for w in team.members], team.teamwork, team.lent, team.left
            )
            for team in state.teams.values()
            if viewer.sees(team_audience(state, team.members))
        },
        arcana=now.arcana,
        queue=[each for each in now.queue if state.face_up or viewer.plays(each.aim.actor)],
        announced=now.announced,
    )


def _awaited(state: State, viewpoint: Viewpoint, now: _Round, due: str) -> list[Awaited]:
    # At a manual pace nobody says "ready" away from a seat, so there a plan counts as an answer.
    is_auto = option(state, "pace") == "auto"
    responding = [
        Awaited(state.name(who), to, is_auto or who in viewpoint.seated)
        for who, to in now.responding
        if is_auto
        or state.face_up
        or who in viewpoint.seated
        or not (viewpoint.viewer.plays(who) and arithmetic.cards_committed(state.fighters[who]))
    ]
    drawing = rounds.owing_death_draws(state) if due == "end-round" else []
    return responding + [Awaited(state.name(fighter.id), "draw", True) for fighter in drawing]


def _character(state: State, member: Member, viewpoint: Viewpoint) -> status.Character:
    who, viewer = member.id, viewpoint.viewer
    own, seen = viewer.plays(who), None if viewer.gm else state.last_seen.get(who)
    numbers, shown = viewpoint.sees_sheet(state, who), own or viewpoint.disclosed
    given = orders.as_given(state.fighters[who], viewpoint.orders) if own else None
    return viewpoint.once(_masked, state, who, own, numbers, shown, seen, given)


def _masked(
    state: State,
    who: str,
    own: bool,
    numbers: bool,
    shows_hand: bool,
    seen: tuple[Condition, int] | None,
    given: orders.Orders | None,
) -> status.Character:
    member, fighter = state.roster[who], state.fighters[who]
    if seen:
        fighter = structs.replace(fighter, condition=seen[0], rounds_incapacitated=seen[1])
    visible = sight(state, member, sees_sheet=numbers)
    tracks = [(fighter.tracks[track], fighter.most[track]) for track in TRACKS]
    plans = own or state.face_up or not state.in_round
    hand = fighter.hand if plans else fighter.dealt or []
    abilities = {*fighter.sheet.abilities, *(ability for ability, _ in fighter.invoked if own)}
    return status.Character(
        health=fighter.tracks["health"] if visible.tracks else None,
        max_health=fighter.most["health"] if visible.tracks else None,
        stability=fighter.tracks["stability"] if visible.tracks else None,
        max_stability=fighter.most["stability"] if visible.tracks else None,
        offset={track: arithmetic.offset(fighter, track) for track in TRACKS}
        if visible.tracks
        else None,
        condition=fighter.condition,
        rounds_incapacitated=fighter.rounds_incapacitated,
        hand=codes(hand) if shows_hand else None,
        hand_size=len(hand),
        defense={g.ability: g.total for g in arithmetic.guards(state, fighter)} if plans else None,
        sustaining=fighter.effects,
        peek=list(fighter.deck.peek) if own else None,
        id=member.id,
        npc=fighter.npc,
        physical=fighter.physical,
        unrecorded=fighter.unrecorded,
        orders=given,
        hidden=member.hidden,
        present=member.present,
        dealt_in=member.id in state.active,
        owed=fighter.owed,
        ready=member.id in state.ready,
        sheet=fighter.sheet if numbers else None,
        weapons=list(fighter.weapons.values()) if numbers else None,
        caps={a: arithmetic.cap(fighter, a) for a in sorted(abilities)}
        if own and numbers
        else None,
        cards=_placed(state, fighter) if own else None,
        discards=sorted(fighter.deck.discards, key=POSITION.__getitem__) if own else None,
        last_aim=fighter.last_aim if own else None,
        countdown=_countdown(state, fighter, own),
        dies_at={t: conditions.death_threshold(state, fighter, t) for t in TRACKS}
        if numbers
        else None,
        wounds=band(*tracks) if visible.band else None,
        **belongings(state, member.id, sees_sheet=numbers),
    )


def _placed(state: State, fighter: Fighter) -> list[status.Placed]:
    return [
        status.Placed(
            code(card),
            spot.place,
            spot.on,
            spot.action,
            arithmetic.value(state, fighter, card),
            arithmetic.is_movable(state, fighter, card),
            lender(card) or None,
        )
        for card, spot in fighter.held.items()
    ]


def _countdown(state: State, fighter: Fighter, own: bool) -> status.Countdown | None:
    rounds_down = fighter.rounds_incapacitated
    if fighter.condition == "dead" or not (fighter.condition == "incapacitated" or rounds_down):
        return None
    good, of = decks.survival_odds(state, fighter) if own else (None, None)
    return status.Countdown(rounds_down, rounds_down + 1, good, of)


def _minions(state: State, member: Member, viewpoint: Viewpoint) -> status.Minions:
    group = state.groups[member.id]
    numbers = viewpoint.sees_sheet(state, member.id)
    visible = sight(state, member, sees_sheet=numbers)
    together = sum(group.health), group.sheet.health * len(group.health)
    return status.Minions(
        health=list(group.health) if visible.tracks else None,
        id=member.id,
        up=[number for number, health in enumerate(group.health, 1) if health],
        count=len(group.health),
        hidden=member.hidden,
        present=member.present,
        sheet=group.sheet if numbers else None,
        wounds=band(together) if visible.band else None,
        **belongings(state, member.id, sees_sheet=numbers),
    )


def _task(state: State, member: Member) -> status.Task:
    task = state.tasks[member.id]
    return status.Task(
        total=task.total,
        goal=task.goal,
        state=task.state,
        minutes=task.minutes,
        id=member.id,
        vs=task.vs,
        round_minutes=task.round_minutes,
        margins=list(task.margins),
        using=task.using,
        hasten_with=task.hasten_with,
        hidden=member.hidden,
    )


def _queued(state: State, action: Action) -> status.Queued:
    return status.Queued(
        actor=state.name(action.aim.actor),
        ability=action.aim.ability,
        cards=codes(arithmetic.own_cards(state, action)),
        result=arithmetic.result(state, action),
        aim=action.aim,
        helpers={
            state.name(w): codes(cards) for w, cards in arithmetic.helpers(state, action).items()
        },
        powers=list(action.powers.values()),
        needs_target=not arithmetic.has_target(action),
    )


def _announced(state: State, actions: list[Action]) -> status.Announced | None:
    if not actions or (verdict := actions[0].verdict) is None:
        return None
    action = actions[0]
    return status.Announced(
        actor=state.name(action.aim.actor),
        result=verdict.result,
        target=verdict.target,
        margin=verdict.margin,
        success=verdict.success,
        tier=verdict.tier,
        aim=action.aim,
        verdict=verdict,
        rival=_announced(state, actions[1:]),
    )
