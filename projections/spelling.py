"""A stored command, spelt as it would be typed."""

from functools import cache
from typing import Any

import msgspec

from journal import Command
from journal.log.codec import codec_for
from journal.text import quoted
from projections.systems import reader

_ARGUMENTS: dict[str, tuple[str, ...]] = {
    "init": ("name",),
    "scene": ("title", "cast"),
    "session.start": ("title",),
    "amend": ("entry", "command"),
    "disclose": (),
}
_VERBS = {"deal.hand": "deal"}
_FLAGS = {"weapon": "with", "specialties": "specialty", "draws": "draw", "pools": "pool"}
_OPPOSITES = {"npc": "--pc", "physical": "--digital"}


def spell_command(system: str, command: Command) -> str:
    fields = msgspec.json.decode(msgspec.json.encode(command))
    required = _required(type(command))
    tag = fields.pop("type")
    if tag == "character.import":
        return f"character import ({', '.join(sheet['name'] for sheet in fields['characters'])})"
    if tag == "amend" and "command" in fields:
        fields["command"] = spell_command(system, codec_for(system).checked(fields["command"]))
    words = [_VERBS.get(tag) or tag.replace(".", " ")]
    for name in (_ARGUMENTS | dict(reader(system).arguments)).get(tag, required):
        words += map(quoted, _words(fields.pop(name, [])))
    for name, value in fields.items():
        flag = "--" + _FLAGS.get(name, name).replace("_", "-")
        if isinstance(value, bool):
            words += [flag] if value else [_OPPOSITES[name]] if name in _OPPOSITES else []
        else:
            words += (f"{flag} {quoted(word)}" for word in _words(value))
    return " ".join(words)


@cache
def _required(kind: type[Command]) -> tuple[str, ...]:
    return tuple(field.name for field in msgspec.structs.fields(kind) if field.required)


def _words(value: Any) -> list[str]:
    if isinstance(value, dict):
        return [f"{key}={number}" for key, number in value.items()]
    return [_word(item) for item in value] if isinstance(value, list) else [str(value)]


def _word(item: Any) -> str:
    if isinstance(item, dict):
        return f"{item['ability']}:{item['name']}={item.get('bonus', 1)}"
    return "=".join(item) if isinstance(item, list) else str(item)
