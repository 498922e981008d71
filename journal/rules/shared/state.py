"""The part of the state that every rule system has: roster, scene, round and options."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from msgspec import Struct

from journal.audience import Audience
from journal.errors import Remedy
from journal.messages import Rewording, Wording
from journal.rules.shared.events import Kind


class Member(Struct, array_like=True, gc=False):
    """A character, group or task on the roster."""

    id: str
    kind: Kind
    name: str
    hidden: bool = False
    in_scene: bool = True
    retired: bool = False
    former: tuple[str, ...] = ()  # the latest few names that everyone knew
    hidden_former: tuple[str, ...] = ()  # and those from before the reveal

    @property
    def present(self) -> bool:
        return self.in_scene and not self.hidden and not self.retired

    def listing(self) -> "Listing":
        return Listing(self.id, self.name, self.kind, self.hidden, self.retired, self.present)


class Listing(Struct, frozen=True, gc=False):
    """A member, as a status lists them."""

    id: str
    name: str
    kind: Kind
    hidden: bool
    retired: bool
    present: bool


class Cast:
    """A roster, sorted once so that those who are retired cost no work at each look."""

    def __init__(self, members: list[Member]) -> None:
        self.in_play = [m for m in members if not m.retired]
        self.retired_names = [m.name for m in members if m.retired]
        self.names_but_tasks = [m.name for m in members if m.kind != "task"]
        self._members = members
        self._listed: dict[bool, tuple[list[Listing], list[tuple[int, Member]]]] = {}

    def listings(self, *, hidden_too: bool) -> list[Listing]:
        if hidden_too not in self._listed:
            known = [m for m in self._members if hidden_too or not m.hidden]
            changing = [(place, m) for place, m in enumerate(known) if not m.retired]
            self._listed[hidden_too] = ([m.listing() for m in known], changing)
        first, changing = self._listed[hidden_too]
        now = first.copy()
        for place, member in changing:
            now[place] = member.listing()
        return now


class State(Struct, dict=True):
    """Everything that the next decision may depend on. It grows with the roster, not with time."""

    # The system's own command for a new member of each kind, for when a name finds nobody.
    how_to_add: ClassVar[Mapping[Kind, Remedy]] = {}

    campaign: str = ""
    secret: str = ""
    options: dict[str, str] = {}  # only those that were set
    roster: dict[str, Member] = {}
    scene: int = 0
    scene_title: str | None = None
    open_cast: bool = True
    round: int = 0
    in_round: bool = False
    ready: list[str] = []
    foes_ready: bool = False
    possessions: dict[str, dict[str, int]] = {}  # by owner
    tags: dict[str, dict[str, int | None]] = {}  # by bearer, each with the rounds that it has left

    @cached_property
    def cast(self) -> Cast:
        return Cast(list(self.roster.values()))

    def roster_changed(self) -> None:
        """After someone is added, renamed, revealed, retired or recalled."""
        vars(self).pop("cast", None)

    def start_afresh(self) -> None:
        """Keep the cast, its wounds and the options. Forget the scene, the round and all luck."""
        self.secret, self.scene, self.scene_title = "", 0, None
        self.round, self.in_round, self.ready, self.foes_ready = 0, False, [], False

    def reword(self, new: Rewording) -> None:
        if self.scene_title:
            self.scene_title = new(Wording("scene", self.scene_title, self.scene))

    def name(self, who: str) -> str:
        return self.roster[who].name

    def sheet_audience(self, who: str) -> Audience:
        """Who may see a character's or group's sheet. Each system says."""
        raise NotImplementedError

    def sheet_of(self, who: str) -> object:
        """All that is as secret as a character's or group's sheet."""
        raise NotImplementedError
