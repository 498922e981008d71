"""What the story knows of everyone, at the point that it has reached."""

from collections.abc import Iterable

from journal import Status
from projections.recaps.telling.grammar import Subject, group_called, together
from projections.wording.lines import Names


class Cast:
    """It is kept up from events, since a status costs as much as the roster is long.

    Everyone goes by the name that they have at the end.
    """

    def __init__(self, start: Status, end: Status) -> None:
        self.names = Names.of(end)
        self.groups = {member.id for member in end.roster if member.kind == "group"}
        self.characters = {member.id for member in end.roster if member.kind == "character"}
        self.known = {member.id for member in start.roster}  # so far
        self.retired = {member.id for member in start.roster if member.retired}
        self.players: set[str] = set()
        self.down: set[str] = set()  # or dead
        self.sizes: dict[str, int] = {}  # of groups

    def __getitem__(self, who: str) -> Subject:
        name = self.names[who]
        return group_called(name, self.sizes.get(who)) if who in self.groups else Subject(name)

    def all(self, ids: Iterable[str]) -> Subject:
        return together([self[who] for who in ids])

    def set_role(self, who: str, *, npc: bool) -> None:
        (self.players.discard if npc else self.players.add)(who)
