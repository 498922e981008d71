"""Applying Gamecraft's events to the state. No rule is worked out here."""

from msgspec import structs

from journal.messages import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.state import Exchange, Fighter, LatestWound, State
from journal.rules.shared import events as shared_events
from journal.rules.shared import evolve as shared

evolvers = Handlers[Event](shared.evolvers)
evolvers.on(e.HouseRolled, e.DamageReckoned, e.Refreshed, e.Healed)(shared.changes_nothing)


def _changing(state: State, who: str) -> Fighter:
    """A character who is about to change, after which their latest wound is final."""
    if state.latest_wound and state.latest_wound.who == who:
        state.latest_wound = None
    return state.fighters[who]


def _open(state: State) -> Exchange:
    assert state.exchange is not None
    return state.exchange


@evolvers.on(e.RoleSet)
def role_set(state: State, event: e.RoleSet) -> None:
    state.fighters.setdefault(event.who, Fighter(event.who)).npc = event.npc


@evolvers.on(e.SheetSet)
def sheet_set(state: State, event: e.SheetSet) -> None:
    fighter = _changing(state, event.who)
    fighter.ranks, fighter.pools = dict(event.ranks), dict(event.pools)
    public = not fighter.npc and not state.roster[event.who].hidden
    for skill in event.ranks:
        state.skills[skill] = public or state.skills.get(skill, False)


@evolvers.on(e.WeaponSet)
def weapon_set(state: State, event: e.WeaponSet) -> None:
    _changing(state, event.who).weapons[event.weapon.name] = event.weapon


@evolvers.on(shared_events.WeaponRemoved)
def weapon_removed(state: State, event: shared_events.WeaponRemoved) -> None:
    del _changing(state, event.who).weapons[event.weapon]


@evolvers.on(e.AttackMade)
def attack_made(state: State, event: e.AttackMade) -> None:
    state.exchange = Exchange(event.who, event.target, event.skill, event.weapon)
    state.fighters[event.who].last_attack = event.skill, event.target, event.weapon
    state.exchanges = event.number or state.exchanges + 1
    state.skills[event.skill], state.latest_wound = True, None


@evolvers.on(e.DefenseMade)
def defense_made(state: State, event: e.DefenseMade) -> None:
    exchange = _open(state)
    exchange.step, exchange.chance = "roll", not event.nth
    state.skills[event.skill], state.fighters[event.who].defenses = True, event.nth


@evolvers.on(e.TokensSpent, e.PoolsRefreshed)
def pools_changed(state: State, event: e.TokensSpent | e.PoolsRefreshed) -> None:
    _changing(state, event.who).pools.update(event.pools)


@evolvers.on(e.DiceReckoned)
def dice_reckoned(state: State, event: e.DiceReckoned) -> None:
    _open(state).dice[event.who] = event.dice
    _count_circumstances(_open(state), event.who)


@evolvers.on(e.CircumstanceGiven)
def circumstance_given(state: State, event: e.CircumstanceGiven) -> None:
    given = _open(state).circumstances
    given[event.who] = given.get(event.who, 0) + event.bonus - event.penalty
    _count_circumstances(_open(state), event.who)


def _count_circumstances(exchange: Exchange, who: str) -> None:
    if who in exchange.circumstances and (dice := exchange.dice.get(who)) and not dice.chance:
        exchange.dice[who] = structs.replace(dice, circumstances=exchange.circumstances[who])


@evolvers.on(e.HarmDealt)
def harm_dealt(state: State, event: e.HarmDealt) -> None:
    state.exchange = Exchange(
        event.who, event.who, "", None, "wound", kind=event.kind, damage=event.amount
    )
    state.latest_wound = None


@evolvers.on(e.MarksCounted)
def marks_counted(state: State, event: e.MarksCounted) -> None:
    exchange = _open(state)
    exchange.step, exchange.degree = "inflict", event.degree


@evolvers.on(e.DamageInflicted)
def damage_inflicted(state: State, event: e.DamageInflicted) -> None:
    exchange = _open(state)
    exchange.step, exchange.kind, exchange.damage = "wound", event.kind, event.amount


@evolvers.on(e.PenaltiesInflicted)
def penalties_inflicted(state: State, event: e.PenaltiesInflicted) -> None:
    inflicted = state.fighters[event.who].inflicted
    for skill, dice in event.dice.items():
        inflicted[skill], state.skills[skill] = inflicted.get(skill, 0) + dice, True


@evolvers.on(e.PenaltiesDecayed)
def penalties_decayed(state: State, event: e.PenaltiesDecayed) -> None:
    _changing(state, event.who).inflicted = dict(event.left)


@evolvers.on(e.WoundSpread)
def wound_spread(state: State, event: e.WoundSpread) -> None:
    fighter, latest = state.fighters[event.who], state.latest_wound
    if not (event.overruled and latest):
        damage = sum(event.spread.values())
        latest = LatestWound(event.who, event.kind, damage, fighter.harms, fighter.pools)
    state.latest_wound = latest
    fighter.harms, fighter.pools = latest.harms | event.harms, latest.pools | event.pools
    if not fighter.npc:
        state.skills.update(dict.fromkeys(event.spread, True))


@evolvers.on(e.ExchangeEnded)
def exchange_ended(state: State, event: e.ExchangeEnded) -> None:
    state.exchange = None


@evolvers.on(e.ConditionChanged)
def condition_changed(state: State, event: e.ConditionChanged) -> None:
    if event.unseen:
        state.last_seen.setdefault(event.who, state.fighters[event.who].condition)
    else:
        state.last_seen.pop(event.who, None)
    state.fighters[event.who].condition = event.condition


@evolvers.on(e.HealingBooked)
def healing_booked(state: State, event: e.HealingBooked) -> None:
    if event.harms or event.pools:
        fighter = _changing(state, event.who)
        fighter.harms.update(event.harms)
        fighter.pools.update(event.pools)


@evolvers.on(e.Conceded)
def conceded(state: State, event: e.Conceded) -> None:
    _changing(state, event.who)
    state.roster[event.who].in_scene = False


@evolvers.on(shared_events.RoundEnded)
def round_ended(state: State, event: shared_events.RoundEnded) -> None:
    shared.round_turned(state, event)
    for fighter in state.fighters.values():
        fighter.defenses = 0
