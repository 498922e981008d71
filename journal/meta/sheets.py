"""Opening a foe's sheet to everyone, with its history and the arithmetic that used it."""

from collections.abc import Iterator

import msgspec

from journal.audience import EVERYONE, GM_ONLY
from journal.errors import Refused
from journal.log import chain, history
from journal.log.entries import Record
from journal.messages import Event
from journal.meta import commands as c
from journal.meta.context import MetaContext
from journal.meta.events import SheetDisclosed
from journal.meta.state import MetaState
from journal.rules.engine.draft import find, refuse_hidden
from journal.rules.shared.state import State


def disclose_sheet(context: MetaContext, command: c.DiscloseSheet) -> list[Event]:
    stream = context.stream
    state = context.states.at(stream.last.head)
    member = find(
        state, context.actor, command.name, "character", "group", retired=True, field="name"
    )
    refuse_hidden(member)
    earlier = [
        each for each in context.states.meta_state().sheets.values() if each.who == member.id
    ]
    begun = SheetDisclosed(member.id, member.name, len(stream), (), digest(state, member.id))
    disclosed = _with_parts(context, begun, 1)
    if not disclosed.parts and (earlier or state.sheet_audience(member.id) == EVERYONE):
        raise Refused(
            f"Everyone can see all of {member.name}'s sheet already.",
            hint="name a foe whose sheet is still secret",
            field="name",
        )
    return [disclosed]


def disclose_again(context: MetaContext, amended: int, after: int) -> None:
    """The stand-ins that follow entry `after` are as open as the entries that they stand for."""
    stream = context.stream
    first = history.original(stream.header, stream.header(amended)).seq
    latest = {each.who: each for each in context.states.meta_state().sheets.values()}
    for earlier in [each for each in latest.values() if each.through >= first]:
        renewed = _with_parts(context, earlier, after + 1)
        context.append(c.DiscloseSheet(earlier.name), [(EVERYONE, renewed)], context.actor)


def digest(state: State, who: str) -> str:
    return chain.digest(msgspec.json.encode(state.sheet_of(who), order="sorted"))


def shown_to_all(meta: MetaState, state: State, head: int, *, is_whole: bool) -> frozenset[str]:
    """The disclosed sheets, unless they have changed in secret since; a player's export cannot tell."""
    return frozenset(
        each.who
        for each in meta.sheets.values()
        if (member := state.roster.get(each.who))
        and not (member.retired or member.hidden)
        and (head <= each.through or (is_whole and digest(state, each.who) == each.digest))
    )


def _with_parts(context: MetaContext, disclosed: SheetDisclosed, first: int) -> SheetDisclosed:
    stream, meta = context.stream, context.states.meta_state()
    opened, parts, whole = context.states.gate().opened, [], disclosed.whole
    reach = {each.who: each.through for each in meta.sheets.values()}
    reach[disclosed.who] = disclosed.through
    for record in stream.scan(first, len(stream), f'"{disclosed.who}"'.encode()):
        origin = history.original(stream.header, record.header).seq
        allowed = {who for who, through in reach.items() if origin <= through}
        for index, run, needed in _secret_parts(context, record):
            place = (record.header.seq, index)
            if disclosed.who not in allowed or disclosed.who not in needed or place in opened:
                continue
            if needed <= allowed and all(event.opens_with == "sheet" for event in run):
                parts.append(place)
            elif any(getattr(event, "who", None) == disclosed.who for event in run):
                whole = False
    return msgspec.structs.replace(disclosed, parts=tuple(parts), whole=whole)


def _secret_parts(
    context: MetaContext, record: Record
) -> Iterator[tuple[int, tuple[Event, ...], set[str]]]:
    """Each part for the GM alone, with the secret sheets that it has numbers from."""
    stream = context.stream
    for index, audience in enumerate(record.header.audiences[1:], 2):
        if audience != GM_ONLY:
            continue
        run, needed = stream.codec.run(record, index), set[str]()
        for event in (event for event in run if event.opens_with == "sheet"):
            if who := getattr(event, "who", None):
                needed.add(who)
            else:  # a sum, which may have terms from both sides
                state = context.states.at(record.header.parent)
                sides = stream.codec.system.sides(list(stream.codec.events(record)))
                needed.update(who for who in sides if state.sheet_audience(who) == GM_ONLY)
        yield index, run, needed
