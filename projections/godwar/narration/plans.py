"""Sentences for decks, hands and plans."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.text import counted, listed
from projections.godwar.phrases import cards, purpose
from projections.wording.lines import Line, Names, Tone, because
from projections.wording.narration import shared

narrators = Handlers[Event]()
narrators.on(e.DeckOrdered)(shared.silent)


@narrators.on(e.DeckShuffled)
def deck_shuffled(event: e.DeckShuffled, names: Names) -> Line:
    name = names[event.who]
    text = {
        "empty": f"{name}'s draw pile runs out, and the discards make a new one",
        "round": f"{name}'s discards are shuffled back",
        "player": f"{name} drew a card that lay in the discards, so the deck counts as reshuffled",
        "gm": f"{name}'s deck is shuffled afresh, discards and all",
    }[event.why]
    tone: Tone = "notice" if event.why in ("player", "gm") else "plain"
    return Line(because(text, event.reason), tone, "G4" if event.why == "player" else "G3")


@narrators.on(e.HandOwed, e.HandDealt)
def hand_dealt(event: e.HandOwed | e.HandDealt, names: Names) -> Line:
    verb = "is to draw" if isinstance(event, e.HandOwed) else "draws"
    text = f"{names[event.who]} {verb} {counted(event.size, 'card')}."
    return Line(text, rule="G9", key=f"hand {event.who}")


narrators.on(e.DealtIn)(shared.silent)


@narrators.on(e.CheckDrawn)
def check_drawn(event: e.CheckDrawn, names: Names) -> Line:
    drawn = cards(event.cards) or "no cards"
    return Line(f"{names[event.who]} draws {drawn} for a check.", "sums", "G46")


@narrators.on(e.DefenseTold)
def defense_told(event: e.DefenseTold, names: Names) -> Line:
    return Line(
        f"{names[event.who]} defends: {event.ability.title()} is now {event.total}.", rule="G47"
    )


@narrators.on(e.CardsDealt)
def cards_dealt(event: e.CardsDealt, names: Names) -> Line:
    text = f"{names[event.who]} draws {cards(event.cards) or 'no cards'}."
    return Line(text, rule="G9", key=f"hand {event.who}")


@narrators.on(e.CardsDiscarded, e.CardsWithdrawn, e.CardsReturned, e.CardsPeeked)
def cards_moved(event: e.CardsEvent, names: Names) -> Line:
    ways: dict[type[Event], tuple[str, str | None]] = {
        e.CardsDiscarded: ("discards {}", None),
        e.CardsWithdrawn: ("withdraws {}", "G10"),
        e.CardsReturned: ("gets {} back", "G18"),
        e.CardsPeeked: ("sees what comes next: {}", "G38"),
    }
    does, rule = ways[type(event)]
    return Line(f"{names[event.who]} {does.format(cards(event.cards))}.", rule=rule)


@narrators.on(e.PeekGranted)
def peek_granted(event: e.PeekGranted, names: Names) -> Line:
    seers = listed([names[who] for who in event.to]) or "Nobody"
    top = counted(event.count, "card")
    return Line(f"{seers} may look at the top {top} of their own draw pile.", rule="G38")


@narrators.on(e.ActionDeclared)
def action_declared(event: e.ActionDeclared, names: Names) -> Line:
    aim = event.aim
    text = f"{names[aim.actor]} plans {purpose(aim, names)}:"
    if aim.ability is None:
        text = f"Planned for {names[aim.actor]}: {purpose(aim, names)}."
    return Line(text, rule="G10" if aim.ability else "G33")


@narrators.on(e.CardsAssigned)
def cards_assigned(event: e.CardsAssigned, names: Names) -> Line:
    if event.to == "action":
        return Line(f"{cards(event.cards)}.", rule="G11", joins=True)
    name, ability = names[event.who], event.ability.title()
    if event.to == "assist":
        text = f"{name} assists {names[event.lead or '']}'s {ability} with {cards(event.cards)}."
        return Line(text, rule="G31")
    return Line(f"{name} puts {cards(event.cards)} on {ability} defense.", rule="G12")


@narrators.on(e.CardsReassigned)
def cards_reassigned(event: e.CardsReassigned, names: Names) -> Line:
    pulled = f", taking {cards(event.pulled)} off other plans" if event.pulled else ""
    defense = f"{event.ability.title()} is now {event.total}"
    return Line(
        f"{names[event.who]} defends with {cards(event.cards)}{pulled}: {defense}.", rule="G12"
    )


@narrators.on(e.AssistReduced)
def assist_reduced(event: e.AssistReduced, names: Names) -> Line:
    helped = f"{names[event.lead]}'s {event.ability.title()}"
    return Line(
        f"{names[event.who]} no longer assists {helped} with {cards(event.cards)}.", rule="G31"
    )


@narrators.on(e.SpecialtyInvoked)
def specialty_invoked(event: e.SpecialtyInvoked, names: Names) -> Line:
    text = f"{names[event.who]} invokes {event.name}, raising the cap on {event.ability.title()}."
    return Line(text, rule="G11")


@narrators.on(e.ActionCancelled)
def action_cancelled(event: e.ActionCancelled, names: Names) -> Line:
    why = {
        "empty": "it has no cards left",
        "fallen": "its actor has fallen",
        "target": "its target is gone",
        "task": "its task is closed",
        "withdrawn": "it was withdrawn",
        "conceded": "its actor or target concedes",
    }[event.why]
    what = f"{event.ability.title()} action" if event.ability else "action"
    return Line(f"The {what} of {names[event.who]} is dropped: {why}.", rule="G18")


@narrators.on(e.ActionReduced)
def action_reduced(event: e.ActionReduced, names: Names) -> Line:
    left = f"only {event.count} {'is' if event.count == 1 else 'are'} left"
    return Line(f"Of {names[event.who]}, {left} to join in a waiting action.", rule="G33")
