"""The table as one viewer may see it. Each rule system extends this with its own fields."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from msgspec import Struct

from journal.audience import Viewer
from journal.rules.engine.options import Option
from journal.rules.engine.pace import AllOrders
from journal.rules.shared.events import Kind
from journal.rules.shared.state import Listing, Member, State

S = TypeVar("S", bound=State)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Viewpoint(NamedTuple):
    """Who is looking, and what is known from outside the game."""

    viewer: Viewer
    system: str
    options: Mapping[str, Option]
    entries: int
    head: int
    session: int
    shared: dict[Hashable, Any]  # with the others who look at the same moment
    seated: frozenset[str] = frozenset()
    disclosed: bool = False  # the open round has since been disclosed
    open_sheets: frozenset[str] = frozenset()
    orders: AllOrders = {}
    brief: bool = False  # it is enough to know which moves there are

    def once(self, work: Callable[[S, *Arguments], T], state: S, *arguments: *Arguments) -> T:
        """What the state and these arguments alone decide is worked out once for all viewers."""
        if (key := (work, arguments)) not in self.shared:
            self.shared[key] = work(state, *arguments)
        result: T = self.shared[key]
        return result

    def sees_sheet(self, state: State, who: str) -> bool:
        return who in self.open_sheets or self.viewer.sees(state.sheet_audience(who))


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A command that the viewer can give now. Each system adds the choices of its own moves."""

    type: str  # the command's tag
    name: str | None = None  # who makes it
    due: bool = False  # play waits for it
    targets: Sequence[str] = ()  # whom it can be aimed at, or given for
    needs: Sequence[str] = ()  # fields that it must have now, though it usually need not
    takes: Sequence[str] = ()  # fields that it may have now, though it usually may not
    blind: bool = False  # it depends on something secret from the viewer, so it may be refused


class Awaited(Struct, frozen=True):
    """Someone whom the table is waiting for. Everyone may know this."""

    name: str
    to: str  # what they are to do
    blocks: bool  # play does not go on without them, unless the GM overrides it


class Status(Struct, frozen=True, kw_only=True):
    """The table at one moment, for one viewer: what `status --json` prints."""

    campaign: str
    system: str
    entries: int
    head: int
    round: int
    in_round: bool
    session: int
    scene: int
    scene_title: str | None
    waiting_for: list[str]
    due: str  # the command that moves play on
    options: dict[str, str]
    roster: list[Listing]
    awaited: list[Awaited]
    moves: Sequence[Move]

    @property
    def waits_for_the_gm(self) -> bool:
        """Even while players are awaited too."""
        return False

    def of(self, member: Listing) -> Struct:
        """The character, group or task that a member of the roster is, unless they are retired."""
        raise NotImplementedError


def shared_fields(state: State, viewpoint: Viewpoint) -> dict[str, Any]:
    return {
        "campaign": state.campaign,
        "system": viewpoint.system,
        "entries": viewpoint.entries,
        "head": viewpoint.head,
        "round": state.round,
        "in_round": state.in_round,
        "session": viewpoint.session,
        "scene": state.scene,
        "scene_title": state.scene_title,
        "options": {n: state.options.get(n, o.default) for n, o in viewpoint.options.items()},
        "roster": viewpoint.once(roster_for, state, viewpoint.viewer.gm),
    }


def roster_for(state: State, is_gm: bool) -> list[Listing]:
    return state.cast.listings(hidden_too=is_gm)


def in_view(state: State, viewer: Viewer, kind: Kind) -> list[Member]:
    return [
        member
        for member in state.cast.in_play
        if member.kind == kind and (viewer.gm or not member.hidden)
    ]


def belongings(state: State, who: str, *, sees_sheet: bool) -> dict[str, Any]:
    """The `possessions` and `tags` of a character or group."""
    return {
        "possessions": dict(state.possessions.get(who, ())) if sees_sheet else None,
        "tags": dict(state.tags.get(who, ())),
    }
