"""Following play from a player's part of the record: for their audit, and to read their export.

The state is the system's own, with gaps. What was never seen holds a stand-in value, so the checks
ask what is known before they rely on it.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from journal.audience import Viewer
from journal.errors import MISFITS
from journal.ids import ids_in
from journal.messages import Command, Event
from journal.rules.engine import differences
from journal.rules.engine.chance import OpenSecret
from journal.rules.engine.handlers import Handlers
from journal.rules.shared import events as e
from journal.rules.shared.foe_health import FOE_HEALTH
from journal.rules.shared.state import Member, State

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)

_KINDS: dict[str, e.Kind] = {"c": "character", "g": "group", "t": "task"}


def _numbers(who: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]{1,18}", who)]


class Sight(NamedTuple):
    """One event's place in its entry, and what the player knows there."""

    earlier: Sequence[Event]
    later: Sequence[Event]
    origin: int
    by: Viewer
    own: frozenset[str]  # the player's characters
    knows: Callable[[str], bool]  # all of someone's sheet
    commitment: int  # what this entry's luck must come from; 0 where dealing is sealed
    secret: OpenSecret | None  # that secret, once it has been opened
    words: differences.InWords

    def before(self, kind: type[E]) -> list[E]:
        return [event for event in self.earlier if isinstance(event, kind)]

    def after(self, kind: type[E]) -> list[E]:
        return [event for event in self.later if isinstance(event, kind)]

    def differs(self, recorded: Event, due: Event) -> Iterator[str]:
        if recorded != due:
            yield differences.between(recorded, due, self.words)

    def follows(self, kind: type[Event], due: Sequence[Event]) -> Iterator[str]:
        """The entry's later events of a kind must be just these."""
        if found := differences.between_lists(self.after(kind), due, self.words):
            yield found

    def is_new(self, event: Event) -> bool:
        """Whether it is about someone whom this entry adds."""
        return any(added.who == getattr(event, "who", None) for added in self.after(e.Added))

    def unannounced_luck(self, what: str) -> Iterator[str]:
        if self.commitment and e.SecretUsed(self.commitment) not in (*self.earlier, *self.later):
            yield f"{what} did not come from the secret that the players could cut."


Check = Callable[[Any, Any, Sight], Iterator[str]]
F = TypeVar("F", bound=Check)


class Checks(dict[type[Event], list[Check]]):
    """By type of event. Each is given the state just before the event, and says what is wrong."""

    def on(self, *types: type[Event]) -> Callable[[F], F]:
        def register(check: F) -> F:
            for kind in types:
                self.setdefault(kind, []).append(check)
            return check

        return register


class PlayerAudit(Generic[S]):
    state: type[S]
    evolvers: ClassVar[Handlers[Event]]
    checks: ClassVar[Sequence[Checks]]
    # The fields that cannot be compared then.
    blind: ClassVar[Mapping[type[Event], tuple[str, ...]]] = {}
    # What an audit says that it checked, singular and plural, with the events that count for each.
    covers: ClassVar[Mapping[tuple[str, str], tuple[type[Event], ...]]]

    def evolve(self, state: S, event: Event, later: Sequence[Event]) -> None:
        """An event that cannot be placed, for want of those that were withheld, is passed over."""
        if isinstance(event, e.OptionSet) and event.option == FOE_HEALTH.name:
            return  # it would show numbers that are not in a player's part of the record
        for who in ids_in([event]):
            if who != "gm" and not isinstance(event, e.Added):
                self._know_of(state, who, event)
        with suppress(*MISFITS):
            self.fill_gaps(state, event, later)
            self.evolvers[type(event)](state, event)

    def _know_of(self, state: S, who: str, event: Event) -> None:
        """Someone can appear who was hidden, or who came with a rehearsal's cast."""
        member = state.roster.get(who)
        if member is None or member.hidden:
            state.roster_changed()
        if member is None:
            member = state.roster[who] = Member(who, _KINDS.get(who[:1], "character"), "", True)
            self.add(state, member)
            # An id has the number of the entry that added its owner.
            state.roster = dict(sorted(state.roster.items(), key=lambda item: _numbers(item[0])))
        if isinstance(event, e.Revealed):
            member.name = event.name
        elif not member.name and not event.opens_with and not isinstance(event, e.NoteAdded):
            member.name, member.hidden = f"someone ({who})", False

    # What a rule system adds

    def add(self, state: S, member: Member) -> None:
        """Stand-in values for someone of whom nothing is known yet."""
        raise NotImplementedError

    def fill_gaps(self, state: S, event: Event, later: Sequence[Event]) -> None:
        """Put into the state what an event shows must have been there."""
        raise NotImplementedError

    def start_from(self, state: S) -> None:
        """Note what a player would know of a whole state, which is one between rounds."""
        raise NotImplementedError

    def has_sheet(self, state: S, who: str) -> bool:
        """Whether their numbers have ever been seen."""
        raise NotImplementedError

    def can_repeat(self, state: S, command: Command, played: str | None, sight: Sight) -> bool:
        """Whether a command that was given again depended only on what the player knows."""
        raise NotImplementedError

    def is_sure(self, state: S, event: Event, sight: Sight) -> bool:
        """Whether a command that is given again gives this event, or lacks it, whatever is secret."""
        raise NotImplementedError
