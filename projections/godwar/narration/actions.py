"""Sentences for announcing and applying actions, with their arithmetic."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import plain_value
from projections.godwar.phrases import cards, power_of, purpose, sums, target_of
from projections.wording.lines import Line, Names

narrators = Handlers[Event]()


@narrators.on(e.ContestStarted)
def contest_started(event: e.ContestStarted, names: Names) -> Line:
    return Line(f"{names[event.who]} and {names[event.rival]} meet in a contest.", rule="G40")


@narrators.on(e.PlansRevealed)
def plans_revealed(event: e.PlansRevealed, names: Names) -> list[Line]:
    lines = [Line("Plans turn face up.", "heading", "G13")]
    for plan in event.plans:
        text = f"{names[plan.aim.actor]}: {purpose(plan.aim, names)}"
        text += f", {cards(plan.cards)}" if plan.cards else ""
        text += "".join(f"; {names[w]} helps, {cards(held)}" for w, held in plan.helpers.items())
        lines.append(
            Line(text + "".join(f"; activates {power_of(p)}" for p in plan.powers), item=True)
        )
    return lines + [
        Line(
            f"{names[guard.who]}: {guard.ability.title()} defense {guard.total}"
            + f", {cards(guard.cards)}" * bool(guard.cards),
            item=True,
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


@narrators.on(e.Checked)
def checked(event: e.Checked, names: Names) -> Line:
    text = f"{names[event.aim.actor]} makes a check: {purpose(event.aim, names)}."
    return Line(
        text,
        "sums",
        "G46",
        key=None if event.aim.harms and event.aim.label else f"verdict {event.aim.number}",
    )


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
