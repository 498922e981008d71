"""What mattered in an evening. A fight, a contest or a round of awards is told whole, or not at all."""

from collections.abc import Iterator
from typing import NamedTuple

from projections.recaps.latest_sessions import Evening
from projections.recaps.message import Offer
from projections.recaps.model import Passage
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.notes import THREAD_OPENS
from projections.recaps.telling.scenes import Run

_MOST = 7  # of one session, apart from those that are pinned
_FEWEST = 3  # lesser ones make up this number
_MOST_OUTCOMES = 4  # of a fight
_LASTING, _PINNED = 5, 10  # weights

Moment = Beat | Passage


class Happening(NamedTuple):
    weight: int
    moments: list[Moment]


def what_mattered(evening: Evening, besides: Moment | None) -> list[Offer]:
    """The weightiest few, in the order in which they happened."""
    last_turn = {m.turn[0]: m for m in evening.moments if isinstance(m, Beat) and m.turn}
    found = [each for run in evening.runs for each in _happenings(run, last_turn, besides)]
    best = sorted(range(len(found)), key=lambda place: (-found[place].weight, -place))
    pinned = sum(each.weight == _PINNED for each in found)
    ranks = {
        place: 0.25 if found[place].weight == _PINNED else rank - pinned
        for rank, place in enumerate(best[: _MOST + pinned], 1)
        if found[place].weight > 1 or rank <= _FEWEST
    }
    return [
        Offer(ranks[place], " ".join(line(each, evening) for each in found[place].moments))
        for place in sorted(ranks)
    ]


def _happenings(
    run: Run, last_turn: dict[str, Beat], besides: Moment | None
) -> Iterator[Happening]:
    opener = next((moment for moment in run.moments if moment.kind == "note"), None)

    def weight(moment: Moment) -> int:
        seq = moment.seq if isinstance(moment, Beat) else moment.entry
        if moment is besides:
            return 0
        if seq in run.edits and run.edits[seq].pinned:
            return _PINNED
        if isinstance(moment, Beat):
            return _weight(moment, last_turn)
        return (
            0 if moment.label == THREAD_OPENS else 3 + (moment.kind != "note" or moment is opener)
        )

    together: dict[tuple[str, int] | int, list[Moment]] = {}
    for place, moment in enumerate(run.moments):
        key = (moment.happening or ("entry", moment.seq)) if isinstance(moment, Beat) else place
        together.setdefault(key, []).append(moment)
    for key, moments in together.items():
        heaviest = max(map(weight, moments))
        if isinstance(key, tuple) and key[0] == "fight" and (who_fought := run.fights[key[1]]):
            outcomes = [m for m in moments if weight(m) == _LASTING][-_MOST_OUTCOMES:]
            told = [
                m for m in moments if m in outcomes or weight(m) == _PINNED or m.kind == "ending"
            ]
            opening = Beat(key[1], "fight", ALWAYS, (who_fought,))
            yield Happening(
                max(heaviest, _LASTING), [opening, *(m for m in told if m is not besides)]
            )
        elif heaviest:
            yield Happening(heaviest, [moment for moment in moments if weight(moment)])


def _weight(beat: Beat, last_turn: dict[str, Beat]) -> int:
    """Nothing for what has no meaning without the sentences around it."""
    if beat.turn:
        return _LASTING * (beat is last_turn[beat.turn[0]] and beat.lasting)
    if beat.kind in ("reveal", "sheet", "possessions"):
        return 2 * beat.lasting
    if beat.lasting:
        return _LASTING
    if beat.kind == "retold":
        return 3
    return beat.quoted * (2 if beat.drama >= ALWAYS and beat.kind != "healed" else 1)


def line(moment: Moment, evening: Evening) -> str:
    if isinstance(moment, Beat):
        return evening.voice.tell(moment)
    label = (moment.label or "").removesuffix(", reworded")
    return moment.text if label in ("", "Reworded", "Secret") else f"{label}: {moment.text}"
