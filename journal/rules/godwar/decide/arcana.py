"""Giving a major a lasting meaning (G43). Playing one is in powers.py."""

from journal.errors import Refused, Unusable, give, one_of, retry
from journal.rules.godwar import commands as c
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import UNPUBLISHED, Card, is_major, opening_title, read_cards
from journal.rules.godwar.decide.arguments import ability_named
from journal.rules.godwar.decide.powers import facet_named
from journal.rules.godwar.state import Draft
from journal.rules.godwar.values import Arcanum
from journal.text import clean_text


def set_arcanum(draft: Draft, command: c.SetArcanum) -> None:
    card = _unpublished(command.card)
    if command.mental and not command.heal:
        raise Unusable(
            "This card heals nothing, so it has no track to choose.",
            hint="say how much it heals",
            field="heal",
            remedies=[retry("heal"), retry(mental=None)],
        )
    meaning = Arcanum(
        " ".join(clean_text(command.text, "meaning").split()),
        command.value,
        tuple(dict.fromkeys(ability_named(typed, "on") for typed in command.on)),
        None if command.facet is None else facet_named(command.facet, draft.kept),
        command.heal,
        command.mental,
        command.draw,
    )
    draft.require_between_rounds("A card's meaning changes", "G43")
    draft.emit(e.ArcanumSet(card, meaning))


def unset_arcanum(draft: Draft, command: c.UnsetArcanum) -> None:
    card = _unpublished(command.card)
    if card not in draft.state.arcana:
        raise Refused(
            f"{opening_title(card)} has no house meaning.",
            hint="the GM can give it one",
            field="card",
            remedies=[give("arcana.set", "text", card=card)],
            rule="G43",
        )
    draft.require_between_rounds("A card's meaning changes", "G43")
    draft.emit(e.ArcanumSet(card))


def _unpublished(typed: str) -> Card:
    cards = read_cards([typed], "card")
    if len(cards) == 1 and cards[0] in UNPUBLISHED:
        return cards[0]
    if len(cards) != 1:
        why = "A meaning is for one card."
    elif is_major(cards[0]):
        why = f"{opening_title(cards[0])} has a published power already."
    else:
        why = f"{opening_title(cards[0])} is not one of the major arcana."
    raise Refused(
        why,
        hint="choose any major but the Fool, the Magician and the High Priestess",
        field="card",
        remedies=[one_of(UNPUBLISHED)],
        rule="G43",
    )
