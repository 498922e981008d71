"""What can happen at a GodWar table.

These types are a storage format. They hold outcomes, with the terms of their arithmetic, so that
a corrected rule never changes an old campaign. A secret has a public twin where the table would
know that something happened.
"""

from typing import Literal, Self

from msgspec import structs

from journal.messages import Event, Id, Rewording
from journal.rules.godwar.cards import Card, codes
from journal.rules.godwar.values import (
    Aim,
    Arcanum,
    Condition,
    Guard,
    MinionSheet,
    Plan,
    Power,
    Sheet,
    TaskState,
    Track,
    Verdict,
    Weapon,
)


class AimEvent(Event, frozen=True):
    aim: Aim

    def reworded(self, new: Rewording) -> Self:
        return structs.replace(self, aim=self.aim.reworded(new))


class CardsEvent(Event, frozen=True):
    who: Id
    cards: tuple[Card, ...]

    def shown(self) -> tuple[str, ...]:
        return tuple(codes(self.cards))


# Sheets


class RoleSet(Event, frozen=True, tag="character.role-set"):
    who: Id
    npc: bool = False
    physical: bool = False
    unrecorded: bool = False  # from format 3; such a deck is physical too


class SheetSet(Event, frozen=True, tag="character.sheet-set"):
    sets_sheet = True
    opens_with = "sheet"
    who: Id
    sheet: Sheet
    health: int
    max_health: int
    stability: int
    max_stability: int


class WeaponSet(Event, frozen=True, tag="character.weapon-set"):
    sets_sheet = True
    opens_with = "sheet"
    who: Id
    weapon: Weapon


class TeamSet(Event, frozen=True, tag="team.set"):
    name: str
    members: tuple[Id, ...]
    teamwork: int


class MinionsSet(Event, frozen=True, tag="minions.set"):
    sets_sheet = True
    opens_with = "sheet"
    who: Id
    sheet: MinionSheet
    health: tuple[int, ...]


class MinionsCounted(Event, frozen=True, tag="minions.counted"):
    weight = "effect"
    who: Id
    up: int
    of: int
    felled: int = 0


class TaskSet(Event, frozen=True, tag="task.set"):
    who: Id
    vs: int
    goal: int
    round_minutes: int
    state: TaskState = "open"
    # From format 3, for a challenge: the abilities that work on it, and those that hasten it.
    using: tuple[str, ...] = ()
    hasten_with: tuple[str, ...] = ()


# Decks and hands


class DeckShuffled(Event, frozen=True, tag="deck.shuffled"):
    """The discards go back into the draw pile."""

    who: Id
    why: Literal["empty", "round", "player", "gm"]
    reason: str | None = None

    def by_discretion(self) -> bool:
        return self.why == "gm"


class DeckOrdered(Event, frozen=True, tag="deck.ordered"):
    opens_with = "secret"
    who: Id
    pile: tuple[Card, ...]
    # With open dealing, what it takes to work the order out again.
    commitment: int = 0
    label: str | None = None
    kept: int = 0  # how many cards stayed on top


class HandOwed(Event, frozen=True, tag="hand.owed"):
    """A physical hand is awaited."""

    who: Id
    size: int


class DealtIn(Event, frozen=True, tag="hand.unrecorded"):
    """They take part in the round, with a hand that the journal is not told."""

    since = 3
    who: Id


class HandDealt(Event, frozen=True, tag="hand.dealt"):
    who: Id
    size: int


class CardsDealt(CardsEvent, frozen=True, tag="cards.dealt"):
    opens_with = "secret"
    physical: bool = False

    def by_chance(self) -> bool:
        return not self.physical


class CardsDiscarded(CardsEvent, frozen=True, tag="cards.discarded"):
    pass


class CardsPeeked(CardsEvent, frozen=True, tag="cards.peeked"):
    def by_chance(self) -> bool:
        return True


class PeekGranted(Event, frozen=True, tag="peek.granted"):
    to: tuple[Id, ...]
    count: int


# Plans


