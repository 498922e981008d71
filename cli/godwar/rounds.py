"""The moves of a round."""

from typing import Annotated, Literal

from cli.arguments import Late, Reason, Terms, Who, argument, option
from cli.verb import Verbs
from journal import Command, Unusable
from journal.rules.godwar import commands as c

verbs = Verbs("GodWar: a round", "godwar")

_CARDS = 'Cards such as 9s, qc, fool or "Seven of Cups".'
Cards = Annotated[list[str], argument("CARD...", _CARDS)]
SomeCards = Annotated[list[str] | None, argument("[CARD]...", _CARDS)]
Ability = Annotated[str, argument("ABILITY", "An ability, or enough of its start.")]
Effect = Annotated[str, argument("EFFECT", "The effect's name.")]
Target = Annotated[str | None, option("--at", "TARGET", "A character, a group or GROUP/2.")]
Resist = Annotated[str | None, option("--resist", "ABILITY", "The defense that counts.")]
Vs = Annotated[str | None, option("--vs", "N", "The target number, or a difficulty such as easy.")]
Specialty = Annotated[str | None, option("--specialty", "NAME", "Invoke it, to raise the cap.")]
Label = Annotated[
    str | None, option("--label", "TEXT", 'For the story. "tries to …" makes it a sentence.')
]
Weapon = Annotated[str | None, option("--with", "WEAPON", "The weapon used.")]
Task = Annotated[str | None, option("--task", "TASK", "A long task.")]
Hasten = Annotated[bool, option("--hasten", None, "Save the task's time instead.")]
Patient = Annotated[str | None, option("--heal", "TARGET", "Heal them by the margin.")]
Count = Annotated[int | None, option("--count", "N", "How many; else all who are up.")]
Total = Annotated[int | None, option("--total", "N", "What unrecorded cards add up to.")]
Force = Annotated[bool, option("--force", None, "The GM lifts the cap; needs --reason.")]


@verbs.records("next")
def next_step() -> Command:
    """Deal, resolve, apply or end the round: whichever is due."""
    return c.Next()


@verbs.records("deal")
def deal(
    name: Annotated[str | None, argument("[NAME]", "Whose real hand this is.")] = None,
    cards: Annotated[list[str] | None, argument("[CARD]...", "The cards that they drew.")] = None,
    only: Annotated[
        list[str] | None, option("--only", "NAME", "Deal to these alone. Repeatable.")
    ] = None,
) -> Command:
    """Open a round and deal; or enter a hand drawn from a real deck."""
    if name is None:
        return c.Deal(tuple(only or ()))
    if only:
        raise Unusable("--only opens a round.", hint="give `deal --only NAME` first, then the hand")
    return c.EnterHand(name, tuple(cards or ()))


@verbs.records("assign")
def assign(
    name: Who,
    ability: Ability,
    cards: Cards,
    at: Target = None,
    weapon: Weapon = None,
    resist: Resist = None,
    task: Task = None,
    hasten: Hasten = False,
    heal: Patient = None,
    mental: Annotated[bool, option("--mental", None, "Heal stability, not health.")] = False,
    vs: Vs = None,
    specialty: Specialty = None,
    label: Label = None,
    force: Force = False,
    late: Late = False,
    reason: Reason = None,
) -> Command:
    """Put cards from the hand on a new action."""
    aim = (at, weapon, resist, task, hasten, vs)
    how = (specialty, label, force, late, reason)
    return c.Assign(name, ability, tuple(cards), *aim, *how, heal, mental)


@verbs.records("defend")
def defend(
    name: Who,
    ability: Ability,
    cards: SomeCards = None,
    total: Total = None,
    specialty: Specialty = None,
    force: Force = False,
    reason: Reason = None,
) -> Command:
    """Move cards to a defense, from the hand or from plans not yet announced."""
    if total is not None:
        _require_total_alone(cards or specialty or force or reason)
        return c.DefendTotal(name, ability, total)
    if not cards:
        raise Unusable("A defense needs cards.", hint="name them, or give unrecorded ones' --total")
    return c.Defend(name, ability, tuple(cards), specialty, force, reason)


def _require_total_alone(more: object) -> None:
    if more:
        raise Unusable("--total stands for the cards.", hint="give cards or a total, and not both")


@verbs.records("assist")
def assist(
    helper: Who,
    lead: Annotated[str, argument("LEAD", "Whose action it is.")],
    cards: Cards,
    action: Annotated[int | None, option("--action", "N", "Their Nth; else their latest.")] = None,
    specialty: Specialty = None,
) -> Command:
    """Put cards on someone else's action."""
    return c.Assist(helper, lead, tuple(cards), action, specialty)


