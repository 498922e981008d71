"""Finding the ids in events by their fields' types, so that text is never taken for one."""

from collections.abc import Callable, Iterable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from journal.messages import Event, Id

# Adds the ids in a value to a list. One is built for each type, as the log reads every event.
Finder = Callable[[list[str], Any], None]


def ids_in(events: Iterable[Event]) -> list[str]:
    """What every `Id` field holds, in the order of the fields, and with repeats."""
    found: list[str] = []
    for event in events:
        for name, find in _fields(type(event)):
            if value := getattr(event, name):
                find(found, value)
    return found


@cache
def _fields(kind: type[Struct]) -> tuple[tuple[str, Finder], ...]:
    """The fields that can hold an id."""
    hints = get_type_hints(kind, include_extras=True)
    return tuple((name, find) for name in kind.__struct_fields__ if (find := _finder(hints[name])))


def _finder(hint: Any) -> Finder | None:
    """None for a type that holds no id."""
    if hint == Id:
        return list.append
    if isinstance(hint, type) and issubclass(hint, Struct):
        return _in_struct(_fields(hint)) if _fields(hint) else None
    origin, args = get_origin(hint), get_args(hint)
    inner = [_finder(arg) for arg in args]
    if not any(inner):
        return None
    if origin in (Union, UnionType) and args[1:] == (NoneType,):
        return inner[0]
    if origin in (Union, UnionType) and all(issubclass(arg, Event) for arg in args):
        return lambda found, event: found.extend(ids_in([event]))
    if origin is tuple and args[1:] == (...,) and inner[0]:
        return _in_items(inner[0])
    if origin is dict and inner == [list.append, None]:
        return list.extend
    raise TypeError(f"Ids cannot be found in a field of type {hint}.")


def _in_struct(fields: tuple[tuple[str, Finder], ...]) -> Finder:
    def find_all(found: list[str], struct: Struct) -> None:
        for name, find in fields:
            if value := getattr(struct, name):
                find(found, value)

    return find_all


def _in_items(find: Finder) -> Finder:
    def find_all(found: list[str], items: tuple[Any, ...]) -> None:
        for item in items:
            if item:
                find(found, item)

    return find_all
