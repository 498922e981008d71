"""Entries as frames. Each system says which of its events are worth one, and how they are staged."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec import structs

from journal import Campaign, Entry, Status
from journal.ids import ids_in
from journal.messages import Event
from journal.meta import events as meta_events
from journal.rules.shared import events as e
from projections.replays.model import Frame, Standing
from projections.systems import projections_of
from projections.wording import links
from projections.wording.lines import Line, Names
from projections.wording.narration import having, narrate

_SHARED = (
    *(e.SceneStarted, e.RoundOpened, e.NoteAdded, e.Revealed, e.EntryCorrected, e.Overruled),
    *(e.PossessionChanged, e.Tagged, e.Untagged, *meta_events.TOLD_ASIDES),
)
_ONLY_WITH_MORE = (e.OrdersFollowed, e.ReasonGiven)
_MOST_LINES = 14
_MOST_IN_VIEW = 16


def frames(view: Campaign, entries: list[Entry]) -> Iterator[Frame]:
    staging, cast = projections_of(view.system).staging(), dict[str, Standing]()
    place, at = "", 0
    for scene in _scenes(_worth_a_frame(view.system, entries)):
        concerned = dict.fromkeys(who for entry in scene for who in ids_in(entry.events))
        for entry in scene:
            # An aside's own head may since have been amended.
            at = entry.seq if entry.header.is_play or not at else at
            status = view.status(at, brief=True)
            names, about = Names.of(status), dict.fromkeys(ids_in(entry.events))
            was, cast = cast, _in_view(status, about | concerned)
            was_at, place = place, _place(status)
            yield Frame(
                entry.seq,
                _lines(
                    view.system, having(entry, lambda v: not isinstance(v, staging.STAGED)), names
                ),
                list(staging.showings(entry, names)),
                [who for who in about if who in cast],
                {who: cast.get(who) for who in (*was, *cast) if was.get(who) != cast.get(who)},
                place if place != was_at else "",
                _starts(entry),
            )


def _worth_a_frame(system: str, entries: list[Entry]) -> list[Entry]:
    """An announcement that nobody answered says no more than its outcome does."""
    staging = projections_of(system).staging()
    told: tuple[type[Event], ...] = (*_SHARED, *_ONLY_WITH_MORE, *staging.TOLD, *staging.STAGED)
    played = (x for x in entries if not (x.retracted or e.Added in map(type, x.events)))
    kept = [having(x, lambda v: isinstance(v, told)) for x in played]
    kept = [x for x in kept if not all(isinstance(v, _ONLY_WITH_MORE) for v in x.events)]
    return [
        entry
        for entry, later in zip(kept, [*kept[1:], None], strict=False)
        if not (
            later and _only_announces(entry) and any(v.weight == "outcome" for v in later.events)
        )
    ]


def _only_announces(entry: Entry) -> bool:
    return all(event.weight == "passing" for event in entry.events)


def _scenes(entries: list[Entry]) -> Iterator[list[Entry]]:
    number = 0

    def scene_of(entry: Entry) -> int:
        nonlocal number
        number = entry.header.scene if entry.header.is_play else number
        return number

    return (list(scene) for _, scene in groupby(entries, scene_of))


def _in_view(status: Status, concerned: dict[str, None]) -> dict[str, Standing]:
    """The heroes, and whoever else the scene is about. In a crowd, the first of `concerned`."""
    staging, found = projections_of(status.system).staging(), {}
    for member in status.roster:
        if member.retired or member.hidden:
            continue
        one = staging.standing(status, member)
        is_here = member.present or one.side == "task"
        if one.side == "hero" or (is_here and member.id in concerned):
            found[member.id] = one
    if len(found) > _MOST_IN_VIEW:
        first = [who for who in concerned if who in found][:_MOST_IN_VIEW]
        return {who: one for who, one in found.items() if who in first}
    return found


def _place(status: Status) -> str:
    scene = links.plain(status.scene_title or f"Session {status.session}")
    return f"{scene} · round {status.round}" if status.in_round else scene


def _starts(entry: Entry) -> Literal["scene", "round"] | None:
    kinds = set(map(type, entry.events))
    return "scene" if e.SceneStarted in kinds else "round" if e.RoundOpened in kinds else None


def _lines(system: str, entry: Entry, names: Names) -> list[Line]:
    lines = [
        structs.replace(line, text=_on_stage(line), rule=None)
        for line in narrate(system, entry, names)
    ]
    if (more := len(lines) - _MOST_LINES) > 1:
        return [*lines[:_MOST_LINES], Line(f"And {more} more lines.", "sums")]
    return lines


def _on_stage(line: Line) -> str:
    text = links.plain(line.text)
    return text.removeprefix("Note: ") if line.tone == "story" else text.replace(" -> ", " → ")
