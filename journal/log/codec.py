"""One rule system's commands and events, to and from an entry's parts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Generic, TypeVar, Union

import msgspec
from msgspec import Raw, Struct

from journal import systems
from journal.audience import Viewer
from journal.errors import Damaged, JournalError, Refused, StorageError, Unusable
from journal.log.entries import UNREADABLE, Emitted, Entry, Record, is_withheld
from journal.log.gate import AS_WRITTEN, Gate
from journal.messages import Command, Event, tag_of
from journal.meta import commands as c
from journal.meta.events import ASIDES, HEAD_MOVES
from journal.meta.notebook import commands as notebook
from journal.rules.engine.system import RuleSystem
from journal.rules.shared.events import CampaignCreated
from journal.text import suggest

T = TypeVar("T")

_OUTSIDE_PLAY: tuple[type[Command], ...] = (
    *(c.Undo, c.Redo, c.Rewind, c.Amend),
    *(c.StartSession, c.EndSession, c.Dispute, c.Ruling, c.Disclose),
    *(c.DiscloseSheet, c.SetDealing, c.Cut),
    *(c.AddSeat, c.SetSeat, c.RevokeSeat, c.Reword, c.Share, c.Retract, c.SetOrders),
    *(c.Retell, c.Summarise),
    *(notebook.WritePage, notebook.RenamePage, notebook.RestorePage, notebook.SharePage),
    *(notebook.OpenThread, notebook.CloseThread, notebook.ReopenThread),
)


class _Run(Struct, Generic[T], gc=False):
    events: tuple[T, ...]


class _Given(Struct):
    command: dict[str, Any]


_decode_given = msgspec.json.Decoder(_Given).decode


class Codec:
    """Checks, decodes and filters one rule system's commands and events."""

    def __init__(self, system: RuleSystem[Any]) -> None:
        self.system = system
        self.command_types: dict[str, type[Command]] = {
            tag_of(kind): kind for kind in (*system.deciders, *_OUTSIDE_PLAY)
        }
        self.event_types: tuple[type[Event], ...] = (*system.evolvers, *HEAD_MOVES, *ASIDES)
        any_event: Any = Union[self.event_types]  # noqa: UP007
        self._decode_run = msgspec.json.Decoder(_Run[any_event]).decode

    def checked(self, given: Command | Mapping[str, Any]) -> Command:
        """A command of this system whose every field has its type and is within the limits."""
        try:
            fields = msgspec.json.decode(msgspec.json.encode(given))
        except (UnicodeError, TypeError, RecursionError, msgspec.MsgspecError):
            raise Unusable(
                "The command holds something that is not valid text.",
                hint="check that your terminal or file is in UTF-8",
            ) from None
        tag = fields.get("type") if isinstance(fields, dict) else None
        kind = self.command_types.get(tag) if isinstance(tag, str) else None
        if kind is None:
            raise Unusable(
                f"{self.system.title} has no command of type {str(tag)[:80]!r}.",
                hint=suggest(str(tag)[:80], self.command_types)
                or 'a command looks like {"type": "note", "text": "…"}',
            )
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise _refusal(fields, kind, error) from None

    def has(self, record: Record, index: int) -> bool:
        """Whether a part can be read. Only a player's export lacks any."""
        return True

    def run(self, record: Record, index: int) -> tuple[Event, ...]:
        """The events in one of an entry's parts."""
        try:
            return self._decode_run(record.parts[index]).events
        except UNREADABLE as error:
            raise _unreadable(record, error) from None

    def apply(self, record: Record, state: Any) -> None:
        """Apply all of an entry's events to a state. This is a replay's inner loop."""
        evolvers = self.system.evolvers
        try:
            for run in map(self._decode_run, record.parts[2:]):
                for event in run.events:
                    evolvers[type(event)](state, event)
        except UNREADABLE as error:
            raise _unreadable(record, error) from None

    def events(self, record: Record) -> Iterator[Event]:
        """All that the record holds, sealed ones too."""
        for index in range(2, len(record.parts)):
            if not is_withheld(record.parts[index]):
                yield from self.run(record, index)

    def emitted(self, record: Record) -> list[Emitted]:
        """The same, each with its audience."""
        return [
            (audience, event)
            for index, audience in enumerate(record.header.audiences[1:], start=2)
            for event in self.run(record, index)
        ]

    def command(self, record: Record) -> Command:
        try:
            return self.stored(_decode_given(record.parts[1]).command)
        except (*UNREADABLE, KeyError, TypeError, ValueError):
            seq = record.header.seq
            raise Damaged(f"Entry {seq} holds an unreadable command.", entry=seq) from None

    def stored(self, fields: dict[str, Any]) -> Command:
        """A command that some release accepted. Today's limits do not apply to it."""
        kind = c.Init if fields["type"] == "init" else self.command_types[fields["type"]]
        try:
            return msgspec.convert(fields, kind)
        except msgspec.ValidationError:
            from journal.log.stored_commands import Reading

            return Reading(fields, kind).command

    def parts(self, record: Record, viewer: Viewer, gate: Gate) -> dict[int, tuple[Event, ...]]:
        """By part, the events that a viewer reads."""
        header = record.header
        found = {
            index: self.run(record, index)
            for index in gate.visible(header, viewer)
            if index > 1 and self.has(record, index)
        }
        if header.seq not in gate.entries:
            return found
        for index, audience in enumerate(header.audiences, 1):
            if (header.seq, index) in gate.restated and viewer.sees(audience):
                found[index] = gate.restated[header.seq, index]
        return dict(sorted(found.items()))

    def entry(self, record: Record, viewer: Viewer, gate: Gate = AS_WRITTEN) -> Entry:
        header, parts = record.header, self.parts(record, viewer, gate)
        has_command = gate.shows(header, 1, viewer) and self.has(record, 1)
        return Entry(
            header,
            record.hash,
            self.command(record) if has_command else None,
            tuple(event for run in parts.values() for event in run),
            tuple(gate.audience(header, index) for index, run in parts.items() for _ in run),
            retracted=header.seq in gate.entries
            and any(gate.is_gone((header.seq, n)) for n in range(2, len(record.parts))),
        )


