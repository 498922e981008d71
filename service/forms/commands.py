"""Between a form's values and a command, by the command's own types.

A field's name is a path into the command: `amount`, `abilities.melee`, `specialties.0.name`. Some
marks change that. `_use` only steers its form. `+role` holds JSON to merge in. `^reason` belongs to
the amendment or dispute around the command. `skills:name0` and `skills:number0` are a new item of `skills`.
`>bonus` is for a further command, which has `_if`: it is given only if that field is filled in.

`~label` finishes the sentence "… tries to". A command with `_alone` takes no field. A button's command may hold values under `_was`: a field that still has its value there is left out.
"""

import copy
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import inspect

from journal import Command, Unusable
from journal.log.codec import codec_for
from projections.recaps.telling.labels import as_a_label
from service.forms.models import Fields

Values = Mapping[str, Sequence[str]]


def all_filled(system: str, commands: Sequence[Fields], values: Values) -> Iterator[Fields]:
    further = {name[1:]: given for name, given in values.items() if name.startswith(">")}
    for fixed in map(dict, commands):
        if fixed.pop("_alone", None):
            yield fixed
        elif (needed := fixed.pop("_if", None)) is None:
            yield filled(system, fixed, values)
        elif "".join(further.get(str(needed), ())).strip():
            yield filled(system, fixed, {"name": values.get("name", ()), **further})


def filled(system: str, fixed: Fields, values: Values) -> Fields:
    """A button's command, with what was entered in its form."""
    command = copy.deepcopy(fixed)
    held = "command" if command.get("type") == "amend" else "insert"
    if command.get("type") == "amend" or isinstance(command.get(held), dict):
        if isinstance(command.get(held), dict):
            command[held] = filled(system, command[held], values)
        values = {name[1:]: given for name, given in values.items() if name.startswith("^")}
    kind = _info(system, str(command.get("type")))
    was = command.pop("_was", None)
    for name, given in values.items():
        texts = [text.strip() for text in given]
        if isinstance(was, dict) and was.get(name) == [text for text in texts if text]:
            continue
        if name.startswith("+"):
            command |= _merged(texts)
        elif name.startswith("~"):
            _put(command, kind, name[1:], [as_a_label(text) for text in texts], name)
        elif new := re.fullmatch(r"(.+):name(\d+)", name):
            if any(texts):
                field = f"{new[1]}:number{new[2]}"
                number = values.get(field, ())
                if not "".join(number).strip():
                    raise Unusable(
                        f"{texts[0]} needs a number.", hint="put it in this box", field=field
                    )
                _put(command, kind, f"{new[1]}.{texts[0]}", list(number), name)
        elif name[:1] not in "_^>" and not re.fullmatch(r".+:number\d+", name):
            _put(command, kind, name, texts, name)
    return _tidied(system, command)


def values_of(fields: Mapping[str, Any], prefix: str = "") -> dict[str, list[str]]:
    """The other way: what a form shows for a command."""
    return dict(_flattened(fields, prefix))


def _flattened(fields: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, list[str]]]:
    for key, value in fields.items():
        name = f"{prefix}{key}"
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}.")
        elif isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
            yield from _flattened(dict(value), f"{name}.")
        elif isinstance(value, list | tuple) and value and not isinstance(value[0], str):
            yield from _flattened({str(n): item for n, item in enumerate(value)}, f"{name}.")
        elif isinstance(value, list | tuple):
            yield name, list(value)
        elif value is None or value is False:
            yield name, []
        else:
            yield name, ["on" if value is True else str(value)]


@cache
def _types(system: str) -> dict[str, inspect.Type]:
    return {tag: inspect.type_info(kind) for tag, kind in codec_for(system).command_types.items()}


def kind_of(system: str, tag: str) -> type[Command]:
    """For its traits. What is no command has the default ones."""
    return codec_for(system).command_types.get(tag, Command)


def _info(system: str, tag: str) -> inspect.Type | None:
    return _types(system).get(tag)


def _merged(texts: list[str]) -> Fields:
    try:
        return dict(json.loads(texts[0])) if any(texts) else {}
    except (ValueError, TypeError, RecursionError):
        raise Unusable("That is not one of the choices.", hint="choose again") from None


def _put(into: Any, kind: inspect.Type | None, path: str, texts: list[str], field: str) -> None:
    step, _, rest = path.partition(".")
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    known = {each.name: each.type for each in fields}
    if step not in known or not isinstance(into, dict):
        raise Unusable("The form has a field that its move does not take.", hint="reload the page")
    options = getattr(known[step], "types", (known[step],))
    inner, text = options[0], next(iter(texts), "")
    if isinstance(inner, inspect.DictType):
        _holder(into, step, dict)[rest] = _whole_number(text or "0", field)
    elif isinstance(inner, inspect.TupleType):
        _item(_holder(into, step, list), rest, 0, field)
        into[step][int(rest)] = _whole_number(text or "0", field)
    elif isinstance(inner, inspect.VarTupleType) and isinstance(
        inner.item_type, inspect.StructType
    ):
        position, _, rest = rest.partition(".")
        _put(
            _item(_holder(into, step, list), position, {}, field),
            inner.item_type,
            rest,
            texts,
            field,
        )
    elif isinstance(inner, inspect.VarTupleType) and rest:  # pairs, by their first half
        others = [pair for pair in _holder(into, step, list) if pair[:1] != [rest]]
        into[step] = [*others, [rest, text]] if text else others
    elif isinstance(inner, inspect.VarTupleType):
        # A page sends ticked boxes in its own order. Those that were there keep theirs.
        kept = [each for each in _holder(into, step, list) if each in texts]
        into[step] = kept + [each for each in texts if each and each not in kept]
    elif isinstance(inner, inspect.BoolType):
        into[step] = bool(text)
    elif not text:
        into.pop(step, None)
    else:
        takes_words = any(
            not isinstance(each, inspect.IntType | inspect.NoneType) for each in options
        )
        into[step] = text if takes_words else _whole_number(text, field)


def _holder(into: Fields, name: str, kind: type) -> Any:
    if not isinstance(into.get(name), kind):
        into[name] = kind(into[name]) if isinstance(into.get(name), tuple) else kind()
    return into[name]


def _item(items: list[Any], position: str, blank: object, field: str) -> Any:
    if not re.fullmatch(r"\d{1,3}", position):
        raise Unusable("The form has a field that its move does not take.", field=field)
    items += [copy.copy(blank) for _ in range(int(position) + 1 - len(items))]
    return items[int(position)]


def _whole_number(text: str, field: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,15}", text.strip()):
        raise Unusable("This takes a whole number.", hint="type digits only", field=field)
    return int(text)


def _tidied(system: str, command: Fields, in_update: bool = False) -> Fields:
    """Without the rows that were left empty, what was set to nothing, or zeros that say nothing."""
    in_update = in_update or bool(command.get("update"))
    zeros_count = in_update or kind_of(system, str(command.get("type"))).zeros_count
    tidy = {}
    for name, value in command.items():
        if isinstance(value, list):
            value = [
                _tidied(system, item, in_update) if isinstance(item, dict) else item
                for item in value
                if item != {}
            ]
        elif isinstance(value, dict) and not zeros_count:
            value = {key: number for key, number in value.items() if number}
        if value is not None:
            tidy[name] = value
    return tidy
