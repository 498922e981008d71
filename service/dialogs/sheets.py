"""What the forms for a character's sheet share, whatever is on the sheet."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

import msgspec

from journal import Status
from service.forms import fields
from service.forms.commands import values_of
from service.forms.form_context import FormContext, narrated
from service.forms.models import Button, Choice, Field, Fields, Form, gives, opens

S = TypeVar("S", bound=Status)


class Weapon(Protocol):
    @property
    def name(self) -> str: ...


def buttons(name: str, weapons: Sequence[Weapon]) -> list[Button]:
    found = [opens("Edit", "character.set", name=name), opens("Add a weapon", "weapon", name=name)]
    found += [
        opens(f"Change {each.name}", "weapon", name=name, weapon=each.name) for each in weapons
    ]
    if weapons:
        found.append(opens("Remove a weapon", "weapon.remove", name=name))
    return found


def suggest_weapon(context: FormContext[Status], weapons: Sequence[Any]) -> None:
    """A weapon that is being changed opens filled in."""
    for known in weapons:
        if known.name == context.one("weapon") and not context.amending:
            context.suggest(values_of(msgspec.structs.asdict(known)))


def role() -> Field:
    return fields.either("role", "Role", {"Hero": {"npc": False}, "Foe": {"npc": True}})


def save(context: FormContext[Status], type: str, sheet: Fields) -> Button:
    """Start the form from a sheet, and record only what is changed in it.

    An edit that repeated the whole sheet would overwrite an amendment of an earlier one.
    """
    values, amended = values_of(sheet), values_of(context.amending or {})
    context.suggest(values)
    was = {
        name: value
        for name, value in values.items()
        if name not in amended and not name.startswith("specialties.")  # a row goes whole
    }
    if "npc" in was:
        was["+role"] = [json.dumps({"npc": sheet["npc"]})]
    return gives("Save", type, name=context.one("name"), _was=was)


def new_character(context: FormContext[Status], sheet: list[Field], weapon: Fields) -> Form:
    """Only a foe can be hidden, and only when they are added."""
    side = role()
    form = context.fill(Form("", [side], live=True))
    is_foe = side.values == [side.choices[1].value]
    hint = "The players learn nothing of them until you reveal them."
    can_hide = is_foe or context.one("hidden")
    hidden = [fields.flag("hidden", "Keep hidden for now", hint=hint)] if can_hide else []
    side.hint = "Only you see a foe's sheet." if is_foe else "Everyone can read a hero's sheet."
    form.title = "Add a foe" if is_foe else "Add a hero"
    form.fields = [fields.text("name", "Name", required=True), side, *hidden, *sheet]
    form.buttons = [gives("Add the foe" if is_foe else "Add the hero", "character.add")]
    narrated(context, form)
    if not context.amending:
        form.fields[2 + len(hidden) : 2 + len(hidden)] = [
            fields.text(">weapon", "Weapon"),
            fields.stepper(">bonus", "Its extra damage"),
        ]
        form.buttons[0].commands = [
            *form.buttons[0].commands,
            {"type": "weapon", "_if": "weapon", **weapon},
        ]
    return form


def imported(
    context: FormContext[S],
    sheet: Callable[[FormContext[S], str], list[Field]],
    group: Callable[[str], list[Field]] = lambda prefix: [],
) -> Form:
    """For amending: one of the characters or groups that a spreadsheet brought."""
    command = context.amending or {"characters": []}
    choices = [
        Choice(f"{kind}.{n}.", each["name"])
        for kind in ("characters", "minions")
        for n, each in enumerate(command.get(kind, ()))
    ]
    prefixes = [choice.value for choice in choices] or ["characters.0."]
    which = Field("select", "_which", "Character", choices, default=prefixes[:1])
    prefix = context.among("_which", prefixes, prefixes[0])
    if prefix.startswith("minions"):
        shown = group(prefix)
    else:
        shown = [fields.flag(f"{prefix}npc", "A foe"), *sheet(context, prefix)]
    given = values_of(command)
    for n, owned in enumerate(command.get("possessions", ())):
        if [owned["name"]] == given.get(f"{prefix}name"):
            shown.append(fields.stepper(f"possessions.{n}.amount", owned["thing"]))
    if command.get("update"):  # what the file left out must not be set to a default
        command = command | {"_was": {f.name: given.get(f.name, list(f.default)) for f in shown}}
    return Form("", [which, *shown], [Button("", [command])], live=True)