class ActionDeclared(AimEvent, frozen=True, tag="action.declared"):
    pass


class CardsAssigned(CardsEvent, frozen=True, tag="cards.assigned"):
    to: Literal["action", "assist", "defense"]
    ability: str
    action: int = 0
    lead: Id | None = None  # of an assist


class CardsReassigned(CardsEvent, frozen=True, tag="cards.reassigned"):
    """To defense. `pulled` are those that came off actions and assists."""

    ability: str
    total: int
    pulled: tuple[Card, ...] = ()


class DefenseTold(Event, frozen=True, tag="defense.told"):
    since = 3
    who: Id
    ability: str
    total: int  # from now on


class CardsWithdrawn(CardsEvent, frozen=True, tag="cards.withdrawn"):
    pass


class AssistReduced(Event, frozen=True, tag="assist.reduced"):
    """For a lead, who was shown these cards: their helper has moved them elsewhere in secret."""

    since = 3
    who: Id
    lead: Id
    ability: str
    cards: tuple[Card, ...]


class CardsReturned(CardsEvent, frozen=True, tag="cards.returned"):
    """To the hand, from a cancelled action or a fallen helper's assist."""

    def shown(self) -> tuple[str, ...]:
        return ()


class SpecialtyInvoked(Event, frozen=True, tag="specialty.invoked"):
    who: Id
    ability: str
    name: str


class ActionCancelled(Event, frozen=True, tag="action.cancelled"):
    who: Id
    action: int
    ability: str | None
    why: Literal["empty", "fallen", "target", "task", "withdrawn", "conceded"]


class ActionReduced(Event, frozen=True, tag="action.reduced"):
    """Fewer minions join in than were declared, as some have gone out."""

    since = 2
    who: Id
    action: int
    count: int


class PlansRevealed(Event, frozen=True, tag="plans.revealed"):
    plans: tuple[Plan, ...]
    defenses: tuple[Guard, ...]
    committed: dict[Id, int]  # how many cards each had on actions, assists and defenses

    def shown(self) -> tuple[str, ...]:
        played = [card for plan in self.plans for card in plan.cards]
        played += [c for plan in self.plans for cards in plan.helpers.values() for c in cards]
        return tuple(codes(played + [card for guard in self.defenses for card in guard.cards]))

    def reworded(self, new: Rewording) -> Self:
        plans = (structs.replace(plan, aim=plan.aim.reworded(new)) for plan in self.plans)
        return structs.replace(self, plans=tuple(plans))


# Resolution


class TargetSet(Event, frozen=True, tag="action.target-set"):
    action: int
    vs: int
    cards: tuple[Card, ...] = ()  # drawn from the GM's deck, and discarded

    def shown(self) -> tuple[str, ...]:
        return self.cards


class ContestStarted(Event, frozen=True, tag="contest.started"):
    """Two actions meet each other. Each is then announced, and applied, as any other."""

    since = 2
    who: Id
    action: int
    rival: Id
    rival_action: int


class ActionResolved(AimEvent, frozen=True, tag="action.resolved"):
    weight = "passing"
    verdict: Verdict


class ActionRevised(ActionResolved, frozen=True, tag="action.revised"):
    """The announcement, worked out again."""


class ActionBoosted(CardsEvent, frozen=True, tag="action.boosted"):
    ability: str
    action: int


class CheckDrawn(CardsEvent, frozen=True, tag="check.drawn"):
    """A hand for one check. It goes straight to the discards."""

    since = 3

    def by_chance(self) -> bool:
        return True


class Checked(AimEvent, frozen=True, tag="action.checked"):
    """An action that never joins the queue. It is applied in the same entry."""

    since = 3
    verdict: Verdict
    told: bool = False  # the table gave the result


class ActionApplied(AimEvent, frozen=True, tag="action.applied"):
    weight = "outcome"
    verdict: Verdict
    percent: int | None = None  # as the GM gave it, for an astounding success


# Damage


