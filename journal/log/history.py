"""The tree of play, from headers alone: where an entry goes, and how to find one on a line.

Besides its parent, an entry of play names a `skip`: its ancestor at the depth that is left when
the lowest set bit of its own depth is cleared. Any ancestor is then a few dozen steps away, in a
campaign of any length, and so is the start of any scene, round or session.
"""

from collections.abc import Callable, Sequence
from typing import Any

from journal.audience import Audience, Viewer
from journal.log.entries import BY_HAND, Header, Marks
from journal.messages import FORMAT, Event
from journal.meta.events import ASIDES, HeadMoved, SessionEnded, SessionStarted
from journal.rules.shared.events import RoundOpened, SceneStarted, SecretUsed

Headers = Callable[[int], Header]


def next_header(
    headers: Headers,
    last: Header | None,
    events: Sequence[Event],
    *,
    at: str,
    by: Viewer,
    audiences: tuple[Audience, ...],
    key: str | None = None,
    keyed_by: Viewer | None = None,
    amends: int = 0,
    marks: Marks = BY_HAND,
    format: int = FORMAT,
    unseen_aside: bool = False,
) -> Header:
    """The header for an entry with these events. Only the public ones matter, unless it has none.

    It is by the rules of the given format, so that old entries are checked by their own.
    `unseen_aside` is for an aside whose events are all withheld from a player's export.
    """
    given: dict[str, Any] = {"at": at, "by": by, "audiences": audiences, "key": key}
    given["keyed_by"] = keyed_by if format > 1 else None
    if format > 2 and marks is not BY_HAND:
        given |= marks._asdict()
    if last is None:
        return Header(format=format, seq=1, session=1, running=True, head=1, depth=1, **given)
    seq, session, running = last.seq + 1, last.session, last.running
    head, redo, aside, in_play = last.head, last.redo, last.aside, True
    if unseen_aside and format > 1:
        aside, in_play = seq, False
    parent, used = headers(head), last.used
    scene, round_number = parent.scene, parent.round
    for event in events:
        if isinstance(event, HeadMoved):
            head, in_play = event.head, False
            redo = headers(redo - 1).redo if event.how == "redo" else seq
        elif isinstance(event, ASIDES):
            aside, in_play = seq, False
            if isinstance(event, SessionStarted | SessionEnded):
                session, running = event.number, isinstance(event, SessionStarted)
        elif isinstance(event, SecretUsed):
            used = max(used, event.commitment)
        elif isinstance(event, SceneStarted):
            scene, round_number = seq, 0
        elif isinstance(event, RoundOpened):
            round_number = event.number
            if not running and not amends:
                session, running = session + 1, True
    if in_play:
        head, redo, depth = seq, 0, parent.depth + 1
        skip_depth = depth & (depth - 1)
        given.update(
            parent=parent.seq,
            depth=depth,
            skip=ancestor(headers, parent, skip_depth).seq if skip_depth else 0,
            scene=scene,
            round=round_number,
            amends=amends,
        )
    return Header(
        format=format,
        seq=seq,
        session=session,
        running=running,
        head=head,
        redo=redo,
        aside=aside,
        used=used,
        **given,
    )


def redo_target(headers: Headers, last: Header) -> int | None:
    """The head that the top of the redo stack holds: the one just before it was pushed."""
    return headers(last.redo - 1).head if last.redo else None


def earliest(headers: Headers, start: Header, holds: Callable[[Header], bool]) -> Header:
    """Go back from `start` for as long as `holds` does; it must stay true once it is true."""
    while start.parent:
        if start.skip and holds(far := headers(start.skip)):
            start = far
        elif holds(near := headers(start.parent)):
            start = near
        else:
            break
    return start


def ancestor(headers: Headers, start: Header, depth: int) -> Header:
    while start.depth > depth:
        far_enough = start.skip and start.depth & (start.depth - 1) >= depth
        start = headers(start.skip if far_enough else start.parent)
    return start


def is_on_line(headers: Headers, entry: Header, head: Header) -> bool:
    return entry.is_play and ancestor(headers, head, entry.depth).seq == entry.seq


def fork(headers: Headers, one: Header, other: Header) -> Header:
    """The last entry that two lines share."""
    one, other = ancestor(headers, one, other.depth), ancestor(headers, other, one.depth)
    while one.seq != other.seq:
        if one.skip != other.skip:
            one, other = headers(one.skip), headers(other.skip)
        else:
            one, other = headers(one.parent), headers(other.parent)
    return one


def original(headers: Headers, entry: Header) -> Header:
    """The entry that this one stands for, through any number of amendments."""
    while entry.amends and not entry.inserted:
        entry = headers(entry.amends)
    return entry


def first_of_its_press(headers: Headers, entry: Header) -> Header:
    """An automatic step goes with the command that set it off, and so do the commands of one press."""
    while (entry.automatic or entry.joined) and entry.parent == entry.seq - 1:
        entry = headers(entry.parent)
    return entry


def filed_session(headers: Headers, entry: Header) -> int:
    """The session that an entry counts towards. What falls between two goes to the next."""
    while entry.amends:  # what was inserted goes with the entry after it
        entry = headers(entry.amends)
    if entry.running or headers(entry.seq - 1).running:
        return entry.session
    return entry.session + 1


def due_in_place_of(
    header: Header,
    headers: Headers,
    last: Header | None,
    events: Sequence[Event],
    *,
    format: int,
    unseen_aside: bool,
    is_retracted: bool = False,
) -> Header:
    """What a stored header should be, granted all that its writer was free to choose.

    Where public events are retracted, the header itself must say what they began.
    """
    if is_retracted and last:
        events = [*events, *_begun_by(header, last, headers(last.head))]
    return next_header(
        headers,
        last,
        events,
        at=header.at,
        by=header.by,
        audiences=header.audiences,
        key=header.key,
        keyed_by=header.keyed_by,
        amends=header.amends,
        marks=Marks.of(header),
        format=format,
        unseen_aside=unseen_aside,
    )


def _begun_by(header: Header, last: Header, parent: Header) -> list[Event]:
    if not header.is_play:
        starts = header.running and header.session - last.session in (0, 1)
        return [SessionStarted(header.session)] if starts else []
    begun: list[Event] = [SecretUsed(header.used)]
    if header.scene == header.seq:
        begun.append(SceneStarted(0))
    if header.round == (0 if header.scene == header.seq else parent.round) + 1:
        begun.append(RoundOpened(header.round))
    return begun
