"""The one function that masks Gamecraft's state for a viewer."""

from journal.audience import Viewer
from journal.rules.gamecraft import status
from journal.rules.gamecraft.audiences import sheet_audience, skills_known_to
from journal.rules.gamecraft.decide.exchanges import penalty_dice
from journal.rules.gamecraft.moves import fighting, open_moves
from journal.rules.gamecraft.state import Exchange, Fighter, State
from journal.rules.shared.foe_health import Band, band, sight
from journal.rules.shared.state import Member
from journal.rules.shared.status import Awaited, Viewpoint, belongings, in_view, shared_fields


def view(state: State, viewpoint: Viewpoint) -> status.Status:
    viewer, exchange, latest = viewpoint.viewer, state.exchange, state.latest_wound
    skills, awaited = skills_known_to(state, viewer), []
    if exchange:
        sides = {"roll": [exchange.attacker, exchange.defender], "inflict": [exchange.attacker]}
        awaited = sides.get(exchange.step, [exchange.defender])
    return status.Status(
        **shared_fields(state, viewpoint),
        waiting_for=[state.name(who) for who in awaited],
        awaited=[Awaited(state.name(who), exchange.step, True) for who in awaited if exchange],
        moves=list(open_moves(state, viewer)),
        fighting=[state.name(who) for who in fighting(state)],
        due=exchange.step if exchange else "attack",
        skills=skills,
        characters={
            member.name: _character(state, member, skills, viewpoint)
            for member in in_view(state, viewer, "character")
        },
        exchange=_exchange(state, exchange, viewer) if exchange else None,
        overrulable=state.name(latest.who) if latest and viewer.gm else None,
    )


def _character(
    state: State, member: Member, skills: list[str], viewpoint: Viewpoint
) -> status.Character:
    fighter, viewer = state.fighters[member.id], viewpoint.viewer
    numbers = viewpoint.sees_sheet(state, member.id)
    if member.id in viewpoint.open_sheets:
        skills = list(dict.fromkeys([*skills, *fighter.ranks]))
    visible = sight(state, member, sees_sheet=numbers)
    pools = {name: status.Tokens(pool.current, pool.total) for name, pool in fighter.pools.items()}
    lost = {name: p.size - p.total for name, p in fighter.pools.items() if p.total < p.size}
    return status.Character(
        skills={skill: _skill(fighter, skill) for skill in skills} if numbers else None,
        pools=pools if visible.tracks else None,
        condition=fighter.condition
        if viewer.gm
        else state.last_seen.get(member.id, fighter.condition),
        id=member.id,
        npc=fighter.npc,
        last_attack=fighter.last_attack,
        hidden=member.hidden,
        present=member.present,
        defenses=fighter.defenses,
        inflicted=dict(fighter.inflicted),
        weapons=list(fighter.weapons.values()) if numbers else None,
        lost=lost if visible.tracks else None,
        damage=fighter.damage if visible.tracks else None,
        wounds=_wounds(fighter) if visible.band else None,
        **belongings(state, member.id, sees_sheet=numbers),
    )


def _wounds(fighter: Fighter) -> Band:
    """The tracks are all ranks less all damage, and the pools' totals. Spending is no wound."""
    ranks, pools = sum(fighter.ranks.values()), fighter.pools.values()
    totals = sum(pool.total for pool in pools), sum(pool.size for pool in pools)
    return band((ranks - fighter.damage, ranks), totals)


def _skill(fighter: Fighter, skill: str) -> status.Skill:
    harm, inflicted = fighter.harm(skill), fighter.inflicted.get(skill, 0)
    return status.Skill(
        fighter.ranks.get(skill, 0),
        harm.damage,
        harm.hard,
        harm.soft,
        inflicted,
        penalty_dice=fighter.wound_dice(skill) + inflicted,
        zeroed=fighter.beyond(skill) > 0,
    )


def _exchange(state: State, exchange: Exchange, viewer: Viewer) -> status.Exchange:
    attack, defense = (
        exchange.dice.get(who) if viewer.sees(sheet_audience(state.fighters[who])) else None
        for who in (exchange.attacker, exchange.defender)
    )
    return status.Exchange(
        attacker=state.name(exchange.attacker),
        defender=state.name(exchange.defender),
        step=exchange.step,
        attack_dice=attack.net if attack else None,
        defense_dice=defense.net if defense else None,
        chance=exchange.chance,
        degree=exchange.degree,
        damage=exchange.damage,
        number=state.exchanges,
        skill=exchange.skill,
        weapon=exchange.weapon,
        kind=exchange.kind,
        penalty=penalty_dice(exchange.degree) if exchange.degree else None,
        attack=attack,
        defense=defense,
    )
