"""Sentences for damage, healing, falls and flight."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import plain_value
from journal.text import listed
from projections.godwar.phrases import cards, one_of
from projections.wording.lines import Line, Names, because, duration, ended

narrators = Handlers[Event]()


@narrators.on(e.DamageReckoned)
def damage_reckoned(event: e.DamageReckoned, names: Names) -> Line:
    terms = [*(f"{number} {name}" for name, number in event.base), f"{event.margin} margin"]
    text = " + ".join(terms) + (" (armor ignored)" if event.pierced else f" - {event.armor} armor")
    text += f" - {event.soak} soaked" if event.soak else ""
    return Line(f"Damage {text} = {event.amount}.", "sums", "G20")


@narrators.on(e.DamageApplied, e.Healed)
def damage_applied(event: e.DamageApplied | e.Healed, names: Names) -> Line:
    name = one_of(names[event.who], event.member)
    if isinstance(event, e.Healed):
        healed = because(f"{event.amount} {event.track} healed for {name}", event.reason)
        return Line(healed, "good", "G41" if event.by else None)
    kind = "mental damage" if event.track == "stability" else "damage"
    return Line(because(f"{event.amount} {kind} to {name}", event.reason), "bad")


@narrators.on(e.TrackChanged)
def track_changed(event: e.TrackChanged, names: Names) -> Line:
    return Line(f"{names[event.who]}'s {event.track} {event.before} -> {event.after}.", joins=True)


@narrators.on(e.MinionsChanged)
def minions_changed(event: e.MinionsChanged, names: Names) -> Line:
    before, after = (" ".join(map(str, side)) for side in (event.before, event.after))
    if len(event.after) > 20:
        before, after = f"{sum(event.before)} in all", str(sum(event.after))
    return Line(f"Health of {names[event.who]}: {before} -> {after}.", "sums", "G34")


@narrators.on(e.CardsOffset)
def cards_offset(event: e.CardsOffset, names: Names) -> Line:
    lasting = "for good" if event.heals else "until the round ends"
    paid = f" with {cards(event.cards)}" if event.cards else ""
    gain = f"+{event.total} {event.track} {lasting}"
    return Line(f"{names[event.who]} offsets{paid}: {gain}.", rule="G21")


@narrators.on(e.ConditionChanged)
def condition_changed(event: e.ConditionChanged, names: Names) -> Line:
    name = names[event.who]
    if event.condition == "dead":
        how, rule = {
            "wounds": ("is killed outright", "G26"),
            "draw": ("dies", "G25"),
            "dispatch": ("is dispatched", "G24"),
        }[event.cause]
        return Line(because(f"{name} {how}", event.reason), "bad", rule)
    meaning = {
        "standing": "standing" if event.was == "reeling" else "standing again",
        "reeling": "reeling, and must offset",
        "downed": "downed until the next deal",
        "incapacitated": "incapacitated: even the whole hand cannot offset the wounds",
    }[event.condition]
    return Line(f"{name} is {meaning}.", "good" if event.condition == "standing" else "bad", "G22")


@narrators.on(e.DefenseLapsed)
def defense_lapsed(event: e.DefenseLapsed, names: Names) -> Line:
    return Line(f"{names[event.who]}'s defense no longer counts.", rule="G24")


@narrators.on(e.OddsReckoned)
def odds_reckoned(event: e.OddsReckoned, names: Names) -> Line:
    text = f"{event.good} of the {event.of} cards that {names[event.who]} may draw are safe."
    return Line(text, "sums", "G25")


@narrators.on(e.DeathDrawn)
def death_drawn(event: e.DeathDrawn, names: Names) -> Line:
    drawn = f"{cards([event.card])}, worth {plain_value(event.card)}, needing {event.rounds}"
    fate = "survives" if event.survived else "not enough"
    text = f"{names[event.who]} draws against death: {drawn}: {fate}."
    return Line(text, "good" if event.survived else "bad", "G25")


@narrators.on(e.Conceded)
def conceded(event: e.Conceded, names: Names) -> Line:
    return Line(
        because(f"{names[event.who]} conceded and left the scene", event.terms), "notice", "G42"
    )


@narrators.on(e.Rested)
def rested(event: e.Rested, names: Names) -> Line:
    length = f" of {duration(event.minutes)}" if event.minutes else ""
    resting = listed([names[who] for who in event.resting], most=8) or "nobody"
    return Line(ended(f"A rest{length} fully heals {resting}"), "good")
