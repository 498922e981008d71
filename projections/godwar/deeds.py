"""What a GodWar page says that its owner did and suffered."""

from collections.abc import Iterator

from journal import Event
from journal.rules.godwar import events as e
from projections.godwar.phrases import purpose
from projections.recaps.telling.labels import tried
from projections.systems import Deed
from projections.wording import links
from projections.wording.lines import Names, because, ended

_FALLS = {"downed": "Was downed", "incapacitated": "Was incapacitated", "dead": "Died"}
_PAPERWORK = (
    *(e.RoleSet, e.SheetSet, e.WeaponSet, e.TeamSet, e.MinionsSet, e.MinionsCounted, e.TaskSet),
    *(e.DeckShuffled, e.Rested, e.TrackChanged, e.MinionsChanged),
)


def label_in(event: Event) -> str | None:
    return event.aim.label if isinstance(event, e.ActionApplied) else None


def is_paperwork(event: Event) -> bool:
    return isinstance(event, _PAPERWORK) or getattr(event, "unseen", False)


def deeds(event: Event, names: Names) -> Iterator[Deed]:
    match event:
        case e.ActionApplied(aim=aim) if aim.label or not aim.harms:
            won = event.verdict.success
            if attempt := tried(aim.label):
                told = f"Tried to {links.plain(attempt)}, and {'succeeded' if won else 'failed'}."
            else:
                told = ended(
                    f"{'Succeeded' if won else 'Failed'} at {links.plain(purpose(aim, names))}"
                )
            yield aim.actor, "did", told
        case e.DamageApplied() if event.amount:
            harm = f"{event.amount} {'mental damage' if event.track == 'stability' else 'damage'}"
            source = f" from {names[event.by]}" if event.by else ""
            yield event.who, "suffered", because(f"Took {harm}{source}", event.reason)
            if event.by:
                yield event.by, "did", ended(f"Dealt {harm} to {names[event.who]}")
        case e.Healed(by=str(healer)):
            yield healer, "did", ended(f"Healed {names[event.who]}")
        case e.ConditionChanged() if event.condition in _FALLS:
            yield event.who, "suffered", because(_FALLS[event.condition], event.reason)
        case e.MinionsCounted(up=0) if event.felled:
            yield event.who, "suffered", "The last of them fell."
        case e.PowerUsed() if event.power.effect:
            yield event.who, "did", because("Played an arcanum", links.plain(event.power.effect))
        case e.Conceded():
            yield event.who, "did", because("Conceded", event.terms)
