"""What a viewer can do now. Every condition here is the one that the move's decider checks."""

from collections.abc import Iterator

from msgspec import structs

from journal.audience import Viewer
from journal.rules.gamecraft.audiences import sheet_audience, skills_known_to
from journal.rules.gamecraft.decide.exchanges import defense_cost, in_circumstances, penalty_dice
from journal.rules.gamecraft.state import Exchange, Fighter, State
from journal.rules.gamecraft.status import Move
from journal.rules.shared.moves import shared_moves
from journal.rules.shared.status import in_view


def fighting(state: State) -> list[str]:
    """The ids of those in the scene who are not disabled."""
    return [
        member.id
        for member in state.cast.in_play
        if member.present and state.fighters[member.id].condition == "active"
    ]


def open_moves(state: State, viewer: Viewer) -> Iterator[Move]:
    if state.exchange:
        yield from _in_an_exchange(state, state.exchange, viewer)
    else:
        yield from _between_exchanges(state, viewer)
    latest = state.latest_wound
    if viewer.gm and latest and not state.roster[latest.who].retired:
        unhurt = structs.replace(state.fighters[latest.who], harms=latest.harms, pools=latest.pools)
        spread = _spread("overrule", state, unhurt, latest.damage, viewer)
        yield structs.replace(spread, needs=("reason",))
    yield from shared_moves(state, viewer, Move)


def _between_exchanges(state: State, viewer: Viewer) -> Iterator[Move]:
    able, skills = fighting(state), skills_known_to(state, viewer)
    names = [state.name(who) for who in able]
    cast = in_view(state, viewer, "character")
    for member in (member for member in cast if member.present and viewer.plays(member.id)):
        fighter = state.fighters[member.id]
        if fighter.condition == "active" and len(able) > 1:
            yield Move(
                type="attack",
                name=member.name,
                targets=[name for name in names if name != member.name],
                skills=skills,
                pools=_spendable(fighter, viewer),
                weapons=list(fighter.weapons) if viewer.sees(sheet_audience(fighter)) else (),
            )
        yield Move(type="concede", name=member.name)
    if viewer.gm and state.in_round:
        yield Move(type="end-round", due=len(able) < 2)
    if viewer.gm and cast:
        yield from (Move(type=kind, targets=[m.name for m in cast]) for kind in ("refresh", "heal"))
    if viewer.gm and (present := [member.name for member in cast if member.present]):
        yield Move(type="damage", targets=present)


def _in_an_exchange(state: State, exchange: Exchange, viewer: Viewer) -> Iterator[Move]:
    defender, skills = state.fighters[exchange.defender], skills_known_to(state, viewer)
    if viewer.gm and (rolling := in_circumstances(exchange)):
        yield Move(type="circumstance", targets=[state.name(who) for who in rolling])
    match exchange.step:
        case "defend" if viewer.plays(defender.id):
            yield Move(
                type="defend",
                name=state.name(defender.id),
                due=True,
                skills=skills,
                pools=_spendable(defender, viewer),
                cost=defense_cost(defender),
            )
        case "roll" if viewer.gm:
            house = state.options.get("dice") == "house"
            yield Move(type="roll", due=True, needs=() if house else ("marks",))
        case "inflict" if viewer.plays(exchange.attacker):
            name, dice = state.name(exchange.attacker), penalty_dice(exchange.degree or 0)
            yield Move(type="inflict", name=name, due=True)
            yield Move(type="inflict.penalty", name=name, due=True, skills=skills, amount=dice)
        case "wound" if viewer.plays(defender.id) and viewer.sees(sheet_audience(defender)):
            spread = _spread("wound", state, defender, exchange.damage or 0, viewer)
            yield structs.replace(spread, due=True)


def _spendable(fighter: Fighter, viewer: Viewer) -> dict[str, int]:
    if not viewer.sees(sheet_audience(fighter)):
        return {}
    return {name: pool.current for name, pool in fighter.pools.items() if pool.current}


def _spread(type: str, state: State, fighter: Fighter, damage: int, viewer: Viewer) -> Move:
    skills = skills_known_to(state, viewer)
    return Move(
        type=type,
        name=state.name(fighter.id),
        skills=skills,
        amount=damage,
        room={skill: fighter.ranks.get(skill, 0) - fighter.wound_dice(skill) for skill in skills},
        pools={name: pool.total for name, pool in fighter.pools.items() if pool.total},
    )
