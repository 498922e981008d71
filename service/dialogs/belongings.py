"""Possessions, tags, copies and lost weapons on a page: their forms, buttons and labels."""

from collections.abc import Callable, Mapping

from journal import NotFound, Status
from projections.sheets.belongings import Belongings, belongings_of
from projections.systems import projections_of
from projections.wording.belongings import labels, things
from projections.wording.lines import Line
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Choice, Field, Form, Tag, Tile, gives, opens

_ON_A_TILE = 6  # possessions; the rest are on the sheet
_BUTTONS = {
    "gain": "Gain something",
    "lose": "Spend or lose something",
    "give": "Hand something over",
    "tag": "Add a tag",
    "untag": "Take a tag off",
    "copy": "Make a copy",
}


def buttons(status: Status, name: str) -> list[Button]:
    """Those that are open to the viewer, for one sheet."""
    return [
        opens(label, type, name=name)
        for type, label in _BUTTONS.items()
        if name in fields.targets(status, type)
    ]


def put_on(
    tile: Tile, possessions: Mapping[str, int] | None, tags: Mapping[str, int | None]
) -> None:
    tile.tags += [Tag(label, "notice") for label in labels(tags)]
    if owned := list((possessions or {}).items()):
        more = f", and {len(owned) - _ON_A_TILE} more" * (len(owned) > _ON_A_TILE)
        tile.notes.append(Line(f"Owns {things(dict(owned[:_ON_A_TILE]))}{more}", "sums"))


def _of(context: FormContext[Status], type: str) -> tuple[str, Belongings]:
    if (name := context.one("name")) not in fields.targets(context.status, type):
        raise NotFound("They have none, or are not yours to change.")
    return name, belongings_of(context.status, name)


def _who(context: FormContext[Status], type: str) -> list[Field]:
    """It is asked only where no sheet has said it, or the move may have gone to the wrong one."""
    known = context.one("name") and not context.amending
    return [] if known else [fields.who(fields.targets(context.status, type))]


def _amount() -> Field:
    return fields.stepper("amount", "How many", 1)


def gain(context: FormContext[Status]) -> Form:
    name = context.one("name")
    owned = _of(context, "gain")[1].possessions if name else {}
    hint = f"So far: {things(owned)}" if owned else "Money, gear, XP: whatever you count"
    thing = fields.text("thing", "What", required=True, hint=hint)
    return Form(
        f"{name or 'Someone'} gains",
        [thing, _amount(), *_who(context, "gain")],
        [gives("Add it", "gain", name=name)],
    )


def _owned(has: Belongings) -> Field:
    owned = [Choice(thing, thing, f"{amount:,}") for thing, amount in has.possessions.items()]
    return Field("one", "thing", "What", owned, default=[owned[0].value])


def lose(context: FormContext[Status]) -> Form:
    name, has = _of(context, "lose")
    button = gives("Take it off", "lose", name=name)
    return Form(f"{name} spends or loses", [_owned(has), _amount()], [button])


def give(context: FormContext[Status]) -> Form:
    name, has = _of(context, "give")
    others = (n for n in fields.on_the_roster(context.status, "character", "group") if n != name)
    asked = [_owned(has), _amount(), fields.who(others, "to", "To")]
    return Form(f"{name} hands over", asked, [gives("Hand it over", "give", name=name)])


def tag(context: FormContext[Status]) -> Form:
    name = context.one("name")
    return Form(
        f"Tag {name or 'someone'}",
        [
            fields.text("text", "The tag", required=True, hint="Such as pinned, or on fire"),
            fields.number("rounds", "Rounds", hint="Leave it empty for no limit"),
            *_who(context, "tag"),
        ],
        [gives("Add the tag", "tag", name=name)],
        [Line("Everyone sees a tag. It changes no rule.", "sums")],
    )


def untag(context: FormContext[Status]) -> Form:
    name, has = _of(context, "untag")
    text = Field("one", "text", "Which", fields.choices(has.tags), default=list(has.tags)[:1])
    return Form(f"Take a tag off {name}", [text], [gives("Take it off", "untag", name=name)])


def copy(context: FormContext[Status]) -> Form:
    name, who = context.one("name"), _who(context, "copy")
    hide = fields.flag("hidden", "Keep hidden for now")
    show = fields.flag(
        "shown", "Show it to the players now", hint="Otherwise a copy of someone hidden is hidden."
    )
    is_hidden = any(member.hidden for member in context.status.roster if member.name == name)
    return Form(
        f"Another like {name or 'someone'}",
        [
            fields.text("new", "Its name", hint="Leave it empty for the next number"),
            *([hide, show, *who] if who else [show] if is_hidden else [hide]),
        ],
        [gives("Add the copy", "copy", name=name)],
        [Line("The copy has the same sheet, weapons and possessions, and is unhurt.", "sums")],
    )


def _weapons(status: Status, name: str) -> list[str]:
    if name not in fields.on_the_roster(status, "character"):
        return []
    weapons = projections_of(status.system).sheet_fields(status, name)["weapons"]
    return [weapon.name for weapon in weapons or ()]


def remove_weapon(context: FormContext[Status]) -> Form:
    name = context.one("name")
    if not (names := _weapons(context.status, name)):
        raise NotFound("They have no weapon.")
    weapon = Field("one", "weapon", "Which", fields.choices(names), default=names[:1])
    button = gives("Remove it", "weapon.remove", name=name)
    return Form(f"Remove a weapon of {name}'s", [weapon], [button])


FORMS: dict[str, Callable[[FormContext[Status]], Form]] = {
    "gain": gain,
    "lose": lose,
    "give": give,
    "tag": tag,
    "untag": untag,
    "copy": copy,
    "weapon.remove": remove_weapon,
}
