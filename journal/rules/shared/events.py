"""The events of play that every rule system shares. These types are a storage format."""

from typing import Any, Literal

from msgspec import Struct

from journal.messages import Event, Id, WordsIn

Kind = Literal["character", "group", "task"]


class CampaignCreated(Event, frozen=True, tag="campaign.created"):
    id: str
    name: str
    system: str
    seeded: bool = False

    def by_discretion(self) -> bool:
        return self.seeded


class SecretDrawn(Event, frozen=True, tag="secret.drawn"):
    secret: str


class SecretUsed(Event, frozen=True, tag="secret.used"):
    """With open dealing: this entry's cards or dice come from the secret of that commitment."""

    since = 2
    commitment: int


class CastCopied(Event, frozen=True, tag="cast.copied"):
    """In a rehearsal's entry 1, sealed: the state that it starts from. See copying.py."""

    since = 2
    state: dict[str, Any]


class OptionSet(Event, frozen=True, tag="option.set"):
    option: str
    value: str


class Added(Event, frozen=True, tag="roster.added"):
    who: Id
    kind: Kind
    name: str
    hidden: bool = False
    in_scene: bool = True


class Renamed(Event, frozen=True, tag="roster.renamed"):
    who: Id
    name: str
    was: str


class Retired(Event, frozen=True, tag="roster.retired"):
    who: Id


class Recalled(Event, frozen=True, tag="roster.recalled"):
    who: Id


class Revealed(Event, frozen=True, tag="roster.revealed"):
    who: Id
    kind: Kind
    name: str


class SceneStarted(Event, frozen=True, tag="scene.started"):
    words_in = WordsIn("scene", "title", "number")
    number: int
    title: str | None = None
    cast: tuple[Id, ...] | None = None  # None is everyone, later additions too


class Joined(Event, frozen=True, tag="scene.joined"):
    who: Id


class Left(Event, frozen=True, tag="scene.left"):
    who: Id


class RoundOpened(Event, frozen=True, tag="round.opened"):
    number: int


class RoundEnded(Event, frozen=True, tag="round.ended"):
    number: int


class NoteAdded(Event, frozen=True, tag="note.added"):
    words_in = WordsIn("note", "text")
    text: str
    secret: bool = False
    to: Id | None = None
    speaker: Id | None = None  # from format 3, where a player chose one of their characters


class EntryCorrected(Event, frozen=True, tag="entry.corrected"):
    entry: int


class PlayerReady(Event, frozen=True, tag="player.ready"):
    weight = "passing"
    who: Id


class FoesReadied(Event, frozen=True, tag="foes.ready"):
    since = 3
    weight = "passing"


class OrdersFollowed(Event, frozen=True, tag="orders.followed"):
    """The move in this entry was made by its character's standing orders."""

    since = 3
    who: Id


class Overruled(Event, frozen=True, tag="rule.overruled"):
    """The GM set a rule aside."""

    who: Id
    rule: str
    what: str
    reason: str

    def by_discretion(self) -> bool:
        return True


class ReasonGiven(Event, frozen=True, tag="reason.given"):
    """The reason that the event before it leaves out, because it is about a secret move."""

    since = 3
    reason: str


class MoveEntered(Event, frozen=True, tag="move.entered"):
    """A seated player's move did not come from their seat."""

    since = 2
    who: Id
    by_gm: bool = False  # or else in the player's name, by whoever holds the journal

    def by_discretion(self) -> bool:
        return True


class SheetTouched(Event, frozen=True, tag="sheet.touched"):
    """For everyone: a secret sheet's numbers or weapons were changed during a round."""

    since = 2
    who: Id

    def by_discretion(self) -> bool:
        return True


class Copied(Event, frozen=True, tag="roster.copied"):
    since = 2
    who: Id
    original: Id


class Change(Struct, frozen=True, gc=False):
    what: str  # in the table's words
    before: int
    after: int


class SheetChanged(Event, frozen=True, tag="sheet.changed"):
    """For the log: how the sheet or weapon that was just set differs from the old one."""

    opens_with = "sheet"
    since = 2
    who: Id
    changes: tuple[Change, ...]
    weapon: str | None = None


class WeaponRemoved(Event, frozen=True, tag="character.weapon-removed"):
    sets_sheet = True
    opens_with = "sheet"
    since = 2
    who: Id
    weapon: str


class PossessionChanged(Event, frozen=True, tag="possession.changed"):
    opens_with = "sheet"
    since = 2
    who: Id
    thing: str
    before: int
    after: int
    other: Id | None = None  # from format 3: whom it was given to, or came from


class PossessionsSet(Event, frozen=True, tag="possessions.set"):
    """All that someone has, when they are new or their sheet becomes public."""

    opens_with = "sheet"
    since = 2
    who: Id
    possessions: dict[str, int]


class Tagged(Event, frozen=True, tag="tag.set"):
    since = 2
    who: Id
    text: str
    rounds: int | None = None


class TagCounted(Event, frozen=True, tag="tag.counted"):
    since = 2
    who: Id
    text: str
    rounds: int  # still to go


class Untagged(Event, frozen=True, tag="tag.removed"):
    since = 2
    who: Id
    text: str
    expired: bool = False
