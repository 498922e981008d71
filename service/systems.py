"""What the pages need from a rule system."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from journal import Entry, Status, Viewer, systems
from journal.rules.shared.state import Listing
from projections.recaps.model import Face
from projections.systems import Section
from service.forms.commands import Values
from service.forms.form_context import FormContext
from service.forms.models import Button, Fields, Form, Stage, Starter, Tile, Wanted

S = TypeVar("S", bound=Status, contravariant=True)


class Screens(Protocol[S]):
    """Its short help is the template `NAME/rules.html`."""

    @property
    def forms(self) -> Mapping[str, Callable[[FormContext[S]], Form]]:
        """By a command's tag. The one named `play` has all the moves of the character in `name`."""

    @property
    def additions(self) -> Sequence[Button]:
        """What the GM can add to the cast, besides a hero or a foe."""

    @property
    def of_foes(self) -> str:
        """What the first steps add about foes."""

    @property
    def starters(self) -> Sequence[Starter]:
        """What the Host screen offers for a new campaign."""

    def house_rules(self, status: S, /) -> list[Section]:
        """What the Rules screen adds for this table."""

    def step(self, status: S, /) -> str:
        """What a press would be an answer to. It changes when that has passed, and only then."""

    def situation(self, status: S, name: str, /) -> str:
        """It changes when what a character's player has picked no longer makes sense."""

    def wanted(self, status: S, viewer: Viewer, /) -> Wanted: ...

    def next_buttons(self, status: S, /) -> list[Button]:
        """The GM's ways to move play on, the usual one last."""

    def tools(self, status: S, /) -> list[Button]:
        """The GM's rarer moves that are about nobody in particular."""

    def stage(self, status: S, /) -> Stage: ...

    def tile(self, member: Listing, one: Any, /) -> Tile:
        """`one` is `status.of(member)`. The tile has no buttons."""

    def tile_buttons(self, status: S, member: Listing, /) -> list[Button]:
        """Those that the GM uses most."""

    def sheet_buttons(self, status: S, member: Listing, /) -> list[Button]:
        """The GM's other buttons for them."""

    def declared_by(self, entry: Entry, earlier: Iterable[Entry], /) -> Entry | None:
        """Of the `earlier` entries, latest first, the one that began what this entry carries on."""

    def to_amend(self, command: Fields, status: S, /) -> tuple[str, Values]:
        """The form for a command that was given at this table, and the values that it had."""

    def face(self, code: str, /) -> Face | None: ...


def screens_of(system: str) -> Screens[Status]:
    found: Screens[Status] = systems.load("service", system)
    return found
