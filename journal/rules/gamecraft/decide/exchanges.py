"""An exchange: attack, defend, roll and inflict (C2 to C9)."""

from collections.abc import Mapping

from msgspec import structs

from journal.errors import Forbidden, Refused, give, retry
from journal.rules.engine.pace import AllOrders
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.audiences import sheet_audience
from journal.rules.gamecraft.decide import roller
from journal.rules.gamecraft.decide.arguments import by_skill, skill_named, tally
from journal.rules.gamecraft.decide.conditions import assess
from journal.rules.gamecraft.decide.preconditions import awaited, next_step, require_no_exchange
from journal.rules.gamecraft.state import Draft, Exchange, Fighter, State
from journal.rules.gamecraft.values import FINESSE, Dice, Kind, Step, titled
from journal.rules.shared.state import Member
from journal.text import counted, optional_text, pick


def attack(draft: Draft, command: c.Attack) -> None:
    state = draft.state
    require_no_exchange(state, "Nobody attacks")
    attacker = _in_the_fight(draft, draft.own(command.name), "name")
    defender = _in_the_fight(draft, draft.find(command.at, "character", field="at"), "at")
    if attacker is defender:
        raise Refused(
            "Nobody attacks themselves.",
            hint="name someone else",
            field="at",
            remedies=[retry("at")],
            rule="C2",
        )
    skill, weapon, name = skill_named(draft, command.skill), None, state.name(attacker.id)
    if command.weapon is not None:
        if not draft.actor.sees(sheet_audience(attacker)):
            raise Forbidden(
                f"{name}'s weapons are the GM's to name.", hint="ask the GM", field="weapon"
            )
        weapon = pick(
            command.weapon,
            attacker.weapons.items(),
            "weapon",
            if_none="the GM can add one",
            to_add=give("weapon", "weapon", "bonus", name=name),
            rule="C8",
            field="weapon",
        ).name
    if not state.in_round:
        draft.open_round()
    because = optional_text(command.because, field="because")
    # The house roller's dice go by this number, so they stay as they fell if an earlier attack goes.
    before = draft.occasion.earlier_choice
    number = before if isinstance(before, int) and before > state.exchanges + 1 else 0
    draft.emit(e.AttackMade(attacker.id, defender.id, skill, weapon, because, number))
    spent = _spend(draft, attacker, command.spend)
    _reckon(draft, attacker, skill, bonus=sum(spent.values()))


def _in_the_fight(draft: Draft, member: Member, field: str) -> Fighter:
    draft.require_present(member, "C2", field=field)
    fighter = draft.state.fighters[member.id]
    if fighter.condition == "disabled":
        raise Refused(
            f"{member.name} is disabled, and neither attacks nor is attacked.",
            hint="the GM can refill spent tokens, or heal to give back lost ones",
            field=field,
            remedies=[give("refresh", names=[member.name]), give("heal", name=member.name)],
            rule="C13",
        )
    return fighter


def _spend(draft: Draft, fighter: Fighter, typed: Mapping[str, int]) -> dict[str, int]:
    if typed and not draft.actor.sees(sheet_audience(fighter)):
        raise Forbidden(
            "A non-player character's tokens are the GM's to spend.",
            hint="ask the GM",
            field="spend",
        )
    spent, pools = tally(typed, fighter.pools, "pool", "spend"), {}
    for name, amount in spent.items():
        pool = fighter.pools[name]
        if amount > pool.current:
            less = retry(spend=spent | {name: pool.current})
            raise Refused(
                f"{draft.state.name(fighter.id)} has {pool.current} {titled(name)} left, "
                f"and cannot spend {amount}.",
                hint=f"spend at most {pool.current}"
                if pool.current
                else "spend none of it until the GM refills the pools",
                field="spend",
                remedies=[less if pool.current else give("refresh")],
                rule="C1",
            )
        pools[name] = structs.replace(pool, current=pool.current - amount)
    if spent:
        last = not any(pool.current for pool in (fighter.pools | pools).values())
        draft.emit(e.TokensSpent(fighter.id, spent, pools, last), sheet_audience(fighter))
    return spent


def _reckon(draft: Draft, fighter: Fighter, skill: str, bonus: int, repeat: int = 0) -> None:
    dice = dice_for(fighter, skill, bonus, repeat)
    draft.emit(e.DiceReckoned(fighter.id, dice), sheet_audience(fighter))


def dice_for(fighter: Fighter, skill: str, bonus: int, repeat: int) -> Dice:
    ranks, inflicted = fighter.ranks.get(skill, 0), fighter.inflicted.get(skill, 0)
    return Dice(skill, ranks, bonus, fighter.wound_dice(skill), inflicted, repeat)


def awaiting(state: State, step: Step) -> Exchange:
    """The open exchange, if this is the step that it waits for."""
    exchange = state.exchange
    if exchange is None:
        raise Refused(
            "No exchange is open.",
            hint="an attack opens one",
            remedies=[give("attack", "name", "skill", "at")],
            rule="C2",
        )
    if exchange.step != step:
        raise Refused(
            f"The exchange waits for {awaited(state, exchange)}.",
            hint="that comes first",
            remedies=next_step(state, exchange),
            rule="C2",
        )
    return exchange


def defender_named(draft: Draft, exchange: Exchange, typed: str) -> Fighter:
    member = draft.own(typed)
    if member.id != exchange.defender:
        name = draft.state.name(exchange.defender)
        raise Refused(
            f"It is {name} who is attacked, not {member.name}.",
            hint=f"answer for {name}",
            field="name",
            remedies=[retry(name=name)],
            rule="C2",
        )
    return draft.state.fighters[member.id]


def defense_cost(fighter: Fighter) -> int:
    """C3: the Finesse that an active defense costs. Only the round's first costs any."""
    return 0 if fighter.defenses else 1


