"""Finding the drama in a GodWar scene."""

from collections.abc import Iterator
from itertools import groupby
from typing import cast

from journal import Campaign, Entry
from journal.rules.events import Overruled, RoundOpened
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import DECK, title, worth_at_least
from journal.rules.godwar.status import Status
from journal.text import listed
from projections.godwar import recap_actions
from projections.godwar.card_faces import faces
from projections.lines import Names, capitalised
from projections.recaps.beats import ALWAYS, Beat, clause, in_words, long_time
from projections.recaps.model import Face

_ARITHMETIC = (
    *(e.ActionApplied, e.ActionRevised, e.DamageApplied, e.Healed, e.CardsOffset),
    *(e.ConditionChanged, e.DeathDrawn, e.TaskTimed),
)


def has_arithmetic(entry: Entry) -> bool:
    return any(isinstance(event, _ARITHMETIC) for event in entry.events)


def faces_in(entry: Entry) -> list[Face]:
    for event in entry.events:
        if isinstance(event, e.ActionApplied):
            return list(faces(event.verdict.cards))
        if isinstance(event, e.CardsReassigned | e.ActionBoosted | e.CardsOffset | e.DeathDrawn):
            return list(faces(event.shown()))
    return []


def beats(scene: list[Entry], end: Status, view: Campaign) -> Iterator[Beat]:
    names = Names.of(end)
    outcomes = list(recap_actions.actions_in(scene))
    yield from _opening(scene, outcomes, _foes(outcomes, end, view), names)
    yield from recap_actions.beats(scene, outcomes, names)
    for entry in scene:
        yield from _fates(entry, names)
    yield from _death_draws(scene, names)
    yield from _tasks(scene, outcomes, names)


def _foes(outcomes: list[recap_actions.Outcome], end: Status, view: Campaign) -> set[str]:
    """The GM's side. Whoever has retired since is known only from the time when they fought."""
    fought = {
        who: action.seq for action in outcomes for who in (action.aim.actor, action.aim.target)
    }
    retired = [one.id for one in end.roster if one.retired and one.id in fought]
    earlier = [cast(Status, view.status(fought[who])) for who in retired]
    foes = {one.id for status in (end, *earlier) for one in status.characters.values() if one.npc}
    return foes | {member.id for member in end.roster if member.kind == "group"}


def _opening(
    scene: list[Entry], outcomes: list[recap_actions.Outcome], foes: set[str], names: Names
) -> Iterator[Beat]:
    attacks = [action for action in outcomes if action.aim.harms]
    fighters = dict.fromkeys(
        who for action in attacks for who in (action.aim.actor, action.aim.target)
    )
    ours, theirs = (
        listed([names[w] for w in fighters if w and (w in foes) == foe], most=6)
        for foe in (False, True)
    )
    if not attacks:
        return
    opened = [x.seq for x in scene if any(isinstance(v, RoundOpened) for v in x.events)]
    first = max((seq for seq in opened if seq <= attacks[0].seq), default=attacks[0].seq)
    rounds = in_words(max(1, sum(first <= seq <= attacks[-1].seq for seq in opened)), "round")
    wordings: tuple[str, ...] = (
        f"It came to blows, with {ours or theirs} in the thick of it for {rounds}.",
    )
    if ours and theirs:
        wordings = (
            f"{ours} fought {theirs} for {rounds}.",
            f"For {rounds} it was {ours} against {theirs}.",
            f"{theirs} stood in the way, and {ours} had {rounds} of fighting to do.",
        )
    yield Beat(first, "opening", ALWAYS, wordings)


def _fates(entry: Entry, names: Names) -> Iterator[Beat]:
    """What befell people, other than by the blow that an action's own sentence tells."""
    struck = {v.who for v in entry.events if isinstance(v, e.DamageApplied | e.Conceded)}
    struck |= {v.who for v in entry.events if isinstance(v, e.Healed) and v.by}
    for event in entry.events:
        name = names[getattr(event, "who", "")]
        match event:
            case e.DamageApplied(by=None):
                yield _harm(entry, event, name)
            case e.ConditionChanged(cause="wounds" | "dispatch") if event.who not in struck:
                yield from _condition(entry.seq, event, name)
            case e.CardsOffset():
                paid = recap_actions.named(event.cards)
                offsets = (
                    f"{name} held on only by giving up {paid}.",
                    f"It cost {name} {paid} just to keep going.",
                )
                yield Beat(entry.seq, "offset", 12 + len(event.cards), offsets, faces(event.cards))
            case Overruled(rule="G26"):
                yield Beat(
                    entry.seq, "revival", ALWAYS, (f"{name} came back ({clause(event.reason)}).",)
                )
            case e.Rested() if event.resting:
                rest = f"{long_time(event.minutes)} of rest" if event.minutes else "a good rest"
                yield Beat(
                    entry.seq,
                    "rest",
                    ALWAYS,
                    (f"{capitalised(rest)} mended the wounds of the living.",),
                )
            case e.Conceded():
                terms = f" ({clause(event.terms)})" if event.terms else ""
                yield Beat(entry.seq, "conceded", ALWAYS, (f"{name} gave up the fight{terms}.",))
            case e.EffectSustained():
                yield Beat(
                    entry.seq,
                    "effect",
                    14,
                    (f"{name} kept {event.effect} alive from round to round.",),
                )


