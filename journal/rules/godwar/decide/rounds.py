"""Opening and ending a round (G9, G19), and the countdown that follows it (G25)."""

from journal.errors import Forbidden, Refused, give
from journal.rules.godwar import arithmetic
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import Card, plain_value
from journal.rules.godwar.decide import conditions, decks, tasks
from journal.rules.godwar.decide.preconditions import (
    require_no_announcement,
    require_recorded,
    require_round,
)
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Draft, Fighter, State
from journal.rules.godwar.values import GM_DECK
from journal.rules.shared import commands as shared_commands
from journal.rules.shared.decide import play, tags
from journal.rules.shared.events import RoundEnded
from journal.text import counted, listed


def living_cast(state: State) -> list[str]:
    """The characters and groups of the scene who are not dead or out."""
    cast = (member.id for member in state.cast.in_play if member.present and member.kind != "task")
    return [who for who in cast if not conditions.is_out(state, who)]


def deal(draft: Draft, command: c.Deal) -> None:
    state = draft.state
    if state.in_round:
        raise Refused(
            f"Round {state.round} is still open.",
            hint="play it on, or end it",
            remedies=[give("next"), give("end-round")],
            rule="G9",
        )
    cast = living_cast(state)
    chosen = {_dealable(draft, typed, "only").id for typed in command.only}
    if not cast:
        raise Refused(
            "There is nobody alive in this scene to deal to.",
            hint="add a character, or bring one into the scene",
            remedies=[give("character.add", "name"), give("join", "name")],
            rule="G9",
        )
    draft.open_round()
    _gather_discards(draft, GM_DECK)
    for who in cast:
        if who in state.fighters and (who in chosen or not chosen):
            _deal_in(draft, state.fighters[who])


def _dealable(draft: Draft, typed: str, field: str = "name") -> Fighter:
    member = draft.own(typed, field=field)
    draft.require_present(member, "G9", field=field)
    fighter = draft.state.fighters[member.id]
    if fighter.condition == "dead":
        raise Refused(
            f"{member.name} is dead.", hint="only the living draw", field=field, rule="G9"
        )
    return fighter


def _gather_discards(draft: Draft, who: str) -> None:
    if option(draft.state, "reshuffle") == "round" and draft.state.deck(who).discards:
        decks.reshuffle(draft, who, "round")


def _deal_in(draft: Draft, fighter: Fighter) -> None:
    _gather_discards(draft, fighter.id)
    if fighter.unrecorded:
        draft.emit(e.DealtIn(fighter.id))
        conditions.assess(draft, fighter, afresh=fighter.condition != "incapacitated")
        return
    size = decks.hand_size(fighter)
    if fighter.physical and size:
        draft.emit(e.HandOwed(fighter.id, size))
    else:
        deal_hand(draft, fighter, size)


def deal_hand(draft: Draft, fighter: Fighter, size: int) -> None:
    _give_hand(draft, fighter, decks.top_cards(draft, fighter.id, size) if size else ())


def _give_hand(draft: Draft, fighter: Fighter, cards: tuple[Card, ...]) -> None:
    draft.emit(e.HandDealt(fighter.id, len(cards)))
    draft.emit(e.CardsDealt(fighter.id, cards, fighter.physical), (fighter.id,))
    conditions.assess(draft, fighter, afresh=fighter.condition != "dead")


def enter_hand(draft: Draft, command: c.EnterHand) -> None:
    fighter = _dealable(draft, command.name)
    name = draft.state.name(fighter.id)
    require_recorded(draft.state, fighter)
    if not fighter.physical:
        raise Refused(
            f"{name}'s deck is digital, so the journal deals it.",
            hint="let the journal deal, or switch them to a real deck",
            field="name",
            remedies=[give("deal"), give("character.set", name=name, physical=True)],
            rule="G4",
        )
    if not draft.state.in_round:
        if not draft.actor.gm:
            raise Forbidden(
                "No round is open, and only the GM opens one.", hint="wait for the deal"
            )
        deal(draft, c.Deal())
        if fighter.owed is None and not command.cards:
            return  # an empty hand counts as entered
    if fighter.owed is None and fighter.dealt is not None:
        raise Refused(
            f"{name} already has a hand for this round.",
            hint="undo or amend a wrong hand; for a new one, end the round first",
            rule="G9",
            field="name",
            remedies=[give("undo"), give("amend", "entry", "command"), give("end-round")],
        )
    if fighter.owed is None:
        raise Refused(
            f"{name} was not dealt into this round.",
            hint="the GM can let them join late",
            rule="G9",
            field="name",
            remedies=[draft.how_to_join(name)],
        )
    cards = decks.typed_cards(draft, fighter, command.cards, fighter.owed, "G9", "cards")
    _give_hand(draft, fighter, cards)