def defend(draft: Draft, command: c.Defend) -> None:
    """C3, C4: the round's first active defense costs 1 Finesse, and each later one a die more."""
    fighter = defender_named(draft, awaiting(draft.state, "defend"), command.name)
    skill, before = skill_named(draft, command.skill), fighter.defenses
    cost = defense_cost(fighter)
    active = not cost or any(command.spend.values())
    because = optional_text(command.because, field="because")
    draft.emit(e.DefenseMade(fighter.id, skill, before + 1 if active else 0, because))
    spent = _spend(draft, fighter, command.spend)
    if not active:
        dice = Dice(skill, fighter.ranks.get(skill, 0), chance=True)
        draft.emit(e.DiceReckoned(fighter.id, dice), sheet_audience(fighter))
    elif spent.get(FINESSE, 0) >= cost:
        _reckon(draft, fighter, skill, bonus=sum(spent.values()) - cost, repeat=before)
    else:
        can_pay, chance_roll = fighter.pools[FINESSE].current > 0, retry(spend=None)
        raise Refused(
            "The round's first active defense costs at least 1 Finesse.",
            hint=f"{'add 1 Finesse, or' if can_pay else 'with none left,'} spend nothing for a "
            "chance roll",
            field="spend",
            remedies=[retry(spend=spent | {FINESSE: 1}), chance_roll] if can_pay else [chance_roll],
            rule="C4",
        )


def in_circumstances(exchange: Exchange) -> list[str]:
    """C15: those whose roll the GM can still change. A chance roll takes no dice."""
    if exchange.step not in ("defend", "roll"):
        return []
    return [exchange.attacker, *[exchange.defender] * (not exchange.chance)]


def circumstance(draft: Draft, command: c.Circumstance) -> None:
    exchange, member = draft.state.exchange, draft.find(command.name, "character")
    if exchange is None or member.id not in in_circumstances(exchange):
        raise Refused(
            f"{member.name} has no attack or active defense that is still to be rolled.",
            hint="give the dice after the attack is made, and before the roll",
            field="name",
            rule="C15",
        )
    if not (command.bonus or command.penalty):
        raise Refused(
            "No dice are given.", hint="give a bonus or a penalty", field="bonus", rule="C15"
        )
    because = optional_text(command.because, field="because")
    draft.emit(e.CircumstanceGiven(member.id, command.bonus, command.penalty, because))


def harm(draft: Draft, command: c.Damage) -> None:
    """C16."""
    member = draft.find(command.name, "character")
    require_no_exchange(draft.state, "The GM deals no damage")
    draft.require_present(member, "C16")
    kind: Kind = "soft" if command.soft else "hard"
    draft.emit(e.HarmDealt(member.id, kind, command.amount, optional_text(command.reason)))


def next_by_itself(state: State, orders: AllOrders) -> c.Roll | None:
    is_due = state.exchange is not None and state.exchange.step == "roll"
    return c.Roll() if is_due and state.options.get("dice") == "house" else None


def roll(draft: Draft, command: c.Roll) -> None:
    exchange = awaiting(draft.state, "roll")
    draft.emit(
        marks := counted_marks(exchange, *command.marks or roller.roll_both(draft, exchange))
    )
    if not marks.degree:
        end_exchange(draft, exchange)
    elif command.inflict:
        inflict(draft, c.Inflict(command.inflict))


def counted_marks(exchange: Exchange, attack: int, defense: int) -> e.MarksCounted:
    """C7: the attacker wins with more marks, and the difference is the degree of success."""
    degree = max(0, attack - defense)
    return e.MarksCounted(exchange.attacker, exchange.defender, attack, defense, degree)


def _won(draft: Draft) -> tuple[Exchange, int]:
    exchange = awaiting(draft.state, "inflict")
    draft.own(draft.state.name(exchange.attacker), field=None)
    return exchange, exchange.degree or 0


def inflict(draft: Draft, command: c.Inflict) -> None:
    (exchange, degree), bonus = _won(draft), 0
    if reckoned := with_weapon(draft.state, exchange):
        draft.emit(reckoned, draft.state.sheet_audience(exchange.attacker))
        bonus = reckoned.bonus
    draft.emit(
        e.DamageInflicted(exchange.defender, exchange.attacker, command.kind, degree + bonus)
    )


def with_weapon(state: State, exchange: Exchange) -> e.DamageReckoned | None:
    """C8: damage is the degree, and a weapon's bonus on a good enough roll."""
    if not exchange.weapon:
        return None
    weapon, degree = (
        state.fighters[exchange.attacker].weapons[exchange.weapon],
        exchange.degree or 0,
    )
    return e.DamageReckoned(degree, weapon, weapon.bonus if degree >= weapon.threshold else 0)


def penalty_dice(degree: int) -> int:
    """C9."""
    return 1 + degree // 2


def inflict_penalty(draft: Draft, command: c.InflictPenalty) -> None:
    exchange, degree = _won(draft)
    dice, due = by_skill(draft, command.skills), penalty_dice(degree)
    if sum(dice.values()) != due:
        raise Refused(
            f"Degree {degree} inflicts {counted(due, 'penalty die', 'penalty dice')} (1 + half the "
            f"degree, rounded down), and this places {sum(dice.values())}.",
            hint=f"place exactly {due}, on one skill or several",
            field="skills",
            remedies=[retry("skills")],
            rule="C9",
        )
    draft.emit(e.PenaltiesInflicted(exchange.defender, exchange.attacker, degree, dice))
    end_exchange(draft, exchange)


def end_exchange(draft: Draft, exchange: Exchange) -> None:
    draft.emit(e.ExchangeEnded())
    for who in (exchange.attacker, exchange.defender):
        assess(draft, draft.state.fighters[who])
