"""What the projections need from a rule system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from journal import Campaign, Entry, Event, Remedy, Status, Viewer, systems
from journal.rules.shared.state import Listing
from projections.wording.lines import Line, Names

if TYPE_CHECKING:
    from projections.readmodel.schema import Row, SqlTable
    from projections.recaps.model import Face, Grid
    from projections.recaps.telling.corrections import Corrections
    from projections.recaps.telling.grammar import Subject
    from projections.recaps.telling.teller import Teller
    from projections.replays.model import Showing, Standing

S = TypeVar("S", bound=Status, contravariant=True)

# What a diff compares: (id, aspect) to its value in the table's words.
Aspects = dict[tuple[str, str], str]
Deed = tuple[str, Literal["did", "suffered"], str]  # whose it is, and a sentence without a subject


class Section(Struct, frozen=True):
    """A heading, and labels with their values. All is plain text in the table's words."""

    title: str
    rows: list[tuple[str, str]]


class Advice(NamedTuple):
    text: str
    label: str = ""  # what the remedies do, as an order: "Bring them in"
    remedies: tuple[Remedy, ...] = ()  # to be given together


class Spelling(NamedTuple):
    """Where a system's commands are not typed just as their fields are named."""

    arguments: Mapping[str, tuple[str, ...]]  # by tag, where they are not the required fields
    verbs: Mapping[str, str]  # by tag
    flags: Mapping[str, str]  # by field
    opposites: Mapping[str, str]  # by field: the flag for False
    word: Callable[[Mapping[str, Any]], str] = str  # for a struct in a list


class Reading(NamedTuple):
    """A value on one line of a recap's chart."""

    chart: str  # a title, or an id
    who: str
    value: int | None  # None once the viewer may no longer know it
    goal: int | None = None


class Plight(NamedTuple):
    """How a character or group in play is."""

    id: str
    subject: "Subject"
    how: str  # a sentence without its subject, or nothing
    foe: bool
    hidden: bool
    present: bool
    hurt: bool
    dead: bool = False

    @property
    def is_at_hand(self) -> bool:
        return not self.hidden and (self.present or not self.foe)


class Story(Protocol[S]):
    """Finds what is worth telling in play."""

    def has_arithmetic(self, entry: Entry, /) -> bool:
        """Whether a recap shows the entry round by round."""

    def faces_in(self, entry: Entry, /) -> "list[Face]": ...

    def card_name(self, code: str, /) -> str: ...

    def put_right(self, corrections: "Corrections", /) -> None:
        """Work each correction into the entry that it corrects."""

    def teller(self, start: S, end: S, view: Campaign, /) -> "Teller": ...

    def fighters(self, entries: Iterable[Entry], /) -> set[str]:
        """Who attacked, or was attacked."""


class Gauges(Protocol):
    """What a recap charts, followed from event to event."""

    def at_the_start(self) -> Iterable[Reading]: ...

    def after(self, event: Event, /) -> Iterable[Reading]: ...


class Figures(Protocol[S]):
    """A recap's numbers."""

    def plights(self, status: S, /) -> Iterable[Plight]: ...

    def unfinished(self, status: S, /) -> Iterable[str]:
        """Whatever else is still going on, a sentence each."""

    def figures(
        self, entries: list[Entry], end: S, /
    ) -> "tuple[dict[str, dict[str, Any]], Grid]": ...

    def gauges(self, start: S, viewer: Viewer, /) -> Gauges: ...


class Staging(Protocol[S]):
    """What a replay shows. Other events get no frame."""

    @property
    def STAGED(self) -> tuple[type[Event], ...]:
        """The events that `showings` puts on the stage."""

    @property
    def TOLD(self) -> tuple[type[Event], ...]:
        """The events whose narration is shown."""

    def showings(self, entry: Entry, names: Names, /) -> "Iterable[Showing]": ...
    def standing(self, status: S, member: Listing, /) -> "Standing": ...
    def faces(self, cards: Iterable[str], /) -> "Iterable[Face]": ...


class ReadModel(Protocol):
    """A system's own SQL tables and views, and the rows that its events add."""

    @property
    def TABLES(self) -> "tuple[SqlTable, ...]": ...

    @property
    def VIEWS(self) -> Mapping[str, str]: ...

    def rows(self, event: Event, entry: Entry, campaign: Campaign, /) -> "Iterable[Row]": ...

    def label_in(self, event: Event, /) -> str | None:
        """A player's own words for an action."""

    def deeds(self, event: Event, names: Names, /) -> Iterable[Deed]:
        """For the pages of those concerned. Each is made from this event alone."""

    def is_paperwork(self, event: Event, /) -> bool:
        """Whether it concerns someone without their taking part in a scene."""


class Projections(Protocol[S]):
    """How one system's events and status are read. The last four import their modules on use."""

    @property
    def narrators(self) -> Mapping[type[Event], Callable[..., Line | list[Line] | None]]: ...

    @property
    def advisers(self) -> Mapping[type[Event], Callable[..., Iterable[Advice]]]:
        """Each takes its event, the present status and the viewer."""

    @property
    def rulebook(self) -> Mapping[str, str]:
        """Each rule in a sentence."""

    @property
    def summaries(self) -> Mapping[str, Callable[[S], dict[str, Any]]]:
        """Such as `health`, by name."""

    @property
    def spelling(self) -> Spelling: ...

    def waiting(self, status: S, /) -> str:
        """What the table waits for, and the command that would answer."""

    def aspects(self, status: S, /) -> Aspects: ...

    def put_back(self, before: S, after: S, /) -> list[str]:
        """What to do with real cards, to get from one point to the other."""

    def sheet_fields(self, status: S, name: str, /) -> dict[str, Any]:
        """What the status has on a character or group in play, by their full name."""

    def sheet_sections(self, status: S, name: str, /) -> list[Section]:
        """The same in the table's words."""

    def written(self, cards: Sequence[str], /) -> str:
        """Cards as they were typed, in the marks of a line."""

    def shown(self, event: Event, /) -> str:
        """The cards or dice that an event put before its audience."""

    def story(self) -> Story[S]: ...

    def figures(self) -> Figures[S]: ...

    def staging(self) -> Staging[S]: ...
    def read_model(self) -> ReadModel: ...


def projections_of(system: str) -> Projections[Status]:
    found: Projections[Status] = systems.load("projections", system)
    return found
