"""What GodWar's steps were meant for, so that an amendment keeps each with its own action."""

from collections.abc import Collection, Iterable
from itertools import chain, takewhile

from msgspec import structs

from journal.audience import Viewer
from journal.errors import Refused
from journal.messages import Command, Event
from journal.rules.engine.intent import Given, Intent, Intents, LeftOut, member_id
from journal.rules.godwar import arithmetic, orders
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import Card, code, codes, read_cards
from journal.rules.godwar.decide import damage, rounds
from journal.rules.godwar.state import Fighter, State
from journal.rules.shared import commands as shared
from journal.rules.shared.events import RoundEnded, RoundOpened

_STEPS: dict[type, Command] = {
    RoundOpened: c.Deal(),
    e.ActionResolved: c.Resolve(),
    e.ActionApplied: c.Apply(),
    RoundEnded: c.EndRound(),
}


class GodWarIntents(Intents[State]):
    def __init__(self) -> None:
        # A declaration that is decided again is numbered by its entry. Format 1 counted them.
        self._numbers: dict[int, int] = {}
        # For each offset, the cards that its player went on to use in that round.
        self._used_later: dict[int, set[Card]] = {}
        self._offsets: list[tuple[str, set[Card]]] = []  # of the round that is being read

    def vocabulary(
        self, command: Command, actor: Viewer, state: State
    ) -> dict[str, Collection[str]]:
        fighter = _fighter(state, getattr(command, "name", ""))
        if fighter is None:
            return {}
        if isinstance(command, c.Release):
            return {"effect": fighter.effects}
        if isinstance(
            command, c.Assign | c.Check | c.Defend | c.Assist | c.Boost | shared.RemoveWeapon
        ):
            specialties = {specialty.name for specialty in fighter.sheet.specialties}
            return {"weapon": list(fighter.weapons), "specialty": specialties}
        return {}

    def with_steps(self, intent: Intent, given: Given, before: State) -> Intent:
        command = intent.command
        choice: object = None
        if any(isinstance(event, RoundOpened) for event in given.events):
            self._numbers.clear()
            self._offsets.clear()
        for who, used in self._offsets:
            used.update(card for event in given.events for card in _cards_used(event, who))
        if isinstance(command, c.Next):
            command = next(_STEPS[type(v)] for v in given.events if type(v) in _STEPS)
        for event in given.events:
            if isinstance(event, e.ActionDeclared):
                self._numbers[event.aim.number] = given.origin
            elif isinstance(event, e.CardsOffset) and isinstance(command, c.Offset):
                command, choice = structs.replace(command, track=event.track), event.cards
                self._offsets.append((event.who, self._used_later.setdefault(given.origin, set())))
            elif isinstance(event, e.PowerUsed):
                choice = event.power.card
        serves = tuple(self._numbers.get(n, n) for n in _served(command, given, before))
        return intent._replace(command=command, serves=serves, choice=choice)

    def is_needless(self, intent: Intent, state: State) -> LeftOut | None:
        command = intent.command
        if isinstance(command, c.OffsetTotal | c.Fall):
            told = state.fighters.get(_actor_of(intent) or "")
            if told and told.condition == "standing":
                return LeftOut("they are no longer reeling")
        if isinstance(command, c.Offset):
            fighter = state.fighters.get(next((m.id for m in intent.members.values()), ""))
            if fighter and (
                fighter.fallen or command.track not in damage.tracks_down(state, fighter)
            ):
                return LeftOut("the offset is no longer needed")
        actions = [state.actions[n] for n in intent.serves if n in state.actions]
        if not intent.serves or not all(action.applied for action in actions):
            return None
        if not actions:
            return LeftOut("it only served an action that is gone")
        if not _is_bare_step(command):
            actor = state.name(actions[0].aim.actor)
            raise Refused(f"{actor}'s action would be settled already.", rule="G17")
        return LeftOut("its action is already settled")

    def fitted(self, command: Command, intent: Intent, state: State) -> Command:
        match command:
            case c.Resolve() if (coming := _coming(state)) and not set(coming) & set(intent.serves):
                first = state.name(state.actions[coming[0]].aim.actor)
                raise Refused(
                    f"An action of {first}'s would come first, and was never played.", rule="G13"
                )
            case c.Assist():
                numbers = [
                    a.aim.number for a in state.actions_of(member_id(state, command.lead) or "")
                ]
                if intent.serves[0] not in numbers:
                    raise Refused(
                        f"The action that it helped would not be {command.lead}'s.", rule="G31"
                    )
                nth = numbers.index(intent.serves[0]) + 1
                latest = command.action is None and nth == len(numbers)
                return structs.replace(command, action=None if latest else nth)
            case c.Withdraw(cards=()):
                latest_action = state.actions_of(member_id(state, command.name) or "")[-1:]
                if [action.aim.number for action in latest_action] != list(intent.serves):
                    raise Refused("It would take back another action.", rule="G10")
            case c.UsePower() if fighter := _fighter(state, command.name):
                card = code(str(intent.choice))
                lies = {spot.action for held, spot in fighter.held.items() if code(held) == card}
                if lies and next(iter(intent.serves), 0) not in lies:
                    raise Refused("Its card would lie somewhere else.", rule="G35")
            case c.Offset(cards=(), track="health" | "stability" as track) if fighter := _fighter(
                state, command.name
            ):
                if not damage.would_lift(state, fighter, track, intent.choice):
                    spared = self._used_later[intent.origin]
                    cards = damage.cheapest_offset(state, fighter, track, spared)
                    return structs.replace(command, cards=tuple(codes(cards)))
            case c.EndRound():
                owing = {state.name(fighter.id) for fighter in rounds.owing_death_draws(state)}
                return c.EndRound(tuple(draw for draw in command.draws if draw[0] in owing))
        return command

    def missing(self, intent: Intent, later: Iterable[Intent], state: State) -> Command | None:
        """The offset that `auto` would make. It spares the cards that are played later, if it can."""
        command = intent.command
        plays_cards = hasattr(command, "cards") and not isinstance(command, c.Offset | c.EnterHand)
        for fighter in rounds.reeling(state):
            is_theirs = plays_cards and _actor_of(intent) == fighter.id
            if not fighter.unrecorded and (
                is_theirs or isinstance(command, c.Resolve | c.EndRound)
            ):
                rest = takewhile(
                    lambda each: not isinstance(each.command, c.EndRound), chain([intent], later)
                )
                own = (each.command for each in rest if _actor_of(each) == fighter.id)
                spared = {card for each in own for card in read_cards(getattr(each, "cards", ()))}
                return orders.offset(state, fighter, spared)
        return None

    def due_first(self, upcoming: Iterable[Intent], state: State) -> range:
        """An action that now comes earlier takes all that was played at its announcement along."""
        upcoming = iter(upcoming)
        first, coming = next(upcoming), set(_coming(state))
        if not isinstance(first.command, c.Resolve) or not coming or coming & set(first.serves):
            return range(0)
        rest = list(takewhile(lambda intent: not isinstance(intent.command, c.EndRound), upcoming))
        starts = [n for n, intent in enumerate(rest) if isinstance(intent.command, c.Resolve)]
        for start, stop in zip(starts, [*starts[1:], len(rest)], strict=False):
            if coming & set(rest[start].serves):
                return range(start + 1, stop + 1)
        return range(0)


