"""The events of play that every rule system shares. These types are a storage format."""

from typing import Literal

from journal.messages import Event

Kind = Literal["character", "group", "task"]


class CampaignCreated(Event, frozen=True, tag="campaign.created"):
    id: str
    name: str
    system: str
    seeded: bool = False


class SecretDrawn(Event, frozen=True, tag="secret.drawn"):
    secret: str


class OptionSet(Event, frozen=True, tag="option.set"):
    option: str
    value: str


class Added(Event, frozen=True, tag="roster.added"):
    who: str
    kind: Kind
    name: str
    hidden: bool = False
    in_scene: bool = True


class Renamed(Event, frozen=True, tag="roster.renamed"):
    who: str
    name: str
    was: str


class Retired(Event, frozen=True, tag="roster.retired"):
    who: str


class Recalled(Event, frozen=True, tag="roster.recalled"):
    who: str


class Revealed(Event, frozen=True, tag="roster.revealed"):
    who: str
    kind: Kind
    name: str


class SceneStarted(Event, frozen=True, tag="scene.started"):
    number: int
    title: str | None = None
    cast: tuple[str, ...] | None = None  # None is everyone, later additions too


class Joined(Event, frozen=True, tag="scene.joined"):
    who: str


class Left(Event, frozen=True, tag="scene.left"):
    who: str


class RoundOpened(Event, frozen=True, tag="round.opened"):
    number: int


class RoundEnded(Event, frozen=True, tag="round.ended"):
    number: int


class NoteAdded(Event, frozen=True, tag="note.added"):
    text: str
    secret: bool = False
    to: str | None = None


class EntryCorrected(Event, frozen=True, tag="entry.corrected"):
    entry: int


class PlayerReady(Event, frozen=True, tag="player.ready"):
    who: str


class Overruled(Event, frozen=True, tag="rule.overruled"):
    """The GM set a rule aside."""

    who: str
    rule: str
    what: str
    reason: str
