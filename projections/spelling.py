"""A stored command, spelt as it would be typed."""

from functools import cache
from typing import Any

import msgspec

from journal import Command
from journal.log.codec import codec_for
from journal.text import quoted
from projections.systems import Spelling, projections_of

_ARGUMENTS: dict[str, tuple[str, ...]] = {
    "init": ("name",),
    "scene": ("title", "cast"),
    "session.start": ("title",),
    "amend": ("entry", "command"),
    "disclose": (),
}


def spell_command(system: str, command: Command) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(command))
    required, own = _required(type(command)), projections_of(system).spelling
    tag = fields.pop("type")
    if tag == "character.import":
        return f"character import ({', '.join(sheet['name'] for sheet in fields['characters'])})"
    if tag == "amend" and "command" in fields:
        fields["command"] = spell_command(system, codec_for(system).stored(fields["command"]))
    words = [own.verbs.get(tag) or tag.replace(".", " ")]
    for name in (_ARGUMENTS | dict(own.arguments)).get(tag, required):
        words += map(quoted, _words(fields.pop(name, []), own))
    for name, value in fields.items():
        flag = "--" + own.flags.get(name, name).replace("_", "-")
        if isinstance(value, bool):
            words += [flag] if value else [own.opposites[name]] if name in own.opposites else []
        else:
            words += (f"{flag} {quoted(word)}" for word in _words(value, own))
    return " ".join(words)


@cache
def _required(kind: type[Command]) -> tuple[str, ...]:
    return tuple(field.name for field in msgspec.structs.fields(kind) if field.required)


def _words(value: Any, own: Spelling) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}={number}" for key, number in value.items()]
    return [_word(item, own) for item in value] if isinstance(value, list) else [str(value)]


def _word(item: Any, own: Spelling) -> str:
    if isinstance(item, dict):
        return own.word(item)
    return "=".join(item) if isinstance(item, list) else str(item)