@verbs.records("withdraw")
def withdraw(name: Who, cards: SomeCards = None) -> Command:
    """Take cards back while plans are secret; or a group's latest action."""
    return c.Withdraw(name, tuple(cards or ()))


@verbs.records("act")
def act(
    group: Who,
    at: Target = None,
    resist: Resist = None,
    mental: Annotated[bool, option("--mental", None, "They harm stability.")] = False,
    vs: Vs = None,
    count: Count = None,
    label: Label = None,
    late: Late = False,
    reason: Reason = None,
) -> Command:
    """Declare an action for minions."""
    return c.Act(group, at, resist, mental, vs, count, label, late, reason)


@verbs.records("resolve")
def resolve(
    vs: Vs = None,
    draw: Annotated[
        int | None, option("--draw", "N", "Draw the target: N of the GM's cards.")
    ] = None,
    apply: Annotated[bool, option("--apply", None, "Apply it at once.")] = False,
) -> Command:
    """Announce the next action. The first one turns all plans face up."""
    return c.Resolve(vs, draw, apply)


@verbs.records("boost")
def boost(
    name: Who,
    cards: Cards,
    specialty: Specialty = None,
    force: Force = False,
    reason: Reason = None,
) -> Command:
    """Add cards from the hand to one's announced action."""
    return c.Boost(name, tuple(cards), specialty, force, reason)


@verbs.records("apply")
def apply(
    percent: Annotated[
        int | None, option("--percent", "N", "How much better an astounding success is.")
    ] = None,
    damage: Annotated[
        int | None, option("--damage", "N", "The GM sets the final damage; needs --reason.")
    ] = None,
    reason: Reason = None,
) -> Command:
    """Settle the announced action."""
    return c.Apply(percent, damage, reason)


@verbs.records("offset")
def offset(
    name: Who,
    cards: SomeCards = None,
    track: Annotated[
        Literal["health", "stability"] | None,
        option("--track", "health|stability", "Needed when both are down."),
    ] = None,
    total: Total = None,
) -> Command:
    """Keep a reeling character up. Without cards, the cheapest that suffice."""
    if total is not None:
        _require_total_alone(cards)
        return c.OffsetTotal(name, total, track)
    return c.Offset(name, tuple(cards or ()), track)


@verbs.records("power")
def power(
    name: Who,
    card: Annotated[str, argument("CARD", "A face card or a major.")],
    facet: Annotated[
        str | None, option("--facet", "TEXT", "A face card's: ignore-armor, move, or as agreed.")
    ] = None,
    effect: Annotated[str | None, option("--effect", "TEXT", "What the table agreed.")] = None,
    value: Annotated[int | None, option("--value", "N", "A major's worth on its action.")] = None,
    draw: Annotated[
        list[str] | None,
        option("--draw", "CARD", "A card that it draws from a real deck. Repeatable."),
    ] = None,
) -> Command:
    """Play a major from the hand, or activate a card on an action."""
    return c.UsePower(name, card, facet, effect, value, tuple(draw or ()))


@verbs.records("sustain")
def sustain(name: Who, effect: Effect, cards: Cards) -> Command:
    """Leave cards on an effect, across rounds."""
    return c.Sustain(name, effect, tuple(cards))


@verbs.records("release")
def release(name: Who, effect: Effect) -> Command:
    """End a sustained effect."""
    return c.Release(name, effect)


@verbs.records("lend")
def lend(name: Who, to: Annotated[str, argument("TO", "A teammate.")], cards: Cards) -> Command:
    """Pass cards into a teammate's hand."""
    return c.Lend(name, to, tuple(cards))


@verbs.records("concede")
def concede(name: Who, terms: Terms = None) -> Command:
    """Flee or surrender, even in mid-round, and leave the scene."""
    return c.Concede(name, terms)


@verbs.records("end-round")
def end_round(
    draw: Annotated[
        list[str] | None, option("--draw", "NAME=CARD", "A real death draw. Repeatable.")
    ] = None,
) -> Command:
    """Discard, draw against death, and book the tasks' time."""
    pairs = [text.rpartition("=") for text in draw or ()]
    if not all(name and card for name, _, card in pairs):
        raise Unusable("--draw takes a name and a card.", hint="write it like --draw Ada=7c")
    return c.EndRound(tuple((name, card) for name, _, card in pairs))
