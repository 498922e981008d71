"""Which entries a replay shows: a round, a scene, a session, or the play around a dispute."""

import heapq
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from journal import Campaign, Entry, NotFound, Unusable
from journal.log import history
from journal.log.entries import Header
from projections.logbook import contents
from projections.logbook.positions import first_form, position_of
from projections.wording.lines import capitalised

_MOST_MISSED = 400  # entries
_AROUND_A_DISPUTE = 150  # entries at most, before it and after it
_LEAD_IN = 8  # entries before a dispute that is in no round


class Stretch(NamedTuple):
    title: str
    play: list[Entry]


class Fork(NamedTuple):
    """The play up to a disputed entry, and each way in which it went on."""

    shared: list[Entry]
    first_played: list[Entry]
    now: list[Entry] | None  # None while the disputed entry is live


def stretch(
    view: Campaign,
    *,
    round: int | None = None,
    scene: str | None = None,
    session: int | None = None,
    first: int | None = None,
    last: int | None = None,
) -> Stretch:
    """Each place that is given narrows the others. `last` may be on any line of play."""
    end = view.entry(len(view) if last is None else last).seq
    spans = [range(view.entry(1 if first is None else first).seq, end + 1)]
    if not spans[0]:
        raise Unusable(f"Entry {first} comes after entry {end}.", hint="swap --from and --to")
    if session is not None:
        spans.append(_of_session(view, session))
        scene = scene or (round and _latest_scene_with(view, session, round)) or None
    if round is not None:
        spans.append(view.round_range(round, scene))
    elif scene is not None:
        spans.append(view.scene_range(scene))
    start, stop = max(span.start for span in spans), min(span.stop for span in spans)
    play = _line(view, start, stop - 1) if start < stop else []
    if not play:
        return Stretch(f"Session {session}" if session else "Replay", [])
    place = position_of(view, play[-1].seq)
    if round is not None or scene is not None:
        named = [place.scene_title or f"scene {place.scene}", *[f"round {round}"] * bool(round)]
        return Stretch(capitalised(", ".join(named)), play)
    if session is not None:
        title = view.session_titles().get(session)
        return Stretch(f"Session {session}" + (f": {title}" if title else ""), play)
    return Stretch(f"Entries {play[0].seq} to {play[-1].seq}", play)


def _of_session(view: Campaign, session: int) -> range:
    if not (span := view.session_range(session)):
        view.session_entries(session)  # which refuses a session that there has not been
    return span


def _latest_scene_with(view: Campaign, session: int, round: int) -> str:
    for scene in reversed(contents.scenes_of(view, session)):
        if scene.rounds >= round:
            return str(scene.number)
    raise NotFound(
        f"No scene of session {session} has a round {round}.",
        hint="rounds count from 1 in each scene",
    )


def missed(view: Campaign, seen: int) -> Stretch:
    """The latest play after an entry."""
    newer = takewhile(lambda entry: entry.seq > seen, view.line(len(view)))
    return Stretch("Since you were away", list(islice(newer, _MOST_MISSED))[::-1])


def _line(view: Campaign, first: int, last: int) -> list[Entry]:
    return list(takewhile(lambda entry: entry.seq >= first, view.line(last)))[::-1]


def with_asides(view: Campaign, play: list[Entry]) -> list[Entry]:
    """With the handouts and threads that came meanwhile, each where it was written."""
    if not play:
        return []

    def first_number(entry: Entry) -> int:
        return first_form(view, entry.seq) if entry.header.amends else entry.seq

    numbers = list(map(first_number, play))
    # Those after the last move count too, up to the next one.
    later = view.entries(live=False, within=range(max(numbers) + 1, max(numbers) + _LEAD_IN))
    trailing = takewhile(lambda entry: entry.header.is_aside, later)
    between = view.entries(live=False, within=range(min(numbers), max(numbers)))
    asides = [*(entry for entry in between if entry.header.is_aside), *trailing]
    return list(heapq.merge(play, asides, key=first_number))


def around(view: Campaign, disputed: int) -> Fork:
    header = view.header
    entry, live = header(header(disputed).head), header(header(len(view)).head)
    left = None if view.is_live(entry.seq) else contents.set_aside_by(view, entry.seq)
    then = header(left[1].left) if left else live
    fork = history.fork(header, entry, live) if left else header(entry.parent or 1)
    # An amendment far back parts the lines long before the dispute, which is all that matters here.
    depth = max(fork.depth, entry.depth - _AROUND_A_DISPUTE)

    def onwards(head: Header) -> list[Entry]:
        end = history.ancestor(header, head, min(head.depth, entry.depth + _AROUND_A_DISPUTE))
        later = list(takewhile(lambda each: each.header.depth > depth, view.line(end.seq)))[::-1]
        return list(takewhile(lambda each: not _is_past(each.header, entry, view), later))

    shared = _lead_in(view.line(fork.seq), entry) if depth == fork.depth else []
    return Fork(shared, onwards(then), onwards(live) if left else None)


def _is_past(header: Header, disputed: Header, view: Campaign) -> bool:
    """Whether an entry comes after the round that the dispute is about."""
    if not disputed.scene or header.scene == disputed.scene:
        return header.round > max(disputed.round, 1)
    ours, theirs = (position_of(view, each.seq).scene for each in (header, disputed))
    return (ours, header.round) > (theirs, max(disputed.round, 1))


def _lead_in(latest_first: Iterable[Entry], disputed: Header) -> list[Entry]:
    def is_with_it(entry: Entry) -> bool:
        return (entry.header.scene, entry.header.round) == (disputed.scene, disputed.round)

    most = _AROUND_A_DISPUTE if disputed.round else _LEAD_IN
    return list(islice(takewhile(is_with_it, latest_first), most))[::-1]
