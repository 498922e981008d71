"""Finding the ability, target and cards that a command names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from journal.errors import Refused, one_of
from journal.rules.godwar.audiences import sheet_audience
from journal.rules.godwar.cards import (
    Card,
    code,
    codes,
    lender,
    opening_title,
    read_cards,
    title,
    titles,
)
from journal.rules.godwar.state import Draft, Fighter, State
from journal.rules.godwar.values import ABILITIES
from journal.rules.shared.state import Member
from journal.text import choose


def ability_named(typed: str, field: str = "ability") -> str:
    return (
        typed if typed in ABILITIES else choose(typed, ABILITIES, "ability", rule="G5", field=field)
    )


def target_named(draft: Draft, typed: str, field: str = "name") -> tuple[Member, int | None]:
    """A character or a group; or one member of a group, as `Cultists/2`."""
    group, slash, number = typed.rpartition("/")
    try:
        return draft.find(typed, "character", "group", field=field), None
    except Refused:
        if not slash or not number.strip().isdecimal():
            raise
    member = draft.find(group, "group", field=field)
    size = len(draft.state.groups[member.id].health)
    if not 1 <= int(number) <= size:
        raise Refused(
            f"{member.name} has no member {int(number)}.",
            hint=f"they are {member.name}/1 to {member.name}/{size}",
            rule="G34",
            field=field,
        )
    return member, int(number)


def target_name(target: Member, member: int | None) -> str:
    return f"{target.name}/{member}" if member else target.name


def take(
    state: State,
    fighter: Fighter,
    typed: Sequence[str],
    allowed: Sequence[Card],
    rule: str,
    field: str = "cards",
) -> list[Card]:
    """The held cards that were named. Of two alike, the holder's own goes first (G32)."""
    offered = list(allowed)

    def refusal(message: str, rule: str) -> Refused:
        usable = list(dict.fromkeys(codes(sorted(allowed, key=lambda card: bool(lender(card))))))
        return Refused(
            message,
            hint=f"use {titles(usable, 'or')}" if usable else "no card is left that would do",
            rule=rule,
            field=field,
            remedies=[one_of(usable)] if usable else (),
        )

    chosen: list[Card] = []
    for wanted in read_cards(typed, field):
        borrowed = (card for card in offered if code(card) == wanted)
        card = wanted if wanted in offered else next(borrowed, None)
        if card is None:
            raise refusal(*_why_not(state, fighter, wanted, chosen, rule))
        offered.remove(card)
        chosen.append(card)
    if not chosen:
        raise refusal("No card was named.", rule)
    return chosen


def from_hand(state: State, fighter: Fighter, typed: Sequence[str], rule: str) -> list[Card]:
    return take(state, fighter, typed, fighter.hand, rule)


def _why_not(
    state: State, fighter: Fighter, wanted: Card, chosen: list[Card], rule: str
) -> tuple[str, str]:
    """Why a card cannot be taken, and the rule that says so."""
    name = state.name(fighter.id)
    if wanted in codes(chosen):
        return f"{opening_title(wanted)} is named twice.", rule
    card = next((card for card in fighter.held if code(card) == wanted), None)
    if card is None:
        return f"{name} does not hold {title(wanted)}.", rule
    spot = fighter.held[card]
    where = {
        "hand": "is borrowed" if lender(card) else "is in the hand",
        "effect": f"sustains {spot.on}",
        "offset": "is on offset",
        "spent": "was spent on an offset",
        "lapsed": f"is on a {spot.on.title()} defense that has lapsed",
    }.get(spot.place, f"is on the {spot.on.title()} {spot.place}")
    if action := state.actions.get(spot.action):
        if card in action.powers and spot.place == "action":
            where, rule = "has been activated", "G35"
        elif action.verdict:
            where += f" that was {'applied' if action.applied else 'announced'}"
    return f"{opening_title(wanted)} {where}, so {name} cannot use it for this.", rule


@contextmanager
def on_the_sheet(draft: Draft, fighter: Fighter, field: str, typed: str) -> Iterator[None]:
    """Look a name up on a sheet. A refusal lists no names to a player who may not see that sheet."""
    try:
        yield
    except Refused as refusal:
        if draft.actor.sees(sheet_audience(draft.state, fighter.id)):
            raise
        raise Refused(
            f"{draft.state.name(fighter.id)} cannot use the {field} {typed.strip()!r} here.",
            hint="ask the GM, who has the sheet",
            field=field,
            rule=refusal.rule,
        ) from None
