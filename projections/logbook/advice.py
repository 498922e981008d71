"""Moves that were recorded but may not do what was meant, each with the way to put it right.

Advice is made from the viewer's own entries and status, so it tells them nothing new.
"""

from collections.abc import Iterable, Iterator

from journal import Campaign, Entry, Event, Status, Viewer
from journal.errors import give
from journal.rules.engine.handlers import Handlers
from journal.rules.shared.events import Added, Recalled
from journal.rules.shared.offers import offered
from projections.systems import Advice, projections_of

advisers = Handlers[Event]()


def advice(campaign: Campaign, entries: Iterable[Entry], now: Status | None = None) -> list[Advice]:
    """About some entries, leaving out whatever has been put right since."""
    known, found = projections_of(campaign.system).advisers, dict[str, Advice]()
    for event in (event for entry in entries for event in entry.events if type(event) in known):
        now = now or campaign.status()
        found |= {each.text: each for each in known[type(event)](event, now, campaign.viewer)}
    return list(found.values())


@advisers.on(Added, Recalled)
def off_stage(event: Added | Recalled, now: Status, viewer: Viewer) -> Iterator[Advice]:
    if isinstance(event, Added) and event.in_scene:
        return
    name = next((member.name for member in now.roster if member.id == event.who), None)
    if join := next(
        (m for m in offered(now.moves, "join") if name in m.targets and not m.name), None
    ):
        way = (
            give("join", "reason", name=name, late=True) if join.needs else give("join", name=name)
        )
        yield Advice(
            f"{name} is not in this scene, and takes no part yet.", f"Bring {name} in", (way,)
        )
