"""GodWar's events as sentences, with their arithmetic."""

from journal import Event
from journal.rules.events import OptionSet
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, opening_title, plain_value, title
from journal.rules.system import Handlers
from journal.text import counted, listed
from projections import narration as shared
from projections.godwar.phrases import cards, house_meaning, power_of, purpose, sums, target_of
from projections.lines import Line, Names, Tone, because, duration, ended

narrators = Handlers[Event](shared.narrators)
narrators.on(e.DeckOrdered)(shared.silent)


@narrators.on(OptionSet)
def option_set(event: OptionSet, names: Names) -> list[Line]:
    scope = Line("It is for characters added from now on. The others switch on their sheets.")
    return [shared.option_set(event, names), *([scope] if event.option == "decks" else [])]


@narrators.on(e.RoleSet)
def role_set(event: e.RoleSet, names: Names) -> Line:
    role, deck = "non-player" if event.npc else "player", "real" if event.physical else "digital"
    return Line(f"{names[event.who]} is a {role} character with a {deck} deck.", joins=True)


@narrators.on(e.SheetSet)
def sheet_set(event: e.SheetSet, names: Names) -> Line:
    sheet = event.sheet
    traits = [f"{name.title()} {rating}" for name, rating in sheet.abilities.items()]
    traits += [f"{s.name} ({s.ability.title()} +{s.bonus})" for s in sheet.specialties]
    traits += [f"Destiny {sheet.destiny}", f"effort {sheet.hand_size}"]
    traits += [f"armor {sheet.armor}"] if sheet.armor else []
    tracks = f"Health {event.health}/{event.max_health}, stability {event.stability}/{event.max_stability}"
    text = f"{names[event.who]}: {', '.join(traits)}. {tracks}."
    return Line(text, rule="G7", key=shared.sheet_key(event.who))


@narrators.on(e.WeaponSet)
def weapon_set(event: e.WeaponSet, names: Names) -> Line:
    weapon = event.weapon
    text = f"{names[event.who]} has {weapon.name}: +{weapon.bonus} damage"
    text += " to stability" if weapon.mental else ""
    return Line(
        f"{text}, the default for {weapon.default.title()}." if weapon.default else f"{text}."
    )


@narrators.on(e.TeamSet)
def team_set(event: e.TeamSet, names: Names) -> Line:
    members = listed([names[who] for who in event.members])
    return Line(f"{members} are the team {event.name}, with Teamwork {event.teamwork}.", rule="G32")


@narrators.on(e.MinionsSet)
def minions_set(event: e.MinionsSet, names: Names) -> Line:
    s = event.sheet
    return Line(
        f"{names[event.who]}: Destiny {s.destiny}; each has {counted(s.actions, 'action')}, result "
        f"{s.result}, defense {s.defense}, damage {s.damage}, armor {s.armor}, health {s.health}.",
        rule="G33",
        key=shared.sheet_key(event.who),
    )


@narrators.on(e.MinionsCounted)
def minions_counted(event: e.MinionsCounted, names: Names) -> Line:
    felled = f"{event.felled} out; " if event.felled else ""
    text = f"{names[event.who]}: {felled}{event.up or 'none'} of {event.of} up."
    return Line(text, "bad" if event.felled else "plain", "G34")


@narrators.on(e.TaskSet)
def task_set(event: e.TaskSet, names: Names) -> Line:
    numbers = f"target {event.vs}, goal {event.goal}, {duration(event.round_minutes)} a round"
    state = "" if event.state == "open" else f" It stands {event.state}."
    return Line(f"{names[event.who]}: {numbers}.{state}", rule="G27")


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


@narrators.on(e.ContestStarted)
def contest_started(event: e.ContestStarted, names: Names) -> Line:
    return Line(f"{names[event.who]} and {names[event.rival]} meet in a contest.", rule="G40")


@narrators.on(e.PlansRevealed)
def plans_revealed(event: e.PlansRevealed, names: Names) -> list[Line]:
    lines = [Line("Plans turn face up.", "heading", "G13")]
    for plan in event.plans:
        text = f"  {names[plan.aim.actor]}: {purpose(plan.aim, names)}"
        text += f", {cards(plan.cards)}" if plan.cards else ""
        text += "".join(f"; {names[w]} helps, {cards(held)}" for w, held in plan.helpers.items())
        lines.append(Line(text + "".join(f"; activates {power_of(p)}" for p in plan.powers)))
    return lines + [
        Line(
            f"  {names[guard.who]}: {guard.ability.title()} defense {guard.total}, {cards(guard.cards)}"
        )
        for guard in event.defenses
    ]


