"""A replay as data. All of its text is plain."""

from typing import Literal

from msgspec import Struct

from projections.recaps.model import Face
from projections.wording.lines import Line


class Bar(Struct, frozen=True):
    label: str
    now: int
    most: int


class Standing(Struct, frozen=True, omit_defaults=True):
    """How a character, group or task stands."""

    name: str
    side: Literal["hero", "foe", "task"]
    bars: list[Bar] = []
    marks: list[str] = []  # such as `downed`, or `Dodge 12`
    hand: list[str] = []  # where the viewer may see it
    out: bool = False


class Showing(Struct, frozen=True, omit_defaults=True):
    """Cards or marks on the stage, and what they come to."""

    who: str
    what: str
    cards: list[str] = []
    terms: list[int] = []  # the first of them are the cards' values
    pips: int = 0  # marks that were rolled
    total: int | None = None
    against: str = ""
    outcome: str = ""
    good: bool = False


class Frame(Struct, frozen=True, omit_defaults=True):
    entry: int
    lines: list[Line] = []
    stage: list[Showing] = []
    about: list[str] = []  # the ids of those whom it concerns
    # By id, those who stand differently than in the frame before. None for one who has left.
    cast: dict[str, Standing | None] = {}
    place: str = ""  # where it differs from the frame before
    starts: Literal["scene", "round"] | None = None


class Version(Struct, frozen=True):
    label: str
    frames: list[Frame]


class Replay(Struct, frozen=True):
    campaign: str
    title: str
    audience: str | None  # said only when it holds someone's secrets
    versions: list[Version]  # two, where a disputed move was set aside
    opens_at: int  # a frame of the first version, counted from 0
    shared: int  # how many frames the versions have in common
    cards: list[Face]
