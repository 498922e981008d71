"""Finding the ability, target and cards that a command names."""

from collections.abc import Sequence

from journal.errors import Refused
from journal.rules.godwar.cards import Card, code, codes, lender, read_cards
from journal.rules.godwar.state import Draft, Fighter, State
from journal.rules.godwar.values import ABILITIES
from journal.rules.state import Member
from journal.text import choose


def ability_named(typed: str) -> str:
    return choose(typed, ABILITIES, "ability", rule="G5")


def target_named(draft: Draft, typed: str) -> tuple[Member, int | None]:
    """A character or a group; or one member of a group, as `Cultists/2`."""
    group, slash, number = typed.rpartition("/")
    try:
        return draft.find(typed, "character", "group"), None
    except Refused:
        if not slash or not number.strip().isdecimal():
            raise
    member = draft.find(group, "group")
    size = len(draft.state.groups[member.id].health)
    if not 1 <= int(number) <= size:
        raise Refused(
            f"{member.name} has no member {int(number)}.",
            hint=f"they are {member.name}/1 to {member.name}/{size}",
            rule="G34",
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
) -> list[Card]:
    """The held cards that were named. Of two alike, the holder's own goes first (G32)."""
    offered = sorted(allowed, key=lambda card: bool(lender(card)))
    usable = " ".join(codes(offered))
    hint = f"the cards that would do are {usable}" if usable else "no card is left that would do"
    chosen: list[Card] = []
    for wanted in read_cards(typed):
        card = next((card for card in offered if code(card) == wanted), None)
        if card is None:
            raise _not_at_hand(state, fighter, wanted, chosen, hint, rule)
        offered.remove(card)
        chosen.append(card)
    if not chosen:
        raise Refused("No card was named.", hint=hint, rule=rule)
    return chosen


def from_hand(state: State, fighter: Fighter, typed: Sequence[str], rule: str) -> list[Card]:
    return take(state, fighter, typed, fighter.hand, rule)


def _not_at_hand(
    state: State, fighter: Fighter, wanted: Card, chosen: list[Card], hint: str, rule: str
) -> Refused:
    name = state.name(fighter.id)
    if wanted in codes(chosen):
        return Refused(f"{wanted} is named twice.", hint=hint, rule=rule)
    card = next((card for card in fighter.held if code(card) == wanted), None)
    if card is None:
        return Refused(f"{name} does not hold {wanted}.", hint=hint, rule=rule)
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
    return Refused(f"{name}'s {wanted} {where}, and cannot be used for this.", hint=hint, rule=rule)
