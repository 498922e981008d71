"""What must hold before a move: an open round, no announcement, a character fit to play."""

from journal.errors import Refused, give
from journal.rules.godwar.state import Draft, Fighter, State
from journal.text import counted


def require_round(state: State) -> None:
    if not state.in_round:
        raise Refused(
            "No round is open.",
            hint="the GM opens one by dealing",
            remedies=[give("deal")],
            rule="G9",
        )


def require_no_announcement(state: State, what: str) -> None:
    if state.announced:
        raise Refused(
            f"{what} while an action is announced.",
            hint="apply that action first",
            remedies=[give("apply")],
            rule="G17",
        )


def can_play(fighter: Fighter) -> bool:
    """Whether a character has a hand, and is standing or reeling. `player` says why not."""
    return fighter.dealt is not None and not fighter.fallen


def player(draft: Draft, typed: str, *, even_reeling: bool = False) -> Fighter:
    """A character of the actor's who has a hand and is fit to play cards."""
    member, state = draft.own(typed), draft.state
    require_round(state)
    draft.require_present(member, "G9")
    fighter = state.fighters[member.id]
    require_recorded(state, fighter)
    if fighter.owed is not None:
        raise Refused(
            f"{member.name}'s hand has not been entered.",
            hint=f"enter the {counted(fighter.owed, 'card')} drawn",
            remedies=[give("deal.hand", "cards", name=member.name)],
            rule="G9",
        )
    require_fit(state, fighter, even_reeling=even_reeling)
    if fighter.dealt is None:
        raise Refused(
            f"{member.name} was not dealt into this round.",
            hint="the GM can let them join late",
            field="name",
            remedies=[draft.how_to_join(member.name)],
            rule="G9",
        )
    return fighter


def require_recorded(state: State, fighter: Fighter) -> None:
    if fighter.unrecorded:
        name = state.name(fighter.id)
        raise Refused(
            f"{name}'s cards are not recorded.",
            hint="tell the journal only their totals",
            field="name",
            remedies=[
                give("check", "ability", "total", name=name),
                give("defend.total", "ability", "total", name=name),
            ],
            rule="G47",
        )


def require_fit(state: State, fighter: Fighter, *, even_reeling: bool = False) -> None:
    name = state.name(fighter.id)
    if fighter.fallen:
        dead = fighter.condition == "dead"
        revival = give("heal", "amount", "reason", name=name, revive=True)
        raise Refused(
            f"{name} is {fighter.condition}, and the fallen do not act, defend or use powers.",
            hint=f"play goes on without them, unless the GM {'revives' if dead else 'heals'} them",
            field="name",
            remedies=[revival if dead else give("heal", "amount", name=name)],
            rule="G24",
        )
    if fighter.condition == "reeling" and not even_reeling:
        raise Refused(
            f"{name} is reeling, and must offset before anything else.",
            hint="offset now",
            remedies=[
                give("offset.total", "total", name=name)
                if fighter.unrecorded
                else give("offset", name=name)
            ],
            rule="G23",
        )
