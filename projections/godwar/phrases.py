"""The phrases for an action and its arithmetic, wherever one is shown."""

from collections.abc import Iterable

from journal.rules.godwar.cards import codes, title
from journal.rules.godwar.values import TRACKS, Aim, Arcanum, Power, Verdict
from journal.text import counted, listed
from projections.wording.card_marks import written
from projections.wording.lines import Names, ended


def cards(held: Iterable[str]) -> str:
    return written(codes(held))


def target_of(aim: Aim, names: Names) -> str:
    name = names[aim.target or ""]
    return one_of(name, aim.member)


def purpose(aim: Aim, names: Names) -> str:
    """`Melee at Malvo with sword`, `Knowledge on Ritual`, `attack by 5 at Gunther`."""
    what = (
        aim.ability.title()
        if aim.ability
        else f"{'attack' if aim.target else 'try'} by {aim.count}"
    )
    what += f" ({aim.label})" if aim.label else ""
    if aim.heals:
        what += f" to {'heal' if aim.heals == 'health' else 'steady'} {target_of(aim, names)}"
    elif aim.target:
        what += f" at {target_of(aim, names)}" + (f" with {aim.weapon}" if aim.weapon else "")
    elif aim.task:
        what += f" {'to hasten' if aim.hasten else 'on'} {names[aim.task]}"
    if aim.vs is None:
        return what
    return f"{what} against {'a proposed ' * aim.proposed}{aim.vs}"


def one_of(name: str, member: int | None) -> str:
    return f"number {member} of the {name}".replace("the The ", "the ") if member else name


def challenge(using: Iterable[str], hasten_with: Iterable[str]) -> str:
    """` It takes Knowledge or Magic.`; nothing for a task that takes any ability."""
    takes, hastens = (
        listed([each.title() for each in some], "or") for some in (using, hasten_with)
    )
    return f" It takes {takes}." * bool(takes) + f" {hastens} can hasten it." * bool(hastens)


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
    if power.facet and not power.effect:
        return f"{title(power.card)} for its facet {power.facet}"
    told = title(power.card) + (f" ({power.effect})" if power.effect else "")
    return f"{told}, in place of its house meaning" if power.house == "replaced" else told


def on_an_action(meaning: Arcanum) -> str:
    """`counts 12 and ignores armor`; nothing if the meaning gives neither."""
    facet = {"ignore-armor": "ignores armor", "move": "lets its player move"}.get(
        meaning.facet or "", f"gives {meaning.facet}"
    )
    if meaning.facet:
        return f"counts {meaning.value or 0} and {facet}"
    return "" if meaning.value is None else f"counts {meaning.value}"


def from_the_hand(meaning: Arcanum) -> str:
    """`heals 6 health and draws 1 card`."""
    heals = [f"heals {meaning.heal} {TRACKS[meaning.mental]}"] if meaning.heal else []
    draws = [f"draws {counted(meaning.draw, 'card')}"] if meaning.draw else []
    return listed([*heals, *draws])


def house_meaning(meaning: Arcanum) -> str:
    """Its text, and then its numbers."""
    sentences = [ended(meaning.text)]
    where = listed([ability.title() for ability in meaning.on], "or")
    if does := on_an_action(meaning):
        sentences.append(f"Activated {f'in {where}' if where else 'on an action'}, it {does}.")
    elif where:
        sentences.append(f"It can be activated only in {where}.")
    if does := from_the_hand(meaning):
        sentences.append(f"From the hand, it {does}.")
    return " ".join(sentences)
