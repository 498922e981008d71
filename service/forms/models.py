"""What the templates print. Screens and rule systems build these, and templates decide nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from journal import Command
from projections.recaps.model import Face
from projections.systems import Section
from projections.wording.lines import Line, Tone

Fields = dict[str, Any]  # of a tagged command


class Button(Struct, array_like=True):
    """It gives commands, opens a dialog, shows a seat's link, copies a text, or goes to an address."""

    label: str
    commands: Sequence[Fields] = ()
    opens: Mapping[str, object] | None = None
    invites: str | None = None
    goes: str | None = None
    primary: bool = False
    quiet: bool = False  # it is seldom wanted
    disabled: bool = False
    takes_fields: bool = True  # those of its form go into the command
    answers: str | None = None  # the step that it is for: see `Screens.step`
    stays: bool = False  # its dialog stays open afterwards
    about: str | None = None  # whom it is for, where several buttons have one label
    copies: str | None = None  # a text for the clipboard
    saves: tuple[str, str] | None = None  # the name and text of a small file


def gives(label: str, type: str, /, *, primary: bool = True, **fields: Any) -> Button:
    return Button(label, [{"type": type, **fields}], primary=primary)


def opens(label: str, dialog: str, /, *, about: str | None = None, **values: object) -> Button:
    return Button(label, opens={"do": dialog, **values}, about=about)


class Link(NamedTuple):
    label: str
    url: str
    current: bool = False
    note: str = ""


class Menu(NamedTuple):
    label: str
    links: list[Link]

    @property
    def chosen(self) -> bool:
        return any(link.current for link in self.links)


class Choice(NamedTuple):
    value: str
    label: str
    note: str = ""
    face: Face | None = None
    worth: int | None = None
    disabled: bool = False


class Group(NamedTuple):
    title: str
    choices: Sequence[Choice]


Kind = Literal[
    "text",
    "area",
    "number",
    "stepper",
    "pad",  # a number, with keys to tap it in
    "flag",
    "select",
    "one",
    "many",
    "options",
    "cards",
    "deck",
    "file",
    "version",  # unseen: that of the form's text, when it was first typed in
]


class Field(Struct, array_like=True):
    """A name is a path into the command, such as `abilities.melee`. See `commands.py` for others."""

    kind: Kind
    name: str
    label: str
    choices: Sequence[Choice] = ()
    groups: Sequence[Group] = ()  # of cards
    meanings: Sequence[tuple[Face, str]] = ()  # of some of them
    default: Sequence[str] = ()
    required: bool = False
    hint: str = ""
    most: int | None = None  # for a stepper; for a deck, how many cards to pick
    keeps: bool = False  # its value stays after the form is sent
    folded: bool = False
    rows: int = 2  # of an area
    links: bool = False  # typing `[[` offers the titles of pages
    values: Sequence[str] = ()  # as they stand now


class Form(Struct, array_like=True):
    title: str
    fields: list[Field] = []
    buttons: list[Button] = []
    intro: Sequence[Line] = ()
    preview: Sequence[Line] = ()  # what sending it would do
    live: bool = False  # it is drawn again as its fields change
    sections: Sequence[Section] = ()  # of a sheet
    details: Sequence[Line] = ()
    id: str = ""

    @property
    def shown_fields(self) -> list[Field]:
        return [each for each in self.fields if not each.folded]

    @property
    def folded_fields(self) -> list[Field]:
        return [each for each in self.fields if each.folded]


class Starter(NamedTuple):
    """Something that a new campaign can start with. Each choice has a label and a sentence."""

    key: str
    title: str
    without: tuple[str, str]
    given: tuple[str, str]
    commands: Sequence[Command]


class Tag(NamedTuple):
    text: str
    tone: Tone | Literal["secret", "faint"] = "plain"


class Gauge(NamedTuple):
    label: str
    now: int
    most: int
    extra: str = ""


class Tile(Struct, array_like=True):
    """A character's, group's or task's card."""

    id: str
    name: str
    foe: bool = False
    tags: list[Tag] = []
    gauges: list[Gauge] = []
    notes: list[Line] = []
    cards: Sequence[Face] = ()
    buttons: list[Button] = []
    over: bool = False  # dead, or a task that is finished: it is folded away from the Table
    dead: bool = False


class Row(NamedTuple):
    """An action that is announced, or waits its turn."""

    actor: str
    text: str
    cards: Sequence[Face] = ()
    sums: str = ""
    tone: Tone = "plain"


class Stage(NamedTuple):
    announced: Sequence[Row] = ()
    queue: Sequence[Row] = ()


class Wanted(NamedTuple):
    """What the strip asks of the viewer."""

    text: str
    urgent: bool = False
