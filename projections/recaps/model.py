"""A recap as data. Every format renders this, and all of its text is plain."""

from typing import Any, Literal

from msgspec import Struct

from journal.text import counted
from projections.wording.lines import Line

PassageKind = Literal["story", "note", "handout", "thread", "secret"]


class Face(Struct, frozen=True):
    """A card, as it is drawn on a page."""

    code: str
    corner: str
    suit: str
    name: str
    emblem: str  # the id of its symbol
    label: str  # the short name printed on it
    worth: int  # its plain value
    court: str | None = None  # Page, Knight, Queen or King


class Moment(Struct, frozen=True):
    """A sentence or two of the story, and the entry that they tell of."""

    entry: int
    text: str


class Passage(Struct, frozen=True):
    kind: PassageKind
    text: str
    label: str | None = None  # whose note it is, or to whom
    cards: list[Face] = []  # those that its first sentence speaks of
    entry: int | None = None  # where it starts
    reworded: bool = False  # its label says so too
    moments: list[Moment] = []  # a story's text, piece by piece


class Step(Struct, frozen=True):
    seq: int
    lines: list[Line]
    cards: list[Face]


class Round(Struct, frozen=True):
    number: int
    steps: list[Step]


class Scene(Struct, frozen=True):
    title: str | None
    passages: list[Passage]
    rounds: list[Round]
    fights: list[int] = []  # the entries at which their replays start


class Chart(Struct, frozen=True):
    title: str
    labels: list[str]
    series: dict[str, list[int | None]]
    goal: int | None = None


class Chapter(Struct, frozen=True):
    session: int
    title: str | None
    date: str
    scenes: list[Scene]
    charts: list[Chart]
    summary: str | None = None  # the GM's opening
    cut: list[int] = []  # the entries that the GM has left out

    @property
    def heading(self) -> str:
        return f"Session {self.session}" + (f": {self.title}" if self.title else "")


class Grid(Struct, frozen=True):
    columns: list[str]
    rows: list[list[str]]
    footnote: str | None = None

    @classmethod
    def of(cls, columns: list[str], rows: list[list[str]], notes: dict[str, str]) -> "Grid":
        """Without the rows and columns that say nothing. `notes` are by the column that they explain."""
        rows = [[name, *("-" if c == "0" else c for c in cells)] for name, *cells in rows]
        rows = [row for row in rows if set(row[1:]) != {"-"}]
        kept = [n for n in range(len(columns)) if not n or any(row[n] != "-" for row in rows)]
        columns = [columns[n] for n in kept]
        footnote = " ".join(notes[column] for column in columns if column in notes)
        return cls(columns, [[row[n] for n in kept] for row in rows], footnote or None)


class Recap(Struct, frozen=True):
    campaign: str
    system: str
    title: str
    audience: str | None  # said only when it holds someone's secrets
    chapters: list[Chapter]
    standing: list[str]
    characters: dict[str, dict[str, Any]]
    figures: Grid  # the same, fit to be read
    record: list[str]
    receipt: str
    threads: list[str] = []  # those still open at its end
    edited: bool = False  # by the GM

    @property
    def edited_note(self) -> str:
        return "The GM has edited this story. The log is as it was played."

    @property
    def in_brief(self) -> str:
        """In place of the figures and the record."""
        if not self.record:
            return "The full recap has the figures and the record."
        noted = counted(len(self.record), "note")
        return f"The full recap has the figures, and {noted} on rulings, corrections or changes."

    @property
    def figures_heading(self) -> str:
        return "Each character's " + ("evening" if len(self.chapters) == 1 else "tally")

    @property
    def nothing_on_record(self) -> str:
        return "Nothing was overruled or corrected, and no cards or dice were taken back once seen."

    @property
    def receipt_note(self) -> str:
        return "Keep this receipt. With it, anyone can prove later that the record was not changed."


class Section(Struct, frozen=True):
    heading: str | None
    lines: list[str]


class Previously(Struct, frozen=True):
    """One message. `text` and `discord` each say all of it in at most 2,000 UTF-16 units."""

    title: str
    sections: list[Section]
    text: str
    discord: str
    audience: str | None  # said only when it holds secrets
