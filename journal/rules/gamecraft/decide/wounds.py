"""Spreading a wound over skills, its overflow into pools, and the GM's overruling (C10 to C12)."""

from msgspec import structs

from journal.errors import Forbidden, Refused, give, retry
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import sheet_audience
from journal.rules.gamecraft.decide.arguments import by_skill, tally
from journal.rules.gamecraft.decide.conditions import assess
from journal.rules.gamecraft.decide.exchanges import awaiting, defender_named, end_exchange
from journal.rules.gamecraft.state import Draft, Fighter
from journal.rules.gamecraft.values import Kind, Pool, titled
from journal.text import counted, listed, optional_text


def wound(draft: Draft, command: c.Wound) -> None:
    exchange = awaiting(draft.state, "wound")
    fighter = defender_named(draft, exchange, command.name)
    if not draft.actor.sees(sheet_audience(fighter)):
        raise Forbidden(
            "A non-player character's wounds are the GM's to spread.", hint="ask the GM"
        )
    assert exchange.kind and exchange.damage
    spread = _spread(draft, fighter, exchange.kind, exchange.damage, command)
    because = optional_text(command.because, field="because")
    draft.emit(structs.replace(spread, because=because), sheet_audience(fighter))
    end_exchange(draft, exchange)


def overrule(draft: Draft, command: c.Overrule) -> None:
    member, latest = draft.find(command.name, "character"), draft.state.latest_wound
    if latest is None or latest.who != member.id:
        raise Refused(
            f"{member.name} has no wound that can still be overruled. Only the latest wound "
            "can be, and only until the next attack or any other change to them.",
            hint="amend the older entry, or put it right now by healing",
            field="name",
            remedies=[
                give("amend", "entry", "command"),
                give("heal", "skills", "corrects", name=member.name),
            ],
            rule="C12",
        )
    fighter = draft.state.fighters[member.id]
    unhurt = structs.replace(fighter, harms=latest.harms, pools=latest.pools)
    spread = _spread(draft, unhurt, latest.kind, latest.damage, command)
    draft.overrule(member.id, "C12", "takes the wound differently", command.reason)
    draft.emit(structs.replace(spread, overruled=True), sheet_audience(fighter))
    assess(draft, fighter)


def _spread(
    draft: Draft, fighter: Fighter, kind: Kind, damage: int, command: c.Wound | c.Overrule
) -> e.WoundSpread:
    spread = by_skill(draft, command.skills)
    if gap := damage - sum(spread.values()):
        raise Refused(
            f"The wound is {damage} {kind} damage, and this spreads {damage - gap}.",
            hint=f"put {abs(gap)} {'more' if gap > 0 else 'less'} on the skills",
            field="skills",
            rule="C10",
        )
    harms = {skill: fighter.harm(skill).after(kind, points) for skill, points in spread.items()}
    beyond = sum(
        fighter.beyond(skill, points) - fighter.beyond(skill) for skill, points in spread.items()
    )
    overflow = _overflow(
        fighter, beyond, tally(command.overflow, fighter.pools, "pool", "overflow")
    )
    pools = {
        name: Pool(pool.size, pool.total - lost, max(0, pool.current - lost))
        for name, lost in overflow.items()
        if (pool := fighter.pools[name])
    }
    zeroed = tuple(
        s for s, points in spread.items() if fighter.beyond(s, points) and not fighter.beyond(s)
    )
    return e.WoundSpread(fighter.id, kind, spread, harms, overflow, pools, zeroed)


def _overflow(fighter: Fighter, beyond: int, named: dict[str, int]) -> dict[str, int]:
    """C11: what each pool's total loses. The pools are named only where there is a choice."""
    totals = {name: pool.total for name, pool in fighter.pools.items() if pool.total}
    due = min(beyond, sum(totals.values()))
    if not named and (not due or len(totals) == 1 or due == sum(totals.values())):
        return {name: min(due, total) for name, total in totals.items() if due}
    lost = {name: min(amount, totals[name]) for name, amount in named.items() if name in totals}
    if sum(lost.values()) == due and due <= sum(named.values()) <= beyond:
        return lost
    if not beyond:
        raise Refused(
            "Nothing overflows from this wound.",
            hint="name no pool",
            field="overflow",
            remedies=[retry(overflow=None)],
            rule="C11",
        )
    left = listed([f"{titled(name)} {total}" for name, total in totals.items()]) or "nothing"
    given = f" This names {sum(named.values())}." if named and sum(named.values()) != due else ""
    raise Refused(
        f"{counted(beyond, 'point goes', 'points go')} beyond the ranks, and must come off the "
        f"pools' totals: {left}.{given}",
        hint=f"take {due} in all, and no more than each pool's total; name the pools",
        field="overflow",
        remedies=[retry("overflow")],
        rule="C11",
    )
