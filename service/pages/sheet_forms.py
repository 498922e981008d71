"""What the forms for a character's sheet share, whatever is on the sheet."""

import json
from collections.abc import Callable
from typing import TypeVar

from journal import Status
from service.pages import fields
from service.pages.asking import Asking
from service.pages.commands import values_of
from service.pages.models import Button, Choice, Field, Fields, Form, gives

S = TypeVar("S", bound=Status)


def role() -> Field:
    return fields.either("role", "Role", {"Hero": {"npc": False}, "Foe": {"npc": True}})


def save(asking: Asking[Status], type: str, sheet: Fields) -> Button:
    """Start the form from a sheet, and record only what is changed in it.

    An edit that repeated the whole sheet would overwrite a mend of an earlier one.
    """
    values, mended = values_of(sheet), values_of(asking.mending or {})
    asking.suggest(values)
    was = {
        name: value
        for name, value in values.items()
        if name not in mended and not name.startswith("specialties.")  # a row goes whole
    }
    if "npc" in was:
        was["+role"] = [json.dumps({"npc": sheet["npc"]})]
    return gives("Save", type, name=asking.one("name"), _was=was)


def new_character(asking: Asking[Status], sheet: list[Field]) -> Form:
    """Only a foe can be hidden, and only when they are added."""
    side = role()
    form = asking.fill(Form("", [side], live=True))
    is_foe = side.values == [side.choices[1].value]
    hint = "The players learn nothing of them until you reveal them."
    can_hide = is_foe or asking.one("hidden")
    hidden = [fields.flag("hidden", "Keep hidden for now", hint=hint)] if can_hide else []
    side.hint = "Only you see a foe's sheet." if is_foe else "Everyone can read a hero's sheet."
    form.title = "Add a foe" if is_foe else "Add a hero"
    form.fields = [fields.text("name", "Name", required=True), side, *hidden, *sheet]
    form.buttons = [gives("Add the foe" if is_foe else "Add the hero", "character.add")]
    return form


def imported(asking: Asking[S], sheet: Callable[[Asking[S], str], list[Field]]) -> Form:
    """For mending: one of the characters that a spreadsheet added."""
    command = asking.mending or {"characters": []}
    names = [each["name"] for each in command["characters"]]
    which = Field(
        "select",
        "_which",
        "Character",
        [Choice(str(n), name) for n, name in enumerate(names)],
        default=["0"],
    )
    prefix = f"characters.{asking.among('_which', [c.value for c in which.choices], '0')}."
    foe = fields.flag(f"{prefix}npc", "A foe")
    return Form("", [which, foe, *sheet(asking, prefix)], [Button("", [command])], live=True)
