"""The two kinds of message: commands that ask, and events that say what happened."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Final, Literal, NamedTuple, Self

from msgspec import Meta, Struct, structs

FORMAT: Final = 3  # the one that is written; every earlier one is read

Rating = Annotated[int, Meta(ge=0, le=30)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
Number = Annotated[int, Meta(ge=1, le=2**53)]
# Names are measured again once normalised; this bound only keeps a lookup cheap.
Name = Annotated[str, Meta(max_length=400)]
LONGEST_TEXT = 20_000
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
# The id of a character, group or task, or "gm" for the GM's deck. The log finds whom an event
# concerns by this mark. msgspec ignores it, so it is no part of the stored schemas.
Id = Annotated[str, "id"]


class Refers(NamedTuple):
    """Marks a command's field as the name of someone on the roster. msgspec ignores it."""

    kinds: tuple[str, ...]


CharacterName = Annotated[Name, Refers(("character",))]
GroupName = Annotated[Name, Refers(("group",))]
TaskName = Annotated[Name, Refers(("task",))]
CastName = Annotated[Name, Refers(("character", "group"))]
MemberName = Annotated[Name, Refers(())]


Worded = Literal["note", "handout", "thread", "scene", "session", "label"]


class Wording(NamedTuple):
    """Words of a user's that can be reworded."""

    what: Worded
    text: str
    of: int = 0  # the number of their thread, scene, session or action; else they go by their entry


Rewording = Callable[[Wording], str]


class WordsIn(NamedTuple):
    """The fields in which an event holds a `Wording`."""

    what: Worded
    text: str
    of: str = ""


class Command(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something asked of the journal. It is stored as given, with names as they were typed."""

    # Players may give it, for their own characters.
    for_players: ClassVar[bool] = False
    # Its meaning depends on what its sender saw, so it is not retried past a changed head.
    needs_head: ClassVar[bool] = False
    # `undo` takes it back although it is no move of play, while it is the journal's latest entry.
    in_notebook: ClassVar[bool] = False
    # The secrets that its outcome depends on, besides sheets: none, its own character's cards, or
    # anyone's. A player's audit gives it again only if that player knows them.
    secrets: ClassVar[Literal["none", "own", "all"]] = "own"
    # It changes no outcome, so to amend it is no second try, whatever cards have been seen since.
    only_words: ClassVar[bool] = False
    # A zero in it says something, so a form sends its zeros too.
    zeros_count: ClassVar[bool] = False
    # The field that has its title or label.
    words_in: ClassVar[str | None] = None


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that happened.

    Event types are a storage format: a tag, a field or a default that has been released never
    changes its meaning. An event about one character, group or task names it in `who`.
    """

    # The format that first has it.
    since: ClassVar[int] = 1
    # What it may be opened with later. While it is private, it shares a part only with its like.
    opens_with: ClassVar[Literal["sheet", "secret"] | None] = None
    # From format 3 it has a part to itself, so that it can be taken back by itself.
    stands_alone: ClassVar[bool] = False
    words_in: ClassVar[WordsIn | None] = None
    # How the Table shows it. What is `passing` is soon told better, so the feed leaves it out.
    # An `outcome` stays on the stage, after its `effect`.
    weight: ClassVar[Literal["passing", "plain", "outcome", "effect"]] = "plain"
    # It sets numbers on a sheet, or a weapon.
    sets_sheet: ClassVar[bool] = False

    def reworded(self, new: Rewording) -> Self:
        """This event, with each wording in it replaced."""
        if not self.words_in or not (text := getattr(self, self.words_in.text)):
            return self
        wording = Wording(self.words_in.what, text, getattr(self, self.words_in.of, 0))
        return structs.replace(self, **{self.words_in.text: new(wording)})

    def wordings(self) -> list[Wording]:
        found: list[Wording] = []

        def keep(wording: Wording) -> str:
            found.append(wording)
            return wording.text

        self.reworded(keep)
        return found

    def shown(self) -> tuple[str, ...]:
        """The cards or dice that this event puts before its audience."""
        return ()

    def by_chance(self) -> bool:
        """Whether what it shows was news even to the one who gave the command."""
        return False

    def by_discretion(self) -> bool:
        """Whether an audit lists it, for the table to judge."""
        return False


def tag_of(message: Command | Event | type[Command] | type[Event]) -> str:
    return str(message.__struct_config__.tag)


def verb_of(command: Command) -> str:
    """A command's name in a sentence."""
    return tag_of(command).replace(".", " ")
