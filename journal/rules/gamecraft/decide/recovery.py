"""Between exchanges: refreshing, healing, conceding, and the round's end (C1, C9, C14)."""

from journal.audience import GM_ONLY
from journal.errors import Refused, Unusable, give, retry
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import sheet_audience
from journal.rules.gamecraft.decide.arguments import by_skill, tally
from journal.rules.gamecraft.decide.conditions import assess
from journal.rules.gamecraft.decide.preconditions import require_no_exchange
from journal.rules.gamecraft.state import Draft
from journal.rules.gamecraft.values import Harm, Pool
from journal.rules.shared.decide import tags
from journal.rules.shared.events import RoundEnded
from journal.rules.shared.foe_health import UNSEEN
from journal.text import optional_text


def refresh(draft: Draft, command: c.Refresh) -> None:
    state = draft.state
    require_no_exchange(state, "Pools do not refill")
    named = [draft.find(name, "character", field="names") for name in command.names]
    members = {m.id: m for m in named or state.roster.values() if not m.retired}
    # The players do not learn of a foe who recovers off stage.
    seen = tuple(
        who
        for who, m in members.items()
        if m.present or not (m.hidden or (state.fighters[who].npc and draft.has_corrected(UNSEEN)))
    )
    if seen or not named:
        draft.emit(e.Refreshed(seen))
    # A command is as public as its events, so one that names the unseen needs a secret event.
    if unseen := tuple(dict.fromkeys(member.id for member in named if member.id not in seen)):
        draft.emit(e.Refreshed(unseen), GM_ONLY)
    for fighter in map(state.fighters.__getitem__, members):
        refilled = {
            name: Pool(pool.size, pool.total, pool.total)
            for name, pool in fighter.pools.items()
            if pool.current < pool.total
        }
        if refilled:
            draft.emit(e.PoolsRefreshed(fighter.id, refilled), sheet_audience(fighter))
        assess(draft, fighter, unseen=fighter.id not in seen and not members[fighter.id].hidden)


def heal(draft: Draft, command: c.Heal) -> None:
    """C14: soft damage goes first unless told which, and healing stops at full."""
    if command.hard and command.soft:
        raise Unusable(
            "Healing can be limited to hard damage or to soft, not both.",
            hint="choose one, or neither to heal both kinds",
            remedies=[retry(hard=None), retry(soft=None)],
        )
    member = draft.find(command.name, "character")
    require_no_exchange(draft.state, "Nobody is healed")
    fighter = draft.state.fighters[member.id]
    skills = by_skill(draft, command.skills)
    given = tally(command.pools, fighter.pools, "pool", "pools")
    if not command.skills and not command.pools:
        skills = {skill: harm.damage for skill, harm in fighter.harms.items()}
        given = (
            {} if command.hard or command.soft else {n: p.size for n, p in fighter.pools.items()}
        )
    booked = e.HealingBooked(fighter.id, {}, {}, {}, {})
    for skill, points in skills.items():
        harm = fighter.harm(skill)
        soft = 0 if command.hard else min(points, harm.soft)
        hard = 0 if command.soft else min(points - soft, harm.hard)
        if soft or hard:
            booked.healed[skill] = soft + hard
            booked.harms[skill] = Harm(harm.hard - hard, harm.soft - soft)
    for name, tokens in given.items():
        pool = fighter.pools[name]
        if back := min(tokens, pool.size - pool.total):
            booked.restored[name] = back
            booked.pools[name] = Pool(pool.size, pool.total + back, pool.current + back)
    draft.emit(e.Healed(fighter.id, optional_text(command.reason)))
    draft.emit(booked, sheet_audience(fighter))
    assess(draft, fighter)
    draft.correct(command.corrects, draft.known_to(member))


def concede(draft: Draft, command: c.Concede) -> None:
    member = draft.own(command.name)
    require_no_exchange(draft.state, "Nobody concedes")
    draft.require_present(member, "C2")
    draft.emit(e.Conceded(member.id, optional_text(command.terms, "concession", field="terms")))


def end_round(draft: Draft, command: c.EndRound) -> None:
    """C9: every skill of every character loses one inflicted die."""
    state = draft.state
    if not state.in_round:
        raise Refused(
            "No round is open.",
            hint="an attack opens one",
            remedies=[give("attack", "name", "skill", "at")],
            rule="C2",
        )
    require_no_exchange(state, "The round cannot end")
    draft.emit(RoundEnded(state.round))
    for fighter in state.fighters.values():
        if fighter.inflicted:
            left = {skill: dice - 1 for skill, dice in fighter.inflicted.items() if dice > 1}
            draft.emit(e.PenaltiesDecayed(fighter.id, left))
    tags.count_down(draft)