@narrators.on(e.TargetSet)
def target_set(event: e.TargetSet, names: Names) -> Line:
    drawn = " + ".join(str(plain_value(card)) for card in event.cards)
    how = f"draws {cards(event.cards)} for a target of {drawn} =" if drawn else "sets the target at"
    return Line(f"The GM {how} {event.vs}.", rule="G15")


@narrators.on(e.ActionResolved, e.ActionRevised)
def action_resolved(event: e.ActionResolved, names: Names) -> Line:
    aim = event.aim
    lead = f"Announced: {names[aim.actor]}, {purpose(aim, names)}."
    lead = "It now stands at" if isinstance(event, e.ActionRevised) else lead
    return Line(f"{lead} {sums(aim, event.verdict)}.", rule="G17", key=f"verdict {aim.number}")


@narrators.on(e.ActionBoosted)
def action_boosted(event: e.ActionBoosted, names: Names) -> Line:
    return Line(f"{names[event.who]} boosts with {cards(event.cards)}.", rule="G17")


@narrators.on(e.ActionApplied)
def action_applied(event: e.ActionApplied, names: Names) -> Line:
    aim, won = event.aim, event.verdict.success
    hits, misses, wins, fails = "hits", "misses", "succeeds", "fails"
    if event.verdict.count > 1:
        hits, misses, wins, fails = "hit", "miss", "succeed", "fail"
    actor = f"One of {names[aim.actor]}" if event.verdict.count == 1 else names[aim.actor]
    if aim.harms:
        outcome = f"{hits if won else misses} {target_of(aim, names)}"
    else:
        outcome = f"{wins if won else fails}" + (
            f" at {purpose(aim, names)}" if aim.ability else ""
        )
    percent = "" if event.percent is None else f" The GM makes it {event.percent}%."
    text = f"{actor} {outcome}: {sums(aim, event.verdict)}.{percent}"
    return Line(text, "good" if won else "plain", "G16", key=f"verdict {aim.number}")


@narrators.on(e.DamageReckoned)
def damage_reckoned(event: e.DamageReckoned, names: Names) -> Line:
    terms = [*(f"{number} {name}" for name, number in event.base), f"{event.margin} margin"]
    text = " + ".join(terms) + (" (armor ignored)" if event.pierced else f" - {event.armor} armor")
    text += f" - {event.soak} soaked" if event.soak else ""
    return Line(f"Damage {text} = {event.amount}.", "sums", "G20")


@narrators.on(e.DamageApplied, e.Healed)
def damage_applied(event: e.DamageApplied | e.Healed, names: Names) -> Line:
    name = names[event.who] + (f"/{event.member}" if event.member else "")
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
    gain = f"+{event.total} {event.track} {lasting}"
    return Line(f"{names[event.who]} offsets with {cards(event.cards)}: {gain}.", rule="G21")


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


@narrators.on(e.TaskAdvanced)
def task_advanced(event: e.TaskAdvanced, names: Names) -> Line:
    before, sign = event.total - event.margin, "-" if event.margin < 0 else "+"
    text = (
        f"{names[event.who]}: {before} {sign} {abs(event.margin)} = {event.total} of {event.goal}."
    )
    if event.state == "open":
        return Line(text, rule="G27")
    done = event.state == "complete"
    return Line(
        f"{text} It {'is complete' if done else 'has failed'}.", "good" if done else "bad", "G27"
    )


@narrators.on(e.TaskHastened)
def task_hastened(event: e.TaskHastened, names: Names) -> Line:
    best = f"; this round's best is {event.best}%" if event.best > event.percent else ""
    return Line(f"That saves {event.percent}% of the time on {names[event.who]}{best}.", rule="G29")


@narrators.on(e.TaskTimed)
def task_timed(event: e.TaskTimed, names: Names) -> Line:
    saved = f" ({event.percent}% saved)" if event.percent else ""
    spent = f"{duration(event.minutes)}{saved}, {duration(event.total)} in all"
    return Line(f"Time on {names[event.who]}: {spent}.", rule="G28")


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
