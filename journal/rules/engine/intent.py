"""A stored command as it was meant, so that it can be decided again on another line of play.

A command is stored as it was typed: the start of a name, `next`, an offset with no cards. Its
events, and the state that it was given in, tell what that meant.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import structs

from journal.audience import Viewer
from journal.errors import Refused
from journal.ids import ids_in
from journal.messages import Command, Event, Refers
from journal.rules.shared import commands as c
from journal.rules.shared.events import Added
from journal.rules.shared.state import Member, State
from journal.text import fold, matches, name_matches

S = TypeVar("S", bound=State)
Rename = Callable[[str, tuple[str, ...]], str]  # from a name, and the kinds that it may be of


class Given(NamedTuple):
    """An entry of play, as it was recorded."""

    command: Command
    actor: Viewer
    events: Sequence[Event]
    origin: int  # its number, or that of the first entry that it stands for


class Word(NamedTuple):
    """The name of a weapon, skill or the like."""

    typed: str
    meant: str
    known: frozenset[str]  # all that it could have meant


class Intent(NamedTuple):
    command: Command  # with full names, and the step itself in place of `next`
    actor: Viewer
    origin: int
    members: Mapping[str, Member]  # by the names in the command
    words: Mapping[str, Sequence[Word]]  # by field
    serves: tuple[int, ...] = ()  # what it was a step of, each by the entry that began it
    choice: object = None  # what it chose by itself: see `Occasion.earlier_choice`


class LeftOut(NamedTuple):
    why: str


class Intents(Generic[S]):
    """Reads the commands of one line in order, and then fits each to another line.

    Each rule system adds what it knows of its own steps and automatic choices.
    """

    def intent(self, given: Given, before: S) -> Intent:
        concerned, members = set(ids_in(given.events)), dict[str, Member]()
        roster = [m for m in before.roster.values() if given.actor.gm or not m.hidden]

        def in_full(typed: str, kinds: tuple[str, ...]) -> str:
            name, number = typed, ""
            if not (member := _named(roster, name, kinds, concerned)):
                name, slash, digits = typed.rpartition("/")  # one member of a group
                member, number = _named(roster, name, ("group",), concerned), slash + digits
            if member is None:
                return typed
            members[member.name + number] = structs.replace(member)
            return member.name + number

        command = _renamed(given.command, in_full)
        words = {
            field: [
                Word(typed, found[0][0], frozenset(known))
                for typed in _typed_in(command, field)
                if len(found := matches(typed, ((each, each) for each in known))) == 1
            ]
            for field, known in self._words_for(command, given.actor, before).items()
        }
        intent = Intent(command, given.actor, given.origin, members, words)
        if isinstance(command, c.Copy) and command.new is None:  # it keeps its number
            added = next(event for event in given.events if isinstance(event, Added))
            return intent._replace(choice=int(added.name.rpartition(" ")[2]))
        return self.with_steps(intent, given, before)

    def again(self, intent: Intent, state: S) -> Command | LeftOut:
        """The command that means the same in this state. Refused if there can be none."""
        if left_out := self.is_needless(intent, state):
            return left_out

        def as_now(name: str, kinds: tuple[str, ...]) -> str:
            member = intent.members.get(name)
            return _successor(member, state).name + name[len(member.name) :] if member else name

        command = _renamed(intent.command, as_now)
        for field, known in self._words_for(command, intent.actor, state).items():
            now = {word.typed: _same_word(word, known) for word in intent.words.get(field, ())}
            if now:
                command = structs.replace(command, **{field: _reworded(command, field, now)})
        return self.fitted(command, intent, state)

    def in_full(self, intent: Intent) -> Command:
        """The command with every word spelled out as it was meant."""
        spelled = {
            field: _reworded(intent.command, field, {word.typed: word.meant for word in words})
            for field, words in intent.words.items()
            if words
        }
        return structs.replace(intent.command, **spelled)

    def _words_for(self, command: Command, actor: Viewer, state: S) -> dict[str, Collection[str]]:
        if isinstance(command, c.Lose | c.Give):
            return {"thing": list(state.possessions.get(member_id(state, command.name) or "", ()))}
        if isinstance(command, c.Untag):
            return {"text": list(state.tags.get(member_id(state, command.name) or "", ()))}
        return self.vocabulary(command, actor, state)

    # What a rule system adds

    def vocabulary(self, command: Command, actor: Viewer, state: S) -> dict[str, Collection[str]]:
        """By field, the names other than the roster's that a typed word is looked up among."""
        return {}

    def with_steps(self, intent: Intent, given: Given, before: S) -> Intent:
        return intent

    def is_needless(self, intent: Intent, state: S) -> LeftOut | None:
        return None

    def fitted(self, command: Command, intent: Intent, state: S) -> Command:
        return command

    def missing(self, intent: Intent, later: Iterable[Intent], state: S) -> Command | None:
        """A move that the amendment has made necessary before this one, and that nobody made."""
        return None

    def due_first(self, upcoming: Iterable[Intent], state: S) -> range:
        """Where play now goes in another order: the positions of the commands that come first."""
        return range(0)


