"""Reading a command by its types alone, and noting which limits it exceeds.

A stored command is history. It was within the limits of the release that wrote it, so it is read
whatever today's are, and a field that no longer exists is passed over.
"""

from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from journal.messages import Command

_SCALARS: dict[type[inspect.Type], type] = {
    inspect.IntType: int,
    inspect.StrType: str,
    inspect.LiteralType: str,
    inspect.BoolType: bool,
    inspect.NoneType: type(None),
}


class Misfit(ValueError):
    """A field is missing, or holds a value of the wrong type."""

    def __init__(self, field: str, *, missing: bool = False) -> None:
        self.field = field
        self.missing = missing


class Excess(NamedTuple):
    """A value beyond one of today's limits."""

    field: str
    bound: int
    too_much: bool
    unit: str  # of the bound; nothing for a number
    in_list: bool  # it is one of the field's items


class Reading:
    """One command, read leniently. Raises `Misfit` if it cannot be read at all."""

    def __init__(self, fields: dict[str, Any], kind: type[Command]) -> None:
        self.excesses: list[Excess] = []
        self.unknown: list[str] = []
        self.command: Command = self._read(fields, _info(kind), "command", False)

    def _read(self, value: Any, kind: inspect.Type, field: str, in_list: bool) -> Any:
        self._measure(value, kind, field, in_list)
        match kind, value:
            case inspect.AnyType(), _:
                return value
            case inspect.UnionType(), _:
                for option in kind.types:
                    try:
                        return self._read(value, option, field, in_list)
                    except Misfit:
                        continue
            case inspect.StructType(), dict():
                return self._struct(value, kind)
            case inspect.DictType(), dict():
                return {
                    self._read(key, kind.key_type, field, True): self._read(
                        item, kind.value_type, field, True
                    )
                    for key, item in value.items()
                }
            case inspect.VarTupleType(), list():
                return tuple(self._read(item, kind.item_type, field, True) for item in value)
            case inspect.TupleType(), list() if len(value) == len(kind.item_types):
                pairs = zip(value, kind.item_types, strict=True)
                return tuple(self._read(item, each, field, True) for item, each in pairs)
            case _ if type(value) is _SCALARS.get(type(kind)):
                return value
        raise Misfit(field)

    def _struct(self, given: dict[str, Any], kind: inspect.StructType) -> Any:
        known = {field.name: field for field in kind.fields}
        self.unknown += [name for name in given if name not in known and name != kind.tag_field]
        for field in kind.fields:
            if field.required and field.name not in given:
                raise Misfit(field.name, missing=True)
        return kind.cls(
            **{
                name: self._read(value, known[name].type, name, False)
                for name, value in given.items()
                if name in known
            }
        )

    def _measure(self, value: Any, kind: inspect.Type, field: str, in_list: bool) -> None:
        if isinstance(kind, inspect.IntType) and type(value) is int:
            if kind.ge is not None and value < kind.ge:
                self.excesses.append(Excess(field, kind.ge, False, "", in_list))
            if kind.le is not None and value > kind.le:
                self.excesses.append(Excess(field, kind.le, True, "", in_list))
        elif isinstance(value, str | list | dict):
            longest = getattr(kind, "max_length", None)
            if longest is not None and len(value) > longest:
                unit = " characters long" if isinstance(value, str) else " items"
                self.excesses.append(Excess(field, longest, True, unit, in_list))


@cache
def _info(kind: type[Command]) -> inspect.Type:
    return inspect.type_info(kind)
