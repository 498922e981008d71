"""Sentences for powers, effects and loans."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, opening_title, title
from journal.text import counted
from projections.godwar.phrases import cards, house_meaning, power_of
from projections.wording.lines import Line, Names, ended

narrators = Handlers[Event]()


@narrators.on(e.PowerUsed)
def power_used(event: e.PowerUsed, names: Names) -> Line:
    power = event.power
    rule = {"magician": "G37", "priestess": "G38"}.get(code(power.card), "G39")
    if power.house or power.facet:
        rule = "G43" if power.house else "G35"
    if event.action:
        text = f"activates {power_of(power)}; it is now worth {power.value}"
    else:
        text = f"plays {power_of(power)}"
    return Line(f"{names[event.who]} {text}.", "good", rule)


@narrators.on(e.ArcanumSet)
def arcanum_set(event: e.ArcanumSet, names: Names) -> Line:
    if event.meaning is None:
        return Line(f"{opening_title(event.card)} has no house meaning any more.", rule="G43")
    return Line(f"House meaning of {title(event.card)}: {house_meaning(event.meaning)}", rule="G43")


@narrators.on(e.EffectSustained, e.CardsSustained)
def sustained(event: e.EffectSustained | e.CardsSustained, names: Names) -> Line:
    kept = cards(event.cards) if isinstance(event, e.CardsEvent) else counted(event.count, "card")
    return Line(
        f"{names[event.who]} sustains {event.effect} with {kept}.", rule="G30", key="effect"
    )


@narrators.on(e.EffectEnded)
def effect_ended(event: e.EffectEnded, names: Names) -> Line:
    does = "can no longer sustain" if event.fell else "releases"
    return Line(ended(f"{names[event.who]} {does} {event.effect}"), rule="G30")


@narrators.on(e.LoanMade, e.CardsLent)
def lent(event: e.LoanMade | e.CardsLent, names: Names) -> Line:
    loan = cards(event.cards) if isinstance(event, e.CardsEvent) else counted(event.count, "card")
    return Line(f"{names[event.who]} lends {names[event.to]} {loan}.", rule="G32", key="loan")


@narrators.on(e.LoanCounted)
def loan_counted(event: e.LoanCounted, names: Names) -> Line:
    return Line(f"That uses {event.count} of the Teamwork of {event.team}.", "sums", "G32")
