"""Finding entries, scenes, rounds and sessions in a campaign of any length."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from journal.errors import NotFound, retry
from journal.log import history
from journal.log.entries import Header, Record
from journal.log.stream import Stream
from journal.messages import Event
from journal.meta.events import EntryAmended
from journal.rules.shared.events import RoundEnded, SceneStarted
from journal.text import counted, fold, pick

Read = Callable[[Record], Iterable[Event]]  # gives events with their titles as they are worded now


class Span(NamedTuple):
    """A stretch of the live line, from entry `first` to entry `last`."""

    first: int
    last: int
    finished: bool = True


def header_at(stream: Stream, seq: int, field: str | None = None) -> Header:
    if not 1 <= seq <= len(stream):
        raise NotFound(
            f"There is no entry {seq}: the journal has {counted(len(stream), 'entry', 'entries')}.",
            hint="the full log shows their numbers",
            field=field,
        )
    return stream.header(seq)


def round_span(stream: Stream, number: int, scene: str | None, read: Read) -> Span:
    """From the entry that opened a round to the one that ended it, or to the head."""
    end = _scene_end(stream, scene, read)
    if not 1 <= number <= end.round:
        raise NotFound(
            f"There is no round {number} in {'that' if scene else 'this'} scene: "
            f"it has had {counted(end.round, 'round')}.",
            hint="rounds count from 1 in each scene; name an earlier scene",
            field="round",
            remedies=[retry("scene")],
        )

    return span_of_round(stream, number, end)


def span_of_round(stream: Stream, number: int, end: Header) -> Span:
    """The same, for a round of the scene that `end` is in, on the line that leads to it."""

    def opening(wanted: int) -> Header:
        return history.earliest(
            stream.header, end, lambda h: h.scene == end.scene and h.round >= wanted
        )

    first = opening(number).seq
    last = opening(number + 1).parent if number < end.round else end.seq
    for record in stream.line(last, after=first - 1):
        if any(isinstance(event, RoundEnded) for event in stream.codec.events(record)):
            return Span(first, record.header.seq)
    return Span(first, last, finished=False)


def scene_span(stream: Stream, scene: str, read: Read) -> Span:
    end = _scene_end(stream, scene, read)
    return Span(end.scene, end.seq)


def _scene_end(stream: Stream, typed: str | None, read: Read) -> Header:
    """The last entry of a scene on the live line. Of two with one title, the later is meant."""
    if typed is None:
        return stream.head
    titled: dict[str, tuple[str, Header]] = {}
    for scene, end in _scenes(stream, read):
        if fold(typed) in (str(scene.number), fold(scene.title or str(scene.number))):
            return end
        title = scene.title or str(scene.number)
        titled.setdefault(fold(title), (title, end))
    return pick(
        typed, titled.values(), "scene", if_none="no scene has been played yet", field="scene"
    )


def _scenes(stream: Stream, read: Read) -> Iterator[tuple[SceneStarted, Header]]:
    end = stream.head
    while end.scene:
        start = stream.record(end.scene)
        yield next(e for e in read(start) if isinstance(e, SceneStarted)), end
        end = stream.header(start.header.parent)


def session_span(stream: Stream, first: int, last: int) -> Span | None:
    """The live play that is filed under the sessions from `first` to `last`, if there is any."""

    def opening(session: int) -> Header | None:
        def reached(header: Header) -> bool:
            return history.filed_session(stream.header, header) >= session

        head = stream.head
        return history.earliest(stream.header, head, reached) if reached(head) else None

    start, after = opening(first), opening(last + 1)
    if start is None or start == after:
        return None
    return Span(start.seq, after.parent if after else stream.last.head)


def session_entries(stream: Stream, first: int, last: int) -> range:
    """The numbers of all entries that were recorded in those sessions, or on the way to them."""

    def recorded_in(seq: int) -> int:
        header = stream.header(seq)
        between = not header.running and not stream.header(seq - 1).running
        return header.session + between

    everything = range(1, len(stream) + 1)
    start = bisect_left(everything, first, key=recorded_in)
    return everything[start : bisect_left(everything, last + 1, key=recorded_in)]


def existing_session(stream: Stream, first: int, last: int) -> range:
    """The same, of sessions that there must have been."""
    if recorded := session_entries(stream, first, last):
        return recorded
    raise NotFound(
        f"There is no session {first}: the campaign has had "
        f"{counted(stream.last.session, 'session')}.",
        hint="sessions count from 1",
    )


def asides(stream: Stream, first: int, last: int) -> Iterator[Record]:
    """The asides between two numbers, latest first."""
    seq = stream.header(last).aside
    while seq >= max(first, 1):
        yield stream.record(seq)
        seq = stream.header(seq - 1).aside


def versions(stream: Stream, seq: int) -> list[Header]:
    """The first form of an entry of play, and every entry that has stood for it since."""
    first = history.original(stream.header, stream.header(seq))
    found = {first.seq: first}
    for record in stream.scan(first.seq + 1, len(stream), b'"amends":'):
        if record.header.amends in found and not record.header.inserted:
            found[record.header.seq] = record.header
    return list(found.values())


def stand_in(stream: Stream, seq: int) -> int | None:
    """The entry of the live line that is this one, or stands for it after amendments."""
    if history.is_on_line(stream.header, stream.header(seq), stream.head):
        return seq
    live = (h for h in versions(stream, seq) if history.is_on_line(stream.header, h, stream.head))
    return next((header.seq for header in live), None)


def rules_of(stream: Stream, entry: Header) -> int:
    """The format whose rules decided an entry of play.

    From format 3, an entry that an amendment keeps is decided by the rules of its own day.
    """
    while (
        entry.amends
        and entry.format >= 3
        and not (entry.inserted or _is_replacement(stream, entry))
    ):
        entry = stream.header(entry.amends)
    return entry.format


def _is_replacement(stream: Stream, entry: Header) -> bool:
    before = stream.record(entry.seq - 1)
    events = () if before.header.is_play else stream.codec.events(before)
    return any(isinstance(v, EntryAmended) and not (v.dropped or v.only_words) for v in events)
