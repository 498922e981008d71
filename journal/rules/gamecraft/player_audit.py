"""Gamecraft from a player's part of the record.

A move that touches no secret sheet is public, and is simply given again. The checks are for the rest.
"""

from collections.abc import Iterator, Sequence

from msgspec import structs

from journal.messages import Command, Event
from journal.rules.engine.chance import Chance
from journal.rules.engine.player_audit import Checks, PlayerAudit, Sight
from journal.rules.gamecraft import commands as c
from journal.rules.gamecraft import events as e
from journal.rules.gamecraft.decide import exchanges, roller
from journal.rules.gamecraft.evolve import evolvers
from journal.rules.gamecraft.state import Exchange, Fighter, State
from journal.rules.gamecraft.values import Step
from journal.rules.shared import events as shared
from journal.rules.shared.state import Member

checks = Checks()


class SeenState(State):
    sheets: list[str] = []  # whose numbers have been seen


def _at(state: State, step: Step) -> Exchange:
    assert state.exchange and state.exchange.step == step
    return state.exchange


@checks.on(e.DefenseMade)
def defended(state: SeenState, event: e.DefenseMade, sight: Sight) -> Iterator[str]:
    defender = state.fighters[_at(state, "defend").defender]
    nth = defender.defenses + 1 if event.nth or defender.defenses else 0
    return sight.differs(event, structs.replace(event, who=defender.id, nth=nth))


@checks.on(e.DiceReckoned)
def dice_from_the_sheet(state: SeenState, event: e.DiceReckoned, sight: Sight) -> Iterator[str]:
    dice, fighter = event.dice, state.fighters[event.who]
    if sight.knows(event.who) and not dice.chance:
        move = next(v for v in sight.earlier if isinstance(v, e.AttackMade | e.DefenseMade))
        spent = sum(sum(each.spent.values()) for each in sight.before(e.TokensSpent))
        repeat = move.nth - 1 if isinstance(move, e.DefenseMade) else 0
        unpaid = structs.replace(fighter, defenses=repeat)
        cost = exchanges.defense_cost(unpaid) if isinstance(move, e.DefenseMade) else 0
        due = exchanges.dice_for(fighter, move.skill, spent - cost, repeat)
        yield from sight.differs(event, e.DiceReckoned(move.who, due))


@checks.on(e.TokensSpent)
def tokens_were_there(state: SeenState, event: e.TokensSpent, sight: Sight) -> Iterator[str]:
    if sight.knows(event.who):
        had = state.fighters[event.who].pools
        left = {
            n: structs.replace(had[n], current=had[n].current - a) for n, a in event.spent.items()
        }
        yield from sight.differs(event, structs.replace(event, pools=left))


@checks.on(e.HouseRolled)
def rolled_by_the_secret(state: SeenState, event: e.HouseRolled, sight: Sight) -> Iterator[str]:
    exchange, is_second = _at(state, "roll"), bool(sight.before(e.HouseRolled))
    who, side = (exchange.defender, "defense") if is_second else (exchange.attacker, "attack")
    faces, label = event.faces, roller.label_of(state, side)
    yield from sight.unannounced_luck("The dice")
    if sight.secret:
        chance = Chance(sight.secret.key_for(who), label)
        faces = tuple(chance.below(6) + 1 for _ in faces)
    if who in exchange.dice:
        count = len(roller.house_roll(who, exchange.dice[who], Chance("", "")).faces)
        due = roller.counted(who, exchange.dice[who], (*faces, *[1] * count)[:count])
    else:  # how many are kept, and from which end, is on a secret sheet
        ends = [tuple(sorted(faces, reverse=best)[: len(event.kept)]) for best in (True, False)]
        kept = event.kept if event.kept in ends else ends[0]
        marks = sum(face >= event.marks_on for face in kept)
        due = e.HouseRolled(who, faces, kept, event.marks_on, marks)
    yield from sight.differs(event, structs.replace(due, label=label if sight.commitment else None))


@checks.on(e.MarksCounted)
def degree_adds_up(state: SeenState, event: e.MarksCounted, sight: Sight) -> Iterator[str]:
    marks = [roll.marks for roll in sight.before(e.HouseRolled)] or [event.attack, event.defense]
    return sight.differs(event, exchanges.counted_marks(_at(state, "roll"), *marks))


@checks.on(e.DamageInflicted)
def damage_adds_up(state: SeenState, event: e.DamageInflicted, sight: Sight) -> Iterator[str]:
    exchange = _at(state, "inflict")
    amount = exchange.degree or 0
    if exchange.weapon and not sight.knows(exchange.attacker):
        amount = max(amount, event.amount)
    elif reckoned := exchanges.with_weapon(state, exchange):
        amount += reckoned.bonus
        for told in sight.before(e.DamageReckoned):
            yield from sight.differs(told, reckoned)
    due = e.DamageInflicted(exchange.defender, exchange.attacker, event.kind, amount)
    yield from sight.differs(event, due)


@checks.on(e.WoundSpread)
def all_of_the_wound(state: SeenState, event: e.WoundSpread, sight: Sight) -> Iterator[str]:
    if not event.overruled:
        exchange = _at(state, "wound")
        due = exchange.defender, exchange.kind, exchange.damage
        if (event.who, event.kind, sum(event.spread.values())) != due:
            yield f"{state.name(event.who)}'s wound is not the damage that was inflicted."


class GamecraftAudit(PlayerAudit[SeenState]):
    state = SeenState
    evolvers = evolvers
    checks = (checks,)
    blind = {e.SheetSet: ("new_skills",), e.AttackMade: ("number",)}
    covers = {
        ("exchange", "exchanges"): (e.MarksCounted,),
        ("wound", "wounds"): (e.DamageInflicted,),
        ("roll of the house dice", "rolls of the house dice"): (e.HouseRolled,),
    }

    def add(self, state: SeenState, member: Member) -> None:
        state.fighters.setdefault(member.id, Fighter(member.id, npc=True))

    def fill_gaps(self, state: SeenState, event: Event, later: Sequence[Event]) -> None:
        if isinstance(event, e.SheetSet) and event.who not in state.sheets:
            state.sheets.append(event.who)

    def start_from(self, state: SeenState) -> None:
        state.sheets = list(state.fighters)

    def has_sheet(self, state: SeenState, who: str) -> bool:
        return who in state.sheets

    def can_repeat(
        self, state: SeenState, command: Command, played: str | None, sight: Sight
    ) -> bool:
        if isinstance(command, c.Roll) and not command.marks:
            return False
        # The start of a skill's name may have meant one that is only on a secret sheet.
        skills = {skill for sheet in sight.after(e.SheetSet) for skill in sheet.ranks}
        new = {skill for sheet in sight.after(e.SheetSet) for skill in sheet.new_skills}
        return skills <= new | state.skills.keys()

    def is_sure(self, state: SeenState, event: Event, sight: Sight) -> bool:
        if isinstance(event, e.ConditionChanged):  # a foe's may have changed unseen
            return sight.knows(event.who) and not state.fighters[event.who].npc
        if event.opens_with == "sheet":
            who = getattr(event, "who", None)
            return who is None or sight.knows(who) or sight.is_new(event)
        return not isinstance(event, shared.MoveEntered | shared.SheetTouched)