@cache
def codec_for(system: str) -> Codec:
    if system not in systems.SYSTEMS:
        raise StorageError(
            f"This campaign uses the rule system {system!r}, which this program does not have.",
            hint="upgrade journal",
        )
    return Codec(systems.rules_of(system))


def creation_of(record: Record) -> CampaignCreated:
    """The first event of entry 1, which says how to read all the others."""
    with suppress(*UNREADABLE, IndexError):
        first = msgspec.json.decode(record.parts[2], type=_Run[Raw]).events[0]
        created = msgspec.json.decode(first, type=CampaignCreated)
        # The id goes into file names and addresses, and an import brings it from outside.
        asked = _decode_given(record.parts[1]).command.get("system")
        if re.fullmatch("[0-9a-f]{16}", created.id) and created.system == asked:
            return created
    raise Damaged("Entry 1 does not start a campaign.", entry=1)


def _unreadable(record: Record, error: Exception) -> Damaged:
    seq = record.header.seq
    return Damaged(f"Entry {seq} holds an unreadable event: {error}.", entry=seq)


def _refusal(fields: dict[str, Any], kind: type[Command], error: Exception) -> JournalError:
    """Why a command does not fit its type."""
    from journal.log.stored_commands import Misfit, Reading

    try:
        reading = Reading(fields, kind)
    except Misfit as misfit:
        what = misfit.field.replace("_", " ")
        if misfit.missing:
            return Unusable(f"The {what} must be given.", hint="fill it in", field=misfit.field)
        return Unusable(f"The {what} cannot be read: {error}.", field=misfit.field)
    if reading.unknown or not reading.excesses:
        return Unusable(f"This is not a well-formed {tag_of(kind)} command: {error}.")
    excess = reading.excesses[0]
    subject = f"{'Each of the' if excess.in_list else 'The'} {excess.field.replace('_', ' ')}"
    side, change = ("most", "less") if excess.too_much else ("least", "more")
    return Refused(
        f"{subject} must be at {side} {excess.bound:,}{excess.unit}.",
        hint=f"give {change}",
        field=excess.field,
    )
