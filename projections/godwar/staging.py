"""What a replay shows of GodWar."""

from collections.abc import Iterator

from journal import Entry
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import code, codes, plain_value
from journal.rules.godwar.status import Character, Status
from journal.rules.godwar.values import FALLEN
from journal.rules.shared.state import Listing
from projections.godwar import card_faces
from projections.godwar.phrases import opposition, purpose
from projections.replays.model import Bar, Showing, Standing
from projections.wording.lines import Names
from projections.wording.wounds import band_words

STAGED = (e.ActionResolved, e.ActionApplied, e.DeathDrawn)
TOLD = (
    *(e.CardsAssigned, e.CardsWithdrawn, e.PlansRevealed, e.ContestStarted, e.ActionCancelled),
    *(e.TargetSet, e.CardsReassigned, e.DefenseTold, e.ActionBoosted, e.CardsLent, e.PowerUsed),
    *(e.DamageReckoned, e.DamageApplied, e.Healed, e.TrackChanged, e.MinionsCounted, e.CardsOffset),
    *(e.ConditionChanged, e.Conceded, e.Rested, e.TaskAdvanced, e.TaskHastened, e.EffectSustained),
)
faces = card_faces.faces


def standing(status: Status, member: Listing) -> Standing:
    name = member.name
    if member.kind == "character":
        return _character(name, status.characters[name])
    if member.kind == "task":
        task = status.tasks[name]
        marks = [] if task.state == "open" else [str(task.state)]
        return Standing(name, "task", [Bar("Progress", task.total, task.goal)], marks)
    group = status.minions[name]
    return Standing(name, "foe", [Bar("Up", len(group.up), group.count)], out=not group.up)


def _character(name: str, one: Character) -> Standing:
    tracks = (
        ("Health", one.health, one.max_health),
        ("Stability", one.stability, one.max_stability),
    )
    bars = [
        Bar(label, now, most)
        for label, now, most in tracks
        if now is not None and most is not None and (label == "Health" or now < most)
    ]
    marks = [
        band_words(None if bars else one.wounds) if one.condition == "standing" else one.condition
    ]
    marks += [f"{ability.title()} {total}" for ability, total in (one.defense or {}).items()]
    return Standing(
        name,
        "foe" if one.npc else "hero",
        bars,
        list(filter(None, marks)),
        list(codes(one.hand or ())),
        one.condition in FALLEN,
    )


def showings(entry: Entry, names: Names) -> Iterator[Showing]:
    """Of several verdicts on one action, the last."""
    actions = {
        v.aim.number: v for v in entry.events if isinstance(v, e.ActionResolved | e.ActionApplied)
    }
    for action in actions.values():
        aim, verdict = action.aim, action.verdict
        won, lost = ("A hit", "A miss") if aim.harms else ("Success", "Failure")
        tier = f" ({verdict.tier})" * (verdict.tier != "success")
        outcome = f"{won}, by {verdict.margin}{tier}" if verdict.success else lost
        if not isinstance(action, e.ActionApplied):
            outcome = (
                "It will succeed, unless someone answers"
                if verdict.success
                else "It falls short so far"
            )
        yield Showing(
            names[aim.actor],
            f"· {purpose(aim, names)}",
            list(codes(verdict.cards)),
            [*verdict.values, *verdict.picks] * (verdict.count < 2),
            total=verdict.result,
            against=f"against {opposition(aim, verdict)}",
            outcome=outcome,
            good=verdict.success and isinstance(action, e.ActionApplied),
        )
    for drawn in entry.events:
        if isinstance(drawn, e.DeathDrawn):
            yield Showing(
                names[drawn.who],
                "draws against death",
                [code(drawn.card)],
                total=plain_value(drawn.card),
                against=f"needing {drawn.rounds}",
                outcome="Lives" if drawn.survived else "Not enough",
                good=drawn.survived,
            )
