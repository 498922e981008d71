"""How many cards an ability takes (G11), and the Fool's exception (G36)."""

from collections.abc import Sequence

from journal.errors import Refused, give, retry
from journal.rules.godwar import events as e
from journal.rules.godwar.arithmetic import cap, has_fool, on_ability
from journal.rules.godwar.audiences import plan_audience, sheet_audience
from journal.rules.godwar.cards import Card
from journal.rules.godwar.decide.arguments import on_the_sheet
from journal.rules.godwar.state import Draft, Fighter
from journal.rules.godwar.values import Specialty
from journal.text import counted, fold, pick


def room(fighter: Fighter, ability: str, bonus: int = 0) -> int | None:
    """How many more cards fit on an ability, with a specialty's bonus. None: the Fool lies there."""
    there = on_ability(fighter, ability)
    return None if has_fool(there) else max(0, cap(fighter, ability) + bonus - len(there))


def fits(fighter: Fighter, ability: str, cards: Sequence[Card], bonus: int = 0) -> bool:
    """Cards that lie on the ability already take no more room, and the Fool lifts the cap."""
    return _fits(on_ability(fighter, ability), room(fighter, ability, bonus), cards)


def each_that_fits(fighter: Fighter, ability: str, cards: Sequence[Card]) -> list[Card]:
    there, left = on_ability(fighter, ability), room(fighter, ability)
    return [card for card in cards if _fits(there, left, [card])]


def _fits(there: list[Card], left: int | None, cards: Sequence[Card]) -> bool:
    added = [card for card in cards if card not in there]
    return left is None or len(added) <= left or has_fool(added)


def unused_specialties(fighter: Fighter, ability: str) -> list[Specialty]:
    return [
        found
        for found in fighter.sheet.specialties
        if found.ability == ability and (ability, fold(found.name)) not in fighter.invoked
    ]


def make_room(
    draft: Draft,
    fighter: Fighter,
    ability: str,
    cards: Sequence[Card],
    specialty: str | None,
    *,
    force: bool = False,
    reason: str | None = None,
) -> None:
    """Invoke the specialty, if any, and refuse cards that the ability has no room for."""
    if specialty is not None:
        _invoke(draft, fighter, ability, specialty)
    if force:
        to = plan_audience(draft.state, fighter.id)
        draft.overrule(fighter.id, "G11", "plays past a cap", reason, to)
        return
    if fits(fighter, ability, cards):
        return
    there, most = on_ability(fighter, ability), cap(fighter, ability)
    added = [card for card in cards if card not in there]
    name, over = draft.state.name(fighter.id), len(there) + len(added) - most
    if not draft.actor.sees(sheet_audience(draft.state, fighter.id)):
        raise Refused(
            f"{name} has no room on {ability.title()}.",
            hint="use fewer cards",
            field="cards",
            rule="G11",
        )
    unused = [found.name for found in unused_specialties(fighter, ability)]
    ways = [f"leave {over} out" if over < len(added) else "put them on another ability"]
    ways += ["invoke a specialty"] if unused else []
    raise Refused(
        f"{name} can put at most {counted(most, 'card')} on {ability.title()} this round; "
        f"{counted(len(there), 'is', 'are')} there and this adds {len(added)}.",
        hint=", or ".join(ways),
        field="cards",
        remedies=[retry(specialty=found) for found in unused],
        rule="G11",
    )


def _invoke(draft: Draft, fighter: Fighter, ability: str, typed: str) -> None:
    known = [(s.name, s.name) for s in fighter.sheet.specialties if s.ability == ability]
    with on_the_sheet(draft, fighter, "specialty", typed):
        name = pick(
            typed,
            known,
            f"{ability.title()} specialty",
            if_none="the GM can add one",
            to_add=give("character.set", "specialties", name=draft.state.name(fighter.id)),
            field="specialty",
            rule="G11",
        )
    if (ability, fold(name)) not in fighter.invoked:
        invoked = e.SpecialtyInvoked(fighter.id, ability, name)
        draft.emit(invoked, plan_audience(draft.state, fighter.id))


def over_without_fool(fighter: Fighter, leaving: Sequence[Card], to: str = "") -> dict[str, int]:
    """G36: by ability, how far over its cap it would be once the Fool has left with these cards."""
    found = {}
    for ability in {fighter.held[card].on for card in leaving if has_fool([card])} - {to, ""}:
        left = [card for card in on_ability(fighter, ability) if card not in leaving]
        if (over := len(left) - cap(fighter, ability)) > 0 and not has_fool(left):
            found[ability] = over
    return found


def keep_fool(draft: Draft, fighter: Fighter, leaving: Sequence[Card], to: str = "") -> None:
    """G36: the Fool may not leave an ability that would then be over its cap."""
    state = draft.state
    for ability, over in over_without_fool(fighter, leaving, to).items():
        more = f"{over} more" if draft.actor.sees(sheet_audience(state, fighter.id)) else "more"
        raise Refused(
            f"Without the Fool, {state.name(fighter.id)}'s {ability.title()} would be over its cap.",
            hint=f"move {more} of its cards along with the Fool",
            field="cards",
            rule="G36",
        )