def member_id(state: State, name: str) -> str | None:
    return next((m.id for m in state.roster.values() if m.name == name), None)


def _named(known: list[Member], typed: str, kinds: tuple[str, ...], ids: set[str]) -> Member | None:
    named = ((m.name, m) for m in known if m.id in ids and (not kinds or m.kind in kinds))
    found = name_matches(typed, named, (m.name for m in known))
    return found[0][1] if len(found) == 1 else None


def _successor(member: Member, state: State) -> Member:
    """The same one, or what their entry adds now that it was amended from a character to a group."""
    for now in (state.roster.get(kind + member.id[1:]) for kind in (member.id[0], *"cgt")):
        if now:
            return now
    raise Refused(f"{member.name} would not be in the campaign.")


def _same_word(word: Word, known: Collection[str]) -> str:
    if word.meant in known:
        return word.meant
    # The amendment may have put its spelling right. It never passes to another that was there.
    new = [each for each in known if each not in word.known]
    found = matches(word.typed, zip(new, new, strict=True))
    if len(found) == 1:
        return found[0][0]
    if any(fold(each).startswith(fold(word.meant)) for each in known):
        raise Refused(f"There would be no {word.meant}.")
    return word.meant  # its decider refuses it, or takes it for a new name


def _typed_in(command: Command, field: str) -> list[str]:
    value = getattr(command, field, None)
    return [value] if isinstance(value, str) else list(value or ())


def _reworded(command: Command, field: str, now: Mapping[str, str]) -> Any:
    value = getattr(command, field)
    if isinstance(value, str):
        return now.get(value, value)
    renamed = {now.get(typed, typed): number for typed, number in value.items()}
    return renamed if len(renamed) == len(value) else value  # two spellings of one name add up


def _renamed(command: Command, rename: Rename) -> Command:
    changes = {
        field: _mapped(value, hint, rename)
        for field, hint in _name_fields(type(command))
        if (value := getattr(command, field))
    }
    return structs.replace(command, **changes)


@cache
def _name_fields(kind: type[Command]) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(field, hints[field]) for field in kind.__struct_fields__ if _has_names(hints[field])]


def _has_names(hint: Any) -> bool:
    return any(isinstance(arg, Refers) or _has_names(arg) for arg in get_args(hint))


def _mapped(value: Any, hint: Any, rename: Rename) -> Any:
    origin, args = get_origin(hint), get_args(hint)
    if not _has_names(hint):
        return value
    if origin is Annotated:
        return rename(value, next(arg.kinds for arg in args if isinstance(arg, Refers)))
    if origin in (Union, UnionType):
        return _mapped(value, args[0], rename)
    hints = [args[0]] * len(value) if args[1:] == (...,) else args
    return tuple(_mapped(item, each, rename) for item, each in zip(value, hints, strict=True))