def _actor_of(intent: Intent) -> str | None:
    member = intent.members.get(getattr(intent.command, "name", ""))
    return member.id if member else None


def _is_bare_step(command: Command) -> bool:
    """One that holds no choice of anybody's, so that nothing is lost with it."""
    if isinstance(command, c.Apply):
        return command.percent is None and command.damage is None
    if isinstance(command, c.Resolve):
        return command.vs is None and command.draw is None
    return isinstance(command, shared.Ready)


def _fighter(state: State, name: str) -> Fighter | None:
    return state.fighters.get(member_id(state, name) or "")


def _cards_used(event: Event, who: str) -> tuple[Card, ...]:
    if isinstance(event, e.ActionResolved) and event.aim.actor == who:
        return event.verdict.cards
    if isinstance(event, e.PowerUsed) and event.who == who:
        return (event.power.card,)
    if isinstance(event, e.CardsDiscarded | e.CardsReturned):
        return ()
    return event.cards if isinstance(event, e.CardsEvent) and event.who == who else ()


def _coming(state: State) -> list[int]:
    """The actions that the next `resolve` would announce."""
    first = [] if state.announced else arithmetic.queue(state)[:1]
    rival = arithmetic.rival_of(state, first[0]) if first else None
    return [action.aim.number for action in (*first, rival) if action]


def _served(command: Command, given: Given, before: State) -> list[int]:
    """The actions without which a command has no purpose."""
    events = given.events
    match command:
        case c.Resolve():
            return [v.aim.number for v in events if type(v) is e.ActionResolved]
        case c.Apply() | shared.Ready():
            return [action.aim.number for action in before.announced_actions()]
        case c.Boost() | c.Assist() | c.UsePower():
            kinds = e.ActionBoosted | e.CardsAssigned | e.PowerUsed
            return [v.action for v in events if isinstance(v, kinds) and v.action]
        case c.Withdraw():
            for event in events:
                if isinstance(event, e.CardsWithdrawn):
                    lay_on = {before.fighters[event.who].held[card].action for card in event.cards}
                    return [] if 0 in lay_on else sorted(lay_on)
            return [v.action for v in events if isinstance(v, e.ActionCancelled)]
    return []