def _harm(entry: Entry, event: e.DamageApplied, name: str) -> Beat:
    """Damage that the GM gave, and the fall that came of it."""
    harm = f"{event.amount} {'mental ' * (event.track == 'stability')}damage"
    harm += f" ({clause(event.reason)})" if event.reason else ""
    drama, fate = event.amount, ""
    for after in entry.events:
        if isinstance(after, e.ConditionChanged) and after.condition in recap_actions.FATES:
            drama, fate = ALWAYS, f" and {recap_actions.FATES[after.condition]}"
        elif isinstance(after, e.MinionsCounted) and not after.up:
            drama, fate = (
                ALWAYS,
                " and went down" if after.of == 1 else ", and none was left standing",
            )
    return Beat(
        entry.seq, "harm", drama, (f"{name} took {harm}{fate}.", f"{name} suffered {harm}{fate}.")
    )


def _condition(seq: int, event: e.ConditionChanged, name: str) -> Iterator[Beat]:
    wordings: tuple[str, ...] = ()
    if event.cause == "dispatch":
        wordings = (
            f"{name}, lying helpless, was finished off"
            + (f" ({clause(event.reason)})." if event.reason else "."),
        )
    elif event.condition == "dead":
        wordings = (f"{name} was killed outright.", f"That was the end of {name}.")
    elif event.condition == "incapacitated":
        failed = "could not rise" if event.was == "downed" else "collapsed"
        wordings = (
            f"{name} {failed}: a whole hand of cards was not enough.",
            f"No hand was good enough to keep {name} up, and the countdown began.",
        )
    elif event.condition == "downed":
        wordings = (f"{name} went down.", f"{name} dropped.")
    elif event.was == "incapacitated":
        wordings = (
            f"{name} found the strength to rise again.",
            f"Against the odds, {name} stirred.",
        )
    if wordings:
        yield Beat(seq, event.condition, ALWAYS, wordings)


def _death_draws(scene: list[Entry], names: Names) -> Iterator[Beat]:
    """One sentence for each run of draws, about its last and most dangerous."""
    draws = [(v.who, x.seq, v, x) for x in scene for v in x.events if isinstance(v, e.DeathDrawn)]
    runs = groupby(sorted(draws, key=lambda draw: draw[:2]), lambda draw: draw[0])
    for who, grouped in runs:
        run = list(grouped)
        for (_, seq, drawn, entry), following in zip(run, [*run[1:], None], strict=True):
            if following is None or following[2].rounds <= drawn.rounds:
                known = [v for v in entry.events if isinstance(v, e.OddsReckoned) and v.who == who]
                full = worth_at_least(drawn.rounds), len(DECK)
                yield _death_draw(
                    seq, drawn, names[who], *((known[0].good, known[0].of) if known else full)
                )


def _death_draw(seq: int, drawn: e.DeathDrawn, name: str, good: int, of: int) -> Beat:
    card, down, odds = title(drawn.card), in_words(drawn.rounds, "round"), f"{good} chances in {of}"
    odds = odds if good != 1 else f"1 chance in {of}"
    if drawn.rounds == 1:
        wordings = (
            f"{name} made the first draw against death, the safe one: {card}.",
            f"The first death draw is always safe, and {name} turned up {card}.",
        )
    elif drawn.survived:
        wordings = (
            f"After {down} on the ground, {name} drew against death with {odds}, turned up {card}, and lived.",
            f"Death came for {name}, {down} down and with {odds}, but {card} said not yet.",
        )
    else:
        wordings = (
            f"After {down} on the ground, {name} drew against death with {odds}, turned up {card}, and died.",
            f"{name}, {down} down, had {odds} of living. The card was {card}, and it was not enough.",
        )
    return Beat(seq, f"draw {drawn.survived}", ALWAYS + 20, wordings, faces([drawn.card]))


def _tasks(
    scene: list[Entry], outcomes: list[recap_actions.Outcome], names: Names
) -> Iterator[Beat]:
    steps = [(x.seq, v) for x in scene for v in x.events if isinstance(v, e.TaskAdvanced)]
    times = {v.who: v.total for x in scene for v in x.events if isinstance(v, e.TaskTimed)}
    for who, (seq, last) in {step.who: (seq, step) for seq, step in steps}.items():
        task = names[who]
        hands = listed(
            list(dict.fromkeys(names[d.aim.actor] for d in outcomes if d.aim.task == who)), most=5
        )
        spent = f" after {long_time(times[who])} of work" if times.get(who) else ""
        score = f"{last.total} of the {last.goal} needed"
        wordings = {
            "complete": (
                f"{task} was complete{spent}, thanks to {hands}.",
                f"{hands} saw {task} through{spent}.",
            ),
            "failed": (
                f"{task} was lost{spent}, with {hands} at {score}.",
                f"{hands} had to give up on {task}{spent}.",
            ),
            "open": (
                f"{hands} left {task} at {score}{spent}.",
                f"{task} stood at {score}{spent}, with more for {hands} to do.",
            ),
        }
        yield Beat(seq, f"task {last.state}", ALWAYS, wordings[last.state])
