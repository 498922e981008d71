"""Drawing and shuffling (G1 to G4), and the odds of a death draw (G25)."""

from collections.abc import Sequence
from typing import Literal

from journal.audience import SEALED
from journal.errors import Refused
from journal.rules.engine.chance import Chance
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import (
    POSITION,
    Card,
    code,
    lender,
    opening_title,
    plain_value,
    read_cards,
)
from journal.rules.godwar.decide.preconditions import require_no_announcement
from journal.rules.godwar.options import option
from journal.rules.godwar.state import Deck, Draft, Fighter, State
from journal.rules.godwar.values import GM_DECK
from journal.text import counted, fold, optional_text


def top_cards(draft: Draft, who: str, count: int) -> tuple[Card, ...]:
    """The next cards of a digital deck. An empty pile is made anew from the discards (G3)."""
    deck = draft.state.deck(who)
    if draft.commitment(who) != deck.commitment or not deck.ordered:
        _order(draft, who, kept=len(deck.peek))
    if len(deck.pile) < count and deck.discards:
        left = len(deck.pile)
        draft.emit(e.DeckShuffled(who, "empty"))
        _order(draft, who, kept=left)
    return tuple(deck.pile[:count])


def typed_cards(
    draft: Draft, fighter: Fighter, typed: Sequence[str], count: int, rule: str, field: str
) -> tuple[Card, ...]:
    """G4: what was drawn from a physical deck."""
    cards, deck, name = read_cards(typed, field), fighter.deck, draft.state.name(fighter.id)
    if len(cards) != count:
        raise Refused(
            f"{name} draws {counted(count, 'card')} here, not {len(cards)}.",
            hint=f"enter exactly {count}",
            field=field,
            rule=rule,
        )
    for position, card in enumerate(cards):
        if card in cards[:position]:
            raise Refused(
                f"{opening_title(card)} is entered twice.",
                hint="a deck has each card once",
                field=field,
                rule="G4",
            )
        if card not in deck.pile and card not in deck.discards:
            raise Refused(
                f"{opening_title(card)} is in play, so {name} cannot have drawn it.",
                hint="look at the card again, or put it back where it belongs and draw another",
                field=field,
                rule="G4",
            )
    if any(card in deck.discards for card in cards):
        draft.emit(e.DeckShuffled(fighter.id, "player"))
    return tuple(cards)


def reshuffle(
    draft: Draft,
    who: str,
    why: Literal["round", "gm"],
    reason: str | None = None,
) -> None:
    draft.emit(e.DeckShuffled(who, why, reason))
    if who == GM_DECK or not draft.state.fighters[who].physical:
        _order(draft, who, kept=0, fresh=why == "gm")


def _order(draft: Draft, who: str, kept: int, fresh: bool = False) -> None:
    """Shuffle all but the top `kept` cards.

    The order depends only on which cards they are and how often the deck has been shuffled, so
    an undo cannot fish for a better hand. The GM's own shuffle is keyed by its entry instead.
    """
    deck, commitment = draft.state.deck(who), draft.commitment(who)
    label = label_of(deck, who, commitment, fresh and draft.origin)
    chance, top, rest = draft.chance(who, label), deck.pile[:kept], deck.pile[kept:]
    if commitment:
        ordered = e.DeckOrdered(who, open_order(deck.pile, kept, chance), commitment, label, kept)
    else:
        pile = (*top, *chance.shuffled(sorted(rest, key=POSITION.__getitem__)))
        ordered = e.DeckOrdered(who, pile)
    draft.emit(ordered, SEALED)


def label_of(deck: Deck, who: str, commitment: int, fresh_at: int) -> str:
    """With open dealing the count starts anew with each secret, so that a player can check it."""
    if fresh_at:
        return f"deck {who} entry {fresh_at}"
    if not commitment:
        return f"deck {who} {deck.shuffles}"
    return f"deck {who} {deck.orders if commitment == deck.commitment else 0}"


def open_order(pile: Sequence[Card], kept: int, chance: Chance) -> tuple[Card, ...]:
    """The cards are sorted as text, so that a verifier needs to know nothing of the game."""
    return (*pile[:kept], *chance.shuffled(sorted(pile[kept:])))


def shuffle(draft: Draft, command: c.Shuffle) -> None:
    who = GM_DECK if fold(command.name) == GM_DECK else draft.find(command.name, "character").id
    require_no_announcement(draft.state, "Nobody shuffles")
    reshuffle(draft, who, "gm", optional_text(command.reason))


def hand_size(fighter: Fighter) -> int:
    """G9: effort, less the cards that sustain effects, and no more than the deck can supply."""
    supply = len(fighter.deck.pile) + len(fighter.deck.discards)
    return min(wanted(fighter, len(fighter.cards_in("effect"))), supply)


def wanted(fighter: Fighter, sustaining: int) -> int:
    return max(0, fighter.sheet.hand_size - sustaining)


def survival_odds(state: State, fighter: Fighter) -> tuple[int, int]:
    """How many of the cards that the next death draw may bring are good enough, and of how many.

    Unless the character has this round's hand, one more hand is drawn first. That does not change
    the odds while the pile outlasts it, as nobody knows which cards it will take.
    """
    deck, peek = fighter.deck, fighter.deck.peek
    in_play = [card for card in fighter.held if not lender(card)]
    in_play += [code(c) for f in state.dealt_in() for c in f.held if lender(c) == fighter.id]
    pile, discards, ahead = deck.pile, deck.discards + in_play, 0
    if fighter.dealt is None:
        ahead = hand_size(fighter) if fighter.owed is None else fighter.owed
        if fighter.owed is None and option(state, "reshuffle") == "round" and discards:
            pile, discards, peek = pile + discards, [], []
    if ahead < len(peek):
        pool = [peek[ahead]]
    elif ahead < len(pile):
        pool = [card for card in pile if card not in peek]
    elif len(pile) < ahead < len(pile) + len(discards):
        pool = discards
    else:
        pool = pile + discards
    return sum(plain_value(card) > fighter.rounds_incapacitated for card in pool), len(pool)
