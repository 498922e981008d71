"""The moves that are the GM's alone: the steps of a round, minions' actions, and wounds."""

from collections.abc import Iterator

from journal.rules.godwar import arithmetic, turn
from journal.rules.godwar.decide import conditions, minions, resolution, rounds
from journal.rules.godwar.moves.targets import with_members
from journal.rules.godwar.state import State
from journal.rules.godwar.status import Move
from journal.rules.godwar.values import TRACKS


def gm_moves(state: State, targets: list[str], held_up: bool) -> Iterator[Move]:
    """`held_up` says that a seated player could still respond, so that `next` waits."""
    if step := _step(state):
        yield step
        if not step.needs and not held_up:
            yield Move(type="next")
    if state.in_round:
        yield Move(type="ready.foes", due=turn.foes_are_awaited(state))
    yield from _of_minions(state, targets)
    for who in rounds.living_cast(state) if state.in_round else ():
        if who in state.fighters and who not in state.active:
            name = state.name(who)
            yield Move(type="join", name=name, targets=[name], needs=("late", "reason"))
    if not state.announced:
        yield from _wounds(state)
        cast = rounds.living_cast(state)
        if able := [
            who
            for who in cast
            if who in state.groups or state.fighters[who].condition == "standing"
        ]:
            yield Move(type="check", targets=[state.name(who) for who in able])
        groups = (who for who in state.groups if state.roster[who].present)
        yield from (Move(type="concede", name=state.name(who)) for who in groups)


def _step(state: State) -> Move | None:
    if not state.in_round:
        cast = rounds.living_cast(state)
        drawing = [state.name(who) for who in cast if who in state.fighters]
        return Move(type="deal", due=True, targets=drawing) if cast else None
    if actions := state.announced_actions():
        astounding = any(map(resolution.is_astounding, actions))
        takes = ["damage"] * bool(actions[0].aim.harms) + ["percent"] * astounding
        return Move(type="apply", due=True, takes=takes)
    if rounds.unentered(state) or rounds.reeling(state):
        return None
    if queue := arithmetic.queue(state):
        if arithmetic.has_target(queue[0]):
            takes = ["vs", "draw"] * arithmetic.takes_a_target(queue[0])
            return Move(type="resolve", due=True, takes=takes or ())
        return Move(type="resolve", due=True, needs=("vs",), takes=("draw",))
    drawing = [state.name(fighter.id) for fighter in rounds.owing_death_draws(state)]
    return Move(type="end-round", due=True, targets=drawing, needs=("draws",) if drawing else ())


def _of_minions(state: State, targets: list[str]) -> Iterator[Move]:
    for who, group in state.groups.items() if state.in_round else ():
        name = state.name(who)
        if state.roster[who].present and (free := minions.free_to_act(state, group)):
            needs = ["late", "reason"] * state.face_up + ["count"] * (free < group.up)
            yield Move(type="act", name=name, targets=targets, count=free, needs=needs)
        if not state.face_up and state.actions_of(who):
            yield Move(type="withdraw", name=name)


def _wounds(state: State) -> Iterator[Move]:
    cast = [m.id for m in state.cast.in_play if m.kind != "task"]
    living = [who for who in cast if not conditions.is_out(state, who)]
    fighters = [state.fighters[who] for who in cast if who in state.fighters]
    if hurtable := with_members(state, living):
        yield Move(type="damage", targets=hurtable)
        yield Move(type="heal", targets=hurtable)
    yield from _revivals(state, cast)
    if helpless := [state.name(f.id) for f in fighters if f.condition == "incapacitated"]:
        yield Move(type="dispatch", targets=helpless)
    yield Move(type="shuffle", targets=[*(state.name(fighter.id) for fighter in fighters), "gm"])
    if not state.in_round:
        yield Move(type="rest", targets=[state.name(who) for who in living])


def _revivals(state: State, cast: list[str]) -> Iterator[Move]:
    needs = ("revive", "reason")
    for who in cast:
        name = state.name(who)
        if group := state.groups.get(who):
            out = [f"{name}/{n}" for n, health in enumerate(group.health, 1) if not health]
            if out:
                whole = [] if group.up else [name]
                yield Move(type="heal", targets=whole + out, needs=needs, amount=1)
        elif conditions.is_out(state, who):
            fighter = state.fighters[who]
            short = {
                track: lack
                for track in TRACKS
                if (
                    lack := conditions.death_threshold(state, fighter, track)
                    + 1
                    - fighter.tracks[track]
                )
                > 0
            }
            if len(short) < 2:  # one healing mends one track
                track, amount = next(iter(short.items()), (TRACKS[0], 0))
                yield Move(type="heal", targets=[name], needs=needs, track=track, amount=amount)
