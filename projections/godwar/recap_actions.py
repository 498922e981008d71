"""A GodWar scene's actions, each followed from announcement to outcome and told as one sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from journal import Entry
from journal.audience import EVERYONE
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, codes, title
from journal.rules.godwar.values import FALLEN, Aim, Power, Verdict
from journal.text import listed
from projections.godwar.card_faces import faces
from projections.godwar.phrases import opposition
from projections.lines import Names, capitalised
from projections.recaps.beats import ALWAYS, Beat, clause, in_words, possessive

FATES = {
    "dead": "died on the spot",
    "incapacitated": "fell and could not rise",
    "downed": "went down",
    "reeling": "was left reeling",
}


@dataclass
class Outcome:
    aim: Aim
    verdicts: list[Verdict]  # as announced, and after each change
    seq: int = 0
    boosts: list[str] = field(default_factory=list)
    parries: list[str] = field(default_factory=list)
    damage: int = 0
    regained: int | None = None  # by a healing action, where the reader may know it
    fall: str | None = None
    felled: int = 0
    wiped_out: bool = False
    group_size: int = 0


def actions_in(scene: list[Entry]) -> Iterator[Outcome]:
    announced: dict[int, Outcome] = {}  # by number: one action, or the two of a contest
    for entry in scene:
        for event in entry.events:
            if isinstance(event, e.ActionResolved | e.ActionApplied):
                number = event.aim.number
                if number not in announced or type(event) is e.ActionResolved:
                    announced[number] = Outcome(event.aim, [])
                announced[number].verdicts.append(event.verdict)
                announced[number].seq = entry.seq if isinstance(event, e.ActionApplied) else 0
            elif isinstance(event, e.ActionCancelled):
                announced.pop(event.action, None)
            else:
                for action in announced.values():
                    _follow(action, event)
        yield from [announced.pop(n) for n, action in list(announced.items()) if action.seq]


def _follow(action: Outcome, event: object) -> None:
    match event:
        case e.ActionBoosted() if event.action == action.aim.number:
            action.boosts += event.cards
        case e.CardsReassigned() if (event.who, event.ability) == (
            action.aim.target,
            action.aim.resist,
        ):
            action.parries += event.cards
        case e.DamageApplied():
            action.damage = event.amount
        case e.TrackChanged() if action.aim.heals and action.seq:
            action.regained = event.after - event.before
        case e.ConditionChanged() if action.seq and event.who == action.aim.target:
            action.fall = event.condition
        case e.MinionsCounted() if action.seq:
            action.felled, action.wiped_out = event.felled, not event.up
            action.group_size = event.of


def beats(scene: list[Entry], actions: list[Outcome], names: Names) -> Iterator[Beat]:
    biggest = max(actions, key=lambda action: action.damage, default=None)
    several = sum(bool(action.damage) for action in actions) > 1
    feats: dict[tuple[str, bool], Beat] = {}  # the same try with the same end is told once
    for action in actions:
        if beat := _turned(action, names) or _saved(action, names):
            yield beat
        if action.damage:
            yield _blow(action, names, action is biggest, several)
        elif action.aim.heals:
            yield _healing(action, names)
        elif not beat:
            feat, key = (
                _feat(action, names),
                (_attempt(action.aim, names), action.verdicts[-1].success),
            )
            feats[key] = max(feats.get(key, feat), feat, key=lambda beat: beat.drama)
    yield from feats.values()
    for entry in scene:
        for event, audience in zip(entry.events, entry.audiences, strict=True):
            if isinstance(event, e.PlansRevealed):
                for plan in event.plans:
                    yield from (
                        _arcanum(entry.seq, names[plan.aim.actor], p, True) for p in plan.powers
                    )
            elif isinstance(event, e.PowerUsed) and audience == EVERYONE:
                yield _arcanum(entry.seq, names[event.who], event.power, bool(event.action))


def named(cards: Sequence[str]) -> str:
    return (
        listed([title(card) for card in cards]) if len(cards) < 4 else in_words(len(cards), "card")
    )


def _attempt(aim: Aim, names: Names) -> str:
    """`Malvo's sabre`, `Ysolde's Magic (Ward)`, `the Cultists' attack`."""
    what = aim.weapon or (aim.ability or "").title() or ("attack" if aim.target else "effort")
    what += " attack" if aim.harms and aim.ability and not aim.weapon else ""
    what += f" on {names[aim.task]}" if aim.task else ""
    return f"{possessive(names[aim.actor])} {what}" + (
        f" ({clause(aim.label)})" if aim.label else ""
    )


def _turned(action: Outcome, names: Names) -> Beat | None:
    """A late defense that made a miss of a hit, or at least took the edge off it."""
    best, last = max(action.verdicts, key=lambda verdict: verdict.margin), action.verdicts[-1]
    if not action.parries or not best.success:
        return None
    attempt, target, thrown = (
        _attempt(action.aim, names),
        names[action.aim.target or ""],
        named(action.parries),
    )
    guard, shown = opposition(action.aim, last), faces(action.parries)
    if last.success:
        softened = (
            f"{target} saw {attempt} coming, and spent {thrown} to take the edge off it.",
            f"{target} threw {thrown} in the way of {attempt}, but could not stop it.",
        )
        return Beat(action.seq, "softened", 10 + best.margin - last.margin, softened, shown)
    wordings = (
        f"{attempt} was about to land when {target} threw {thrown} into the defense: {last.result} against {guard}, and a hit became a miss.",
        f"{target} turned {attempt} aside at the last moment with {thrown}, {guard} against {last.result}.",
        f"Only {thrown}, played late, stood between {target} and {attempt}, and that was enough.",
    )
    return Beat(action.seq, "turned", ALWAYS + 30, wordings, shown)


def _saved(action: Outcome, names: Names) -> Beat | None:
    last = action.verdicts[-1]
    if not (
        action.boosts and last.success and not all(verdict.success for verdict in action.verdicts)
    ):
        return None
    attempt, added = _attempt(action.aim, names), named(action.boosts)
    wordings = (
        f"{attempt} was falling short until {added} lifted it to {last.result} against {last.target}.",
        f"{capitalised(added)} rescued {attempt}, turning a failure into {last.result} against {last.target}.",
    )
    return Beat(action.seq, "saved", ALWAYS + 25, wordings, faces(action.boosts))


def _blow(action: Outcome, names: Names, biggest: bool, several: bool) -> Beat:
    aim, verdict = action.aim, action.verdicts[-1]
    actor, target, attempt = names[aim.actor], names[aim.target or ""], _attempt(aim, names)
    harm = f"{action.damage} {'mental ' * (aim.harms == 'stability')}damage"
    fate, felled = FATES.get(action.fall or ""), _felled(action)
    if action.felled and action.group_size == 1:
        fate, felled = "went down", None
    outcome = f", who {fate}" if fate else f", felling {felled}" if felled else ""
    wordings: tuple[str, ...] = (
        f"{attempt} did {harm} to {target}{outcome}.",
        f"{target} took {harm} from {attempt}"
        + (f" and {fate}." if fate else f", which felled {felled}." if felled else "."),
        f"{actor} hit {target}{_means(aim)} for {harm}"
        + (f", and {target} {fate}." if fate else f"{outcome}."),
    )
    if biggest and several:
        wordings = (
            f"The heaviest blow was {attempt}: {harm} to {target}{outcome}.",
            f"Nothing hit harder than {attempt}, with {harm} to {target}{outcome}.",
            f"The worst of it came from {attempt}: {harm} to {target}{outcome}.",
        )
    if aim.actor == aim.target and not action.group_size and not aim.member:
        wordings = (f"{target} took {harm}, self-inflicted{f', and {fate}' if fate else ''}.",)
    told = biggest or action.fall in FALLEN or action.wiped_out
    drama = ALWAYS * told + min(action.damage, 29) + 10 * bool(outcome)
    return Beat(
        action.seq,
        "biggest" if biggest and several else "blow",
        drama,
        wordings,
        faces(verdict.cards),
    )


def _healing(action: Outcome, names: Names) -> Beat:
    aim, verdict = action.aim, action.verdicts[-1]
    healer, shown = names[aim.actor], faces(verdict.cards)
    patient = "their own hurts" if aim.target == aim.actor else names[aim.target or ""]
    how = f" ({clause(aim.label)})" if aim.label else ""
    if not verdict.success:
        return Beat(action.seq, "failure", 8, (f"{healer} tended {patient}{how}, in vain.",), shown)
    good = f", healing {action.regained} {aim.heals}" if action.regained else ""
    if action.fall == "standing":
        lifted = f"{healer} brought {patient} back to their feet{how}{good}."
        return Beat(action.seq, "healing", ALWAYS + 20, (lifted,), shown)
    tended = f"{healer} tended {patient}{how}{good}."
    return Beat(action.seq, "healing", 10 + min(verdict.margin, 19), (tended,), shown)


def _means(aim: Aim) -> str:
    """` with the sabre`, but ` with Excalibur`."""
    if not aim.weapon:
        return ""
    bare = aim.weapon[0].isupper() or aim.weapon.startswith(("the ", "a ", "an "))
    return f" with {'' if bare else 'the '}{aim.weapon}"


def _felled(action: Outcome) -> str | None:
    if not action.felled:
        return None
    if action.felled == action.group_size:
        return "both of them" if action.felled == 2 else "them all"
    if action.wiped_out:
        return "the last of them" if action.felled == 1 else "all who were left"
    return in_words(action.felled, "of them", "of them")


def _feat(action: Outcome, names: Names) -> Beat:
    aim, verdict = action.aim, action.verdicts[-1]
    attempt, score = _attempt(aim, names), f"{verdict.result} against {verdict.target}"
    shown, drama = faces(verdict.cards), 5 * bool(aim.label)
    if aim.harms:
        target = names[aim.target or ""]
        misses = (
            f"{attempt} missed {target}, {score}.",
            f"{target} slipped {attempt}, which came to only {score}.",
        )
        glances = (f"{attempt} struck {target} and did no harm.",)
        return Beat(
            action.seq,
            "miss",
            drama + max(1, 9 + verdict.margin * 2 * (not verdict.success)),
            glances if verdict.success else misses,
            shown,
        )
    attempt += f" against {names[aim.target]}" if aim.target else ""
    if not verdict.success:
        failures = (f"{attempt} fell short, {score}.", f"{attempt} came to nothing: {score}.")
        return Beat(action.seq, "failure", drama + min(12, 3 - verdict.margin), failures, shown)
    fool = (
        "fool" in codes(verdict.cards) and verdict.values[codes(verdict.cards).index("fool")] == 15
    )
    how = ", with the Fool breaking all limits" if fool else ", with help" if verdict.picks else ""
    grade = {"basic": "a modest", "success": "a solid", "major": "a major"}.get(
        verdict.tier or "", f"an {verdict.tier}"
    )
    feats = (f"{attempt} was {grade} success{how}: {score}.", f"{attempt} came off{how}, {score}.")
    return Beat(action.seq, "feat", ALWAYS * fool + drama + verdict.margin % ALWAYS, feats, shown)


def _arcanum(seq: int, name: str, power: Power, on_action: bool) -> Beat:
    card, effect = title(power.card), clause(power.effect) if power.effect else None
    wordings: tuple[str, ...] = (f"{name} called on {card}.",)
    if power.house == "used":
        return Beat(
            seq, "arcanum", ALWAYS + 15, (f"{name} played {card}: {effect}.",), faces([power.card])
        )
    if power.facet:
        facet = {"ignore-armor": "to slip past armor", "move": "to gain ground"}.get(power.facet)
        return Beat(
            seq,
            "facet",
            11,
            (f"{name} turned {card} {facet or f'to other use ({power.facet})'}.",),
            faces([power.card]),
        )
    if effect:
        wordings = (
            f"{name} played {card}, and the table agreed on its meaning: {effect}.",
            f"{capitalised(card)} came from {possessive(name)} hand: {effect}.",
        )
    elif code(power.card) == "magician":
        wordings = (f"{name} played the Magician, and threw in the whole hand for a new one.",)
    elif code(power.card) == "priestess" and not on_action:
        wordings = (f"{name} played the High Priestess, and the party glimpsed the cards to come.",)
    return Beat(seq, "arcanum", ALWAYS + 15, wordings, faces([power.card]))
