"""A whole state as plain data and back, for the cast that a rehearsal starts with.

Fields go by name, where a snapshot has them by position. So a state can gain fields, and older
rehearsals still read. A field that is renamed or changes its meaning needs a step here.
"""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

S = TypeVar("S", bound=Struct)


def by_name(value: Any) -> Any:
    if isinstance(value, Struct):
        return {name: by_name(getattr(value, name)) for name in value.__struct_fields__}
    if isinstance(value, dict):
        return {str(key): by_name(item) for key, item in value.items()}
    return [by_name(item) for item in value] if isinstance(value, list | tuple) else value


def from_names(fields: dict[str, Any], kind: type[S]) -> S:
    unchecked = _built(fields, inspect.type_info(kind))
    return msgspec.json.decode(msgspec.json.encode(unchecked), type=kind)


def _built(value: Any, kind: inspect.Type) -> Any:
    match kind, value:
        case inspect.Metadata(type=inner), _:
            return _built(value, inner)
        case inspect.UnionType(types=choices), dict() | list():
            for choice in choices:
                if (built := _built(value, choice)) is not value:
                    return built
        case inspect.StructType(cls=struct, fields=fields), dict():
            known = (field for field in fields if field.name in value)
            return struct(**{field.name: _built(value[field.name], field.type) for field in known})
        case inspect.DictType(value_type=inner), dict():
            return {key: _built(item, inner) for key, item in value.items()}
        case inspect.CollectionType(item_type=inner), list():
            return [_built(item, inner) for item in value]
        case inspect.TupleType(item_types=inners), list():
            return [_built(*pair) for pair in zip(value, inners, strict=True)]
    return value
