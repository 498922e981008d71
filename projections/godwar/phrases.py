"""The phrases for an action and its arithmetic, wherever one is shown."""

from collections.abc import Iterable

from journal.rules.godwar.cards import codes, title
from journal.rules.godwar.values import Aim, Power, Verdict
from projections.card_marks import written
from projections.lines import Names


def cards(held: Iterable[str]) -> str:
    return written(codes(held))


def target_of(aim: Aim, names: Names) -> str:
    name = names[aim.target or ""]
    return f"{name}/{aim.member}" if aim.member else name


def purpose(aim: Aim, names: Names) -> str:
    """`Melee at Malvo with sword`, `Knowledge on Ritual`, `attack by 5 at Gunther`."""
    what = (
        aim.ability.title()
        if aim.ability
        else f"{'attack' if aim.target else 'try'} by {aim.count}"
    )
    what += f" ({aim.label})" if aim.label else ""
    if aim.target:
        what += f" at {target_of(aim, names)}" + (f" with {aim.weapon}" if aim.weapon else "")
    elif aim.task:
        what += f" {'to hasten' if aim.hasten else 'on'} {names[aim.task]}"
    return what + (f" against {aim.vs}" if aim.vs is not None else "")


def opposition(aim: Aim, verdict: Verdict) -> str:
    resisted = f"{aim.resist.title() if aim.resist else 'defense'} "
    return f"{resisted if verdict.basis == 'defense' else ''}{verdict.target}"


def sums(aim: Aim, verdict: Verdict) -> str:
    """`10 + 8 + 5 = 23 against Dodge 12, margin 11 (major)`."""
    terms = [*map(str, verdict.values), *(f"{pick} helped" for pick in verdict.picks)]
    total = f"{' + '.join(terms)} = {verdict.result}" if len(terms) > 1 else str(verdict.result)
    total += f" from {verdict.count} together" if verdict.count > 1 else ""
    tier = verdict.tier or "failure"
    return f"{total} against {opposition(aim, verdict)}, margin {verdict.margin} ({tier})"


def power_of(power: Power) -> str:
    if power.facet:
        return f"{title(power.card)} for its facet {power.facet}"
    return title(power.card) + (f" ({power.effect})" if power.effect else "")
