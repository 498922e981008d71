"""What a Gamecraft page says that its owner did and suffered."""

from collections.abc import Iterator

from journal import Event
from journal.rules.gamecraft import events as e
from projections.systems import Deed
from projections.wording.lines import Names, because, ended

_PAPERWORK = (e.RoleSet, e.SheetSet, e.WeaponSet, e.PoolsRefreshed, e.Refreshed, e.PenaltiesDecayed)


def label_in(event: Event) -> str | None:
    return event.because if isinstance(event, e.AttackMade | e.DefenseMade) else None


def is_paperwork(event: Event) -> bool:
    return isinstance(event, _PAPERWORK) or getattr(event, "unseen", False)


def deeds(event: Event, names: Names) -> Iterator[Deed]:
    match event:
        case e.DamageInflicted() if event.amount:
            harm = f"{event.amount} {event.kind} damage"
            yield event.by, "did", ended(f"Dealt {harm} to {names[event.who]}")
            yield event.who, "suffered", ended(f"Took {harm} from {names[event.by]}")
        case e.HarmDealt():
            yield (
                event.who,
                "suffered",
                because(f"Took {event.amount} {event.kind} damage", event.reason),
            )
        case e.PenaltiesInflicted():
            yield event.by, "did", ended(f"Hindered {names[event.who]}")
            yield event.who, "suffered", ended(f"Was hindered by {names[event.by]}")
        case e.ConditionChanged(condition="disabled"):
            yield event.who, "suffered", "Was disabled."
        case e.Conceded():
            yield event.who, "did", because("Conceded", event.terms)