def join(draft: Draft, command: shared_commands.Join) -> None:
    """One who joins in mid-round draws a hand at once."""
    state, who = draft.state, play.join(draft, command).id
    latecomer = state.in_round and who in state.fighters and who not in state.active
    if latecomer and not conditions.is_out(state, who):
        _deal_in(draft, state.fighters[who])


def unentered(state: State) -> list[Fighter]:
    return [f for f in state.dealt_in() if f.owed is not None and f.condition != "dead"]


def reeling(state: State) -> list[Fighter]:
    return [fighter for fighter in state.dealt_in() if fighter.condition == "reeling"]


def require_settled(state: State, what: str) -> None:
    """Neither an announcement nor the round's end may come while something is owed."""
    require_round(state)
    require_no_announcement(state, what)
    if waiting := unentered(state):
        names = [state.name(fighter.id) for fighter in waiting]
        raise Refused(
            f"{what} until the physical hand of {listed(names)} is entered.",
            hint=f"enter the {counted(waiting[0].owed or 0, 'card')} that {names[0]} drew",
            remedies=[give("deal.hand", "cards", name=names[0])],
            rule="G9",
        )
    if names := [state.name(fighter.id) for fighter in reeling(state)]:
        is_told = reeling(state)[0].unrecorded
        raise Refused(
            f"{what} while {listed(names)} {'is' if len(names) == 1 else 'are'} reeling.",
            hint="tell their offset, or that they fall"
            if is_told
            else "offset first, with the cheapest cards or with others",
            remedies=[
                give("offset.total", "total", name=names[0]),
                give("fall", "condition", name=names[0]),
            ]
            if is_told
            else [give("offset", name=names[0])],
            rule="G23",
        )


def facing_death(state: State) -> list[Fighter]:
    return [fighter for fighter in state.dealt_in() if fighter.condition == "incapacitated"]


def owing_death_draws(state: State) -> list[Fighter]:
    """Those whose death draw comes from a real deck, and so has to be typed."""
    return [fighter for fighter in facing_death(state) if fighter.physical]


def end_round(draft: Draft, command: c.EndRound) -> None:
    state = draft.state
    require_settled(state, "The round cannot end")
    if waiting := arithmetic.queue(state):
        raise Refused(
            f"The round cannot end with {counted(len(waiting), 'action')} still to resolve.",
            hint="announce the next one",
            remedies=[give("resolve")],
            rule="G19",
        )
    drawing = facing_death(state)
    typed = _death_cards(draft, command)
    odds = {fighter.id: decks.survival_odds(state, fighter) for fighter in drawing}
    draft.emit(RoundEnded(state.round))
    for fighter in drawing:
        if fighter.physical:
            (card,) = decks.typed_cards(draft, fighter, [typed[fighter.id]], 1, "G25", "draws")
        else:
            (card,) = decks.top_cards(draft, fighter.id, 1)
        draft.emit(e.OddsReckoned(fighter.id, *odds[fighter.id]), (fighter.id,))
        draft.emit(drawn := death_draw(fighter, card))
        if not drawn.survived:
            conditions.change(draft, fighter, "dead", "draw")
    for timed in tasks.time_spent(state):
        draft.emit(timed)
    tags.count_down(draft)


def death_draw(fighter: Fighter, card: Card) -> e.DeathDrawn:
    """G25: a card below the count of rounds spent incapacitated is fatal."""
    rounds = fighter.rounds_incapacitated + 1
    return e.DeathDrawn(fighter.id, card, rounds, survived=plain_value(card) >= rounds)


def _death_cards(draft: Draft, command: c.EndRound) -> dict[str, str]:
    owed = [fighter.id for fighter in owing_death_draws(draft.state)]
    typed: dict[str, str] = {}
    for name, card in command.draws:
        member = draft.find(name, "character", field="draws")
        if member.id not in owed or member.id in typed:
            raise Refused(
                f"{member.name} has no {'second' if member.id in typed else 'physical'} death "
                "draw to enter.",
                hint="enter one card for each incapacitated character who uses a real deck",
                field="draws",
                rule="G25",
            )
        typed[member.id] = card
    if missing := [draft.state.name(who) for who in owed if who not in typed]:
        drawer = "each of them" if missing[1:] else missing[0]
        raise Refused(
            f"{listed(missing)} must draw against death, from a real deck.",
            hint=f"end the round with the card that {drawer} drew",
            field="draws",
            remedies=[give("end-round", "draws")],
            rule="G25",
        )
    return typed
