"""Open dealing: commit to a secret, let the players cut, deal from it, and open it afterwards."""

from collections.abc import Iterator

from msgspec import Struct

from journal.audience import EVERYONE, SEALED
from journal.errors import Conflict, Refused, give
from journal.log import chain
from journal.log.entries import Emitted, Record
from journal.log.snapshots import StateCache
from journal.log.stream import Stream
from journal.messages import Event, tag_of
from journal.meta import commands as c
from journal.meta import events as e
from journal.meta.context import MetaContext
from journal.meta.state import Commitment, MetaState
from journal.rules.engine.chance import OpenSecret
from journal.rules.shared.events import SecretUsed
from journal.rules.shared.state import State
from journal.text import clean_text, listed

_USED = f'"type":"{tag_of(SecretUsed)}"'.encode()


def set_dealing(context: MetaContext, command: c.SetDealing) -> list[Emitted]:
    """Sealing opens nothing: a table that turns it off does not want its hands shown."""
    wanted = command.mode == "open"
    if wanted == bool(context.states.meta_state().commitment()):
        raise Refused(
            f"Dealing is {command.mode} already.",
            hint="a new secret is drawn when a session ends" if wanted else None,
            field="mode",
        )
    return [(EVERYONE, e.DealingSet(wanted)), *(_committed(context) if wanted else ())]


def _committed(context: MetaContext) -> list[Emitted]:
    secret = context.new_secret()
    digest = chain.digest(secret.encode())
    return [(EVERYONE, e.SecretCommitted(digest)), (SEALED, e.SecretSealed(secret))]


def at_the_end_of_a_session(context: MetaContext) -> list[Emitted]:
    """In mid-round the hands are still being played, so the secret serves the next session too."""
    stream, present = context.stream, context.states.meta_state().commitment()
    if present is None or context.states.at(stream.last.head).in_round:
        return []
    return [(EVERYONE, _opening(stream, present, present.entry)), *_committed(context)]


def open_again(context: MetaContext, after: int) -> None:
    """Open what an amendment's stand-ins have drawn from secrets that were opened before."""
    stream, meta = context.stream, context.states.meta_state()
    records = stream.scan(after + 1, len(stream), _USED)
    for entry in sorted({used for record in records for used in _used_by(stream, record)}):
        if (commitment := meta.commitment_at(entry)).openings:
            opened = _opening(stream, commitment, after + 1)
            context.append(c.SetDealing("open"), [(EVERYONE, opened)], context.actor)


def _opening(stream: Stream, commitment: Commitment, first: int) -> e.SecretOpened:
    parts = tuple(
        (record.header.seq, index)
        for record in stream.scan(first, len(stream), _USED)
        if commitment.entry in _used_by(stream, record)
        for index in range(2, len(record.parts))
        if stream.codec.run(record, index)[0].opens_with == "secret"
    )
    return e.SecretOpened(commitment.entry, _secret(stream, commitment), parts)


def _used_by(stream: Stream, record: Record) -> list[int]:
    return [v.commitment for v in stream.codec.events(record) if isinstance(v, SecretUsed)]


def cut(context: MetaContext, command: c.Cut) -> list[Event]:
    stream, actor = context.stream, context.actor
    present = context.states.meta_state().commitment()
    if present is None:
        raise Refused(
            "Dealing is sealed, so there is nothing to cut.",
            hint="the GM can turn open dealing on",
            remedies=[give("dealing", mode="open")],
        )
    if actor.gm:
        raise Refused(
            "A cut is a player's.", hint="let each player give theirs, as their character"
        )
    if command.commitment not in (None, present.entry):
        raise Conflict("Another secret has been drawn since.", hint="cut that one")
    if stream.last.used == present.entry:
        raise Refused(
            "This secret has been dealt from, so it is too late to cut it.",
            hint="cut the next one, which is drawn when the session ends",
        )
    if not (characters := still_to_cut(present, actor.characters)):
        state = context.states.at(stream.last.head)
        names = [state.name(who) for who in actor.characters if who in state.roster]
        raise Refused(
            f"This secret has been cut for {listed(names) or 'you'} already.",
            hint="each player cuts once a secret",
        )
    return [e.SecretCut(present.entry, characters, clean_text(command.words, "cut", field="words"))]


def still_to_cut(commitment: Commitment, characters: tuple[str, ...]) -> tuple[str, ...]:
    done = {who for cutters in commitment.cuts.values() for who in cutters}
    return tuple(who for who in characters if who not in done)


def open_secret(stream: Stream, meta: MetaState, at: int | None = None) -> OpenSecret | None:
    """What is dealt from now. A stand-in gives `at`, its first entry, and keeps that one's luck."""
    commitment = meta.commitment(at)
    if commitment is None:
        return None
    return OpenSecret(commitment.entry, _secret(stream, commitment), cuts_of(stream, commitment))


def cuts_of(stream: Stream, commitment: Commitment) -> tuple[tuple[tuple[str, ...], str], ...]:
    events = (event for seq in commitment.cuts for event in stream.codec.events(stream.record(seq)))
    return tuple((v.characters, v.words) for v in events if isinstance(v, e.SecretCut))


def _secret(stream: Stream, commitment: Commitment) -> str:
    events = stream.codec.events(stream.record(commitment.entry))
    return next(event.secret for event in events if isinstance(event, e.SecretSealed))


def openings(stream: Stream, meta: MetaState, within: range) -> Iterator[e.SecretOpened]:
    """Those that can have parts of these entries. The log leaves such parts out: they are whole decks."""
    begun = (each for each in meta.commitments if each.entry < within.stop)
    for seq in (seq for each in begun for seq in each.openings if seq >= within.start):
        events = stream.codec.events(stream.record(seq))
        yield from (event for event in events if isinstance(event, e.SecretOpened))


def not_cut(state: State, commitment: Commitment, seated: frozenset[str]) -> tuple[str, ...]:
    """The heroes in the scene, and whoever is played from a seat, that have no cut."""
    players = (
        m.id
        for m in state.roster.values()
        if m.kind == "character" and not (m.retired or m.hidden)
        if m.id in seated or (m.present and state.sheet_audience(m.id) == EVERYONE)
    )
    return still_to_cut(commitment, tuple(players))


class Dealing(Struct, frozen=True):
    """Where open dealing stands."""

    open: bool
    commitment: int | None = None  # the entry that holds the present secret
    used: bool = False  # it has been dealt from, so cuts are closed
    cut: tuple[str, ...] = ()  # characters' names
    not_cut: tuple[str, ...] = ()
    words: dict[str, str] = {}  # of the cuts, by character's id


def standing(stream: Stream, states: StateCache) -> Dealing:
    meta = states.meta_state()
    if (present := meta.commitment()) is None:
        return Dealing(False)
    state = states.at(stream.last.head)
    words = {who: said for characters, said in cuts_of(stream, present) for who in characters}
    cut = tuple(state.name(who) for who in words if who in state.roster)
    missing = tuple(map(state.name, not_cut(state, present, meta.seated())))
    return Dealing(True, present.entry, stream.last.used == present.entry, cut, missing, words)