class DamageReckoned(Event, frozen=True, tag="damage.reckoned"):
    """`base` names its terms, such as melee, athletics and the weapon."""

    opens_with = "sheet"
    base: tuple[tuple[str, int], ...]
    margin: int
    armor: int
    amount: int
    soak: int = 0
    pierced: bool = False


class DamageApplied(Event, frozen=True, tag="damage.applied"):
    weight = "effect"
    who: Id
    track: Track
    amount: int
    by: Id | None = None
    member: int | None = None
    reason: str | None = None


class Healed(Event, frozen=True, tag="damage.healed"):
    weight = "effect"
    who: Id
    track: Track
    amount: int  # as given: the maximum may have stopped some of it
    member: int | None = None
    reason: str | None = None
    by: Id | None = None  # whose action it was


class TrackChanged(Event, frozen=True, tag="track.changed"):
    weight = "effect"
    opens_with = "sheet"
    who: Id
    track: Track
    before: int
    after: int


class MinionsChanged(Event, frozen=True, tag="minions.changed"):
    opens_with = "sheet"
    who: Id
    before: tuple[int, ...]
    after: tuple[int, ...]


class CardsOffset(CardsEvent, frozen=True, tag="cards.offset"):
    """From format 3 it may have no cards: those of an unrecorded deck."""

    track: Track
    total: int
    heals: bool = False  # for good, so that the cards no longer count


class ConditionChanged(Event, frozen=True, tag="condition.changed"):
    weight = "effect"
    who: Id
    condition: Condition
    was: Condition
    rounds: int = 0  # incapacitated, from now on
    cause: Literal["wounds", "draw", "dispatch"] = "wounds"
    reason: str | None = None
    unseen: bool = False  # off stage: the players go on knowing the condition that it was


class DefenseLapsed(Event, frozen=True, tag="defense.lapsed"):
    who: Id


class OddsReckoned(Event, frozen=True, tag="death.odds-reckoned"):
    who: Id
    good: int
    of: int


class DeathDrawn(Event, frozen=True, tag="death.drawn"):
    weight = "effect"
    who: Id
    card: Card
    rounds: int
    survived: bool

    def shown(self) -> tuple[str, ...]:
        return (self.card,)


class Conceded(Event, frozen=True, tag="character.conceded"):
    """They are out of the scene, and of the round."""

    since = 2
    who: Id
    terms: str | None = None


class Rested(Event, frozen=True, tag="party.rested"):
    resting: tuple[Id, ...]
    minutes: int | None = None


# Long tasks


class TaskAdvanced(Event, frozen=True, tag="task.advanced"):
    weight = "effect"
    who: Id
    margin: int
    total: int
    goal: int
    state: TaskState = "open"


class TaskHastened(Event, frozen=True, tag="task.hastened"):
    weight = "effect"
    who: Id
    percent: int
    best: int  # of this round


class TaskTimed(Event, frozen=True, tag="task.timed"):
    who: Id
    minutes: int
    total: int
    percent: int = 0


# Powers and help


class PowerUsed(Event, frozen=True, tag="power.used"):
    who: Id
    power: Power
    action: int = 0  # none if it was played from the hand

    def shown(self) -> tuple[str, ...]:
        return tuple(codes([self.power.card]))


class ArcanumSet(Event, frozen=True, tag="arcanum.set"):
    since = 2
    card: Card
    meaning: Arcanum | None = None  # None takes it away


class EffectSustained(Event, frozen=True, tag="effect.sustained"):
    who: Id
    effect: str
    count: int


class CardsSustained(CardsEvent, frozen=True, tag="cards.sustained"):
    effect: str


class EffectEnded(Event, frozen=True, tag="effect.ended"):
    who: Id
    effect: str
    fell: bool = False


class LoanMade(Event, frozen=True, tag="loan.made"):
    who: Id
    to: Id
    count: int


class CardsLent(CardsEvent, frozen=True, tag="cards.lent"):
    to: Id
    team: str  # from format 3, empty for a secret team


class LoanCounted(Event, frozen=True, tag="loan.counted"):
    """For the GM: the secret team whose Teamwork a loan used."""

    since = 3
    team: str
    count: int
