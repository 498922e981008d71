"""What every GodWar decision needs: its players, their cards, and who may see the outcome."""

from collections.abc import Callable, Sequence

from journal.audience import EVERYONE, GM_ONLY, Audience
from journal.errors import Refused
from journal.messages import Command
from journal.rules import decide, draft
from journal.rules.godwar.cards import Card, code, codes, lender, read_cards
from journal.rules.godwar.state import Fighter, State
from journal.rules.godwar.values import ABILITIES
from journal.rules.state import Member
from journal.rules.system import Handlers
from journal.text import choose, quoted

Draft = draft.Draft[State]

deciders = Handlers[Command](decide.deciders)


def ability_named(typed: str) -> str:
    return choose(typed, ABILITIES, "ability", rule="G5")


def sheet_audience(state: State, *ids: str) -> Audience:
    """Numbers from a sheet are public unless they are a non-player character's or minions'."""
    secret = any(who in state.groups or state.fighters[who].npc for who in ids)
    return GM_ONLY if secret else EVERYONE


def plan_audience(state: State, *ids: str) -> Audience:
    if state.face_up:
        return EVERYONE
    return tuple(who for who in ids if who in state.fighters) or GM_ONLY


def require_round(state: State) -> None:
    if not state.in_round:
        raise Refused("No round is open.", hint="the GM opens one with `deal`", rule="G9")


def require_no_announcement(state: State, what: str) -> None:
    if state.announced:
        raise Refused(
            f"{what} while an action is announced.", hint="settle it with `apply` first", rule="G17"
        )


def player(draft: Draft, typed: str, *, even_reeling: bool = False) -> Fighter:
    """A character of the giver's who has a hand and is fit to play cards."""
    member, state = draft.own(typed), draft.state
    require_round(state)
    draft.require_present(member, "G9")
    fighter, name = state.fighters[member.id], quoted(member.name)
    if fighter.owed is not None:
        raise Refused(
            f"{member.name}'s hand has not been entered.",
            hint=f"type the {fighter.owed} cards drawn: `deal {name} CARD…`",
            rule="G9",
        )
    require_fit(state, fighter, even_reeling=even_reeling)
    if fighter.dealt is None:
        raise Refused(
            f"{member.name} was not dealt into this round.",
            hint=f'the GM can `join {name} --late --reason "why"`',
            rule="G9",
        )
    return fighter


def require_fit(state: State, fighter: Fighter, *, even_reeling: bool = False) -> None:
    name = state.name(fighter.id)
    if fighter.fallen:
        way_up = "heal NAME N --revive" if fighter.condition == "dead" else "heal NAME N"
        raise Refused(
            f"{name} is {fighter.condition}, and the fallen do not act, defend or use powers.",
            hint=f"play goes on without them, unless the GM gives `{way_up}`",
            rule="G24",
        )
    if fighter.condition == "reeling" and not even_reeling:
        raise Refused(
            f"{name} is reeling, and must offset before anything else.",
            hint=f"`offset {quoted(name)}` pays with the cheapest cards",
            rule="G23",
        )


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
    allowed: Callable[[Card], bool],
    rule: str,
) -> list[Card]:
    """The held cards that were named. Of two alike, the holder's own goes first (G32)."""
    offered = sorted(filter(allowed, fighter.held), key=lambda card: bool(lender(card)))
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
    return take(state, fighter, typed, lambda card: fighter.held[card].place == "hand", rule)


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
