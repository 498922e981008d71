"""The Cast screen: sheets, foes in waiting and tasks; seats and table options."""

from typing import NamedTuple

from journal import NotFound, Status
from journal.rules.shared.state import Listing
from projections.systems import projections_of
from service.dialogs import belongings, seats
from service.dialogs.shared import OPEN_DEALING
from service.forms import fields
from service.forms.form_context import FormContext
from service.forms.models import Button, Form, Tile, opens
from service.screens import advice, forecast
from service.screens.screen_context import ScreenContext

_AT_FIRST = 24  # tiles in a section
_ROSTER = {
    "reveal": "Reveal",
    "join": "Bring into the scene",
    "leave": "Leave the scene",
    "retire": "Retire",
    "recall": "Recall",
}


class Section(NamedTuple):
    key: str
    title: str
    tiles: list[Tile]
    rest: int
    rest_url: str


class OptionRow(NamedTuple):
    title: str
    now: str
    buttons: list[Button]


class CastScreen(NamedTuple):
    own: list[Form]
    additions: list[Button]
    sections: list[Section]
    seats: list[seats.SeatRow] | None
    invite: Button
    options: list[OptionRow]
    forecast: forecast.Panel | None
    advice: Form | None


def screen(context: ScreenContext) -> CastScreen:
    status, viewer = context.status, context.viewer
    own = [
        m for m in status.roster if not viewer.gm and m.id in viewer.characters and not m.retired
    ]
    sections: dict[str, list[Tile]] = {
        title: []
        for title in ("Heroes", "Foes in the scene", "Foes in waiting", "Long tasks", "Retired")
    }
    for member in (member for member in status.roster if member not in own):
        tile = _tile(context, member)
        if member.retired or (tile.foe and not member.present):
            title = "Retired" if member.retired else "Foes in waiting"
        else:
            title = (
                "Long tasks"
                if member.kind == "task"
                else "Foes in the scene"
                if tile.foe
                else "Heroes"
            )
        if viewer.gm or title not in ("Retired", "Foes in waiting"):
            sections[title].append(tile)
    return CastScreen(
        [sheet(context, context.form_context("", {"name": [member.name]})) for member in own],
        _additions(context) if viewer.gm else [],
        [_section(context, title, tiles) for title, tiles in sections.items() if tiles],
        seats.rows(context) if viewer.gm else None,
        opens("Invite a player", "seat.add"),
        [
            OptionRow(
                option.title,
                option.labels.get(now := status.options[option.name]) or now,
                [opens("Change", "rule", about=option.title, option=option.name)] * viewer.gm,
            )
            for option in context.campaign.options()
        ]
        + [_dealing(context)],
        forecast.panel(context) if viewer.gm else None,
        advice.panel(context),
    )


def _dealing(context: ScreenContext) -> OptionRow:
    title = OPEN_DEALING.title
    now = OPEN_DEALING.given if context.campaign.dealing().open else OPEN_DEALING.without
    return OptionRow(
        title, ". ".join(now), [opens("Change", "dealing", about=title)] * context.viewer.gm
    )


def _section(context: ScreenContext, title: str, tiles: list[Tile]) -> Section:
    key = title.lower().replace(" ", "-")
    shown = tiles if context.query.get("all") == key else tiles[:_AT_FIRST]
    return Section(key, title, shown, len(tiles) - len(shown), context.url(all=key))


def _tile(context: ScreenContext, member: Listing) -> Tile:
    name, gm = member.name, context.viewer.gm
    if member.retired:
        ways = {"Recall": "recall"} | ({} if member.kind == "task" else {"Make a copy": "copy"})
        ways |= (
            {} if member.kind == "task" or member.hidden else {"Open the sheet…": "disclose.sheet"}
        )
        buttons = [opens(label, type, about=name, name=name) for label, type in ways.items()]
        return Tile(member.id, name, buttons=buttons)
    tile = context.system.tile(member, context.status.of(member))
    tile.cards = ()
    buttons = context.system.tile_buttons(context.status, member) if gm else []
    tile.buttons = [b for b in buttons if b.opens and b.opens["do"] != "play"]
    if gm and not member.present and not member.hidden and member.kind != "task":
        tile.buttons.insert(0, opens("Bring in", "join", about=name, name=name))
    if gm or member.kind != "task":
        tile.buttons.append(opens("More" if gm else "Sheet", "sheet", about=name, name=name))
    return tile


def _additions(context: ScreenContext) -> list[Button]:
    return [
        opens("Add a hero", "character.add"),
        opens("Add a foe", "character.add", npc="on"),
        *context.system.additions,
        opens("Upload a spreadsheet", "upload"),
    ]


def sheet(context: ScreenContext, form_context: FormContext[Status]) -> Form:
    """The whole sheet, and for the GM everything else that can be done to its owner."""
    status, name = form_context.status, form_context.one("name")
    member = next((m for m in status.roster if m.name == name and not m.retired), None)
    if member is None:
        raise NotFound("There is nobody of that name in play.")
    form = Form(name)
    if member.kind != "task":
        form.sections = projections_of(status.system).sheet_sections(status, name)
        form.buttons = belongings.buttons(status, name)
    if context.viewer.gm:
        form.buttons = [
            *context.system.sheet_buttons(status, member),
            *form.buttons,
            opens("Rename", "rename", name=name),
            *(
                opens(label, type, name=name)
                for type, label in _ROSTER.items()
                if name in fields.targets(status, type)
            ),
        ]
    is_foe = context.system.tile(member, status.of(member)).foe
    if context.viewer.gm and is_foe and not member.hidden:
        form.buttons.append(opens("Open the sheet to everyone…", "disclose.sheet", name=name))
    form.buttons.append(Button("Their page", goes=context.url("story", page=name)))
    return form


def tools(context: ScreenContext, form_context: FormContext[Status]) -> Form:
    running = context.campaign.header(form_context.status.entries).running
    return Form(
        "More for the GM",
        buttons=[
            *context.system.tools(form_context.status),
            *_additions(context),
            opens("Invite a player", "seat.add"),
            opens("Start a session", "session.start"),
            *[opens("End the session", "session.end")] * running,
        ],
    )
