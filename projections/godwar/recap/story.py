"""What a recap asks of GodWar's story."""

from collections.abc import Iterable

from journal import Campaign, Entry
from journal.rules.godwar import events as e
from journal.rules.godwar.cards import title
from journal.rules.godwar.status import Status
from projections.godwar.card_faces import faces
from projections.godwar.recap import corrections
from projections.godwar.recap.teller import GodWarTeller
from projections.recaps.model import Face

_ARITHMETIC = (
    *(e.ActionApplied, e.ActionRevised, e.DamageApplied, e.Healed, e.CardsOffset),
    *(e.ConditionChanged, e.DeathDrawn, e.TaskTimed),
)

put_right = corrections.put_right
card_name = title


def has_arithmetic(entry: Entry) -> bool:
    return any(isinstance(event, _ARITHMETIC) for event in entry.events)


def faces_in(entry: Entry) -> list[Face]:
    """Those of the entry's own lines: both sides' in a contest, and everyone's death draw."""
    cards: list[str] = []
    for event in entry.events:
        if isinstance(event, e.ActionApplied):
            cards += event.verdict.cards
        elif isinstance(event, e.CardsReassigned | e.ActionBoosted | e.CardsOffset | e.DeathDrawn):
            cards += event.shown()
    return list(faces(cards))


def teller(start: Status, end: Status, view: Campaign) -> GodWarTeller:
    return GodWarTeller(start, end)


def fighters(entries: Iterable[Entry]) -> set[str]:
    aims = (v.aim for entry in entries for v in entry.events if isinstance(v, e.ActionApplied))
    return {who for aim in aims if aim.harms for who in (aim.actor, aim.target) if who}
