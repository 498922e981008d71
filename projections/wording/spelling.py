"""A stored command, spelt as it would be typed."""

from collections.abc import Mapping
from contextlib import suppress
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
    "disclose.sheet": ("name",),
    "gain": ("name", "thing", "amount"),
    "lose": ("name", "thing", "amount"),
    "give": ("name", "thing", "amount"),
    "copy": ("name", "new"),
    "page.write": ("title", "text"),
    "thread.close": ("thread", "text"),
    "retell": ("entry", "text"),
    "summary": ("text",),
}
_FLAGS = {"aliases": "alias", "speaker": "from"}
_VERBS = {
    "weapon.remove": "weapon --remove",
    "disclose.sheet": "disclose --sheet",
    "ready.foes": "ready --foes",
}


class Blank(str):
    """A word such as CARD that stands for what is still to be typed. It is never quoted."""


def spell_command(system: str, command: Command) -> str:
    return spell_fields(system, as_json(command))


def as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def spell_fields(system: str, command: Mapping[str, Any]) -> str:
    """The same from a command's JSON, which may lack fields, or have blanks in them."""
    fields, own = dict(command), projections_of(system).spelling
    tag = fields.pop("type")
    if tag == "character.import":
        names = (sheet["name"] for sheet in (*fields["characters"], *fields.get("minions", ())))
        return f"character import ({', '.join(names)})" + " --update" * bool(fields.get("update"))
    if tag == "init":  # the rest is there for the audit
        fields = {name: fields[name] for name in ("name", "system")}
    held = {"amend": "command", "dispute": "insert"}.get(tag, "")
    if isinstance(fields.get(held), dict):
        with suppress(KeyError):  # a refused command may hold anything
            fields[held] = spell_command(system, codec_for(system).stored(fields[held]))
    if tag == "amend" and fields.get("insert"):
        fields["insert"] = fields.pop("command", Blank("COMMAND"))
    if tag == "orders" and fields.get("away") is False:
        fields["back"] = True
    words = [verb_of(system, tag)]
    for name in arguments_of(system, tag):
        words += _words(fields.pop(name, []), own)
    return " ".join([*words, *spell_flags(system, fields)])


def spell_flags(system: str, fields: Mapping[str, Any]) -> list[str]:
    own, words = projections_of(system).spelling, list[str]()
    for name, value in fields.items():
        flag = flag_of(system, name)
        if isinstance(value, bool):
            words += [flag] if value else [own.opposites[name]] if name in own.opposites else []
        else:
            words += (f"{flag} {word}" for word in _words(value, own))
    return words


def verb_of(system: str, tag: str) -> str:
    return (
        projections_of(system).spelling.verbs.get(tag) or _VERBS.get(tag) or tag.replace(".", " ")
    )


def flag_of(system: str, field: str) -> str:
    flag = projections_of(system).spelling.flags.get(field) or _FLAGS.get(field, field)
    return "--" + flag.replace("_", "-")


@cache
def arguments_of(system: str, tag: str) -> tuple[str, ...]:
    """The fields that are typed without a flag, in their order."""
    listed = _ARGUMENTS | dict(projections_of(system).spelling.arguments)
    if tag in listed:
        return listed[tag]
    fields = msgspec.structs.fields(codec_for(system).command_types[tag])
    return tuple(field.name for field in fields if field.required)


def _words(value: Any, own: Spelling) -> list[str]:
    if isinstance(value, Blank):
        return [value]
    if isinstance(value, dict):
        return [quoted(f"{key}={number}") for key, number in value.items()]
    return [quoted(_word(item, own)) for item in (value if isinstance(value, list) else [value])]


def _word(item: Any, own: Spelling) -> str:
    if isinstance(item, dict):
        return own.word(item)
    return "=".join(item) if isinstance(item, list) else str(item)
