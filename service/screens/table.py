"""The Table screen: what is asked of me now, my cards, what just happened, and everyone's state."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from journal import Status
from journal.rules.shared.offers import offered
from journal.rules.shared.state import Listing
from projections.logbook import contents
from projections.logbook.entries import described
from projections.logbook.positions import position_of
from projections.wording.cuts import before_the_first_deal
from projections.wording.lines import Line
from service.dialogs import disputes, shared
from service.forms.commands import Values
from service.forms.form_context import Entered
from service.forms.models import Button, opens
from service.live.fragments import once
from service.rendering import macro, printed
from service.screens import advice, log, playing
from service.screens.feed import ROWS
from service.screens.prose import Prose
from service.screens.screen_context import ScreenContext
from service.systems import screens_of

_MOST_DISPUTES = 3
_MOST_TILES = 24  # a crowd beyond these is on the Cast screen
_CONTROLS, _NOTE = "controls.html", "note"
_print = partial(printed, "screens/table.html")


class Step(NamedTuple):
    """Of getting a new campaign started."""

    title: str
    text: str
    done: bool
    buttons: list[Button]


class Past(NamedTuple):
    lines: list[Line]
    earlier: str | None
    later: str | None
    now: str
    buttons: list[Button]


def screen(context: ScreenContext) -> Markup:
    """Each part is made from as little as it needs, so that a move leaves most of them as they are."""
    at = context.number("at")
    at = at if at and at < context.status.entries else None
    status, viewer = context.campaign.status(at) if at else context.status, context.viewer
    own = [
        m for m in status.roster if not viewer.gm and m.id in viewer.characters and not m.retired
    ]
    running = viewer.gm and not at
    left = [_print("past", _past(context, at))] if at else []
    if running and (steps := _first_steps(context)):
        left.append(_print("first_steps", steps))
    left += [_seat(context, status, member, bool(at)) for member in own]
    left.append(printed(_CONTROLS, "advising", None if at else advice.panel(context)))
    if not at:
        left.append(_print("watching", context.api("replay"), context.feed.settled))
    left += [_stage(context, status, at), _tiles(context, status, own, running)]
    right = [] if at else _disputes(context)
    if context.plays and not at:
        right.append(once(_note, shared.company(context.campaign, status), context.draft(_NOTE)))
    right.append(_recent(context, at))
    return _print("columns", left, right)


def _stage(context: ScreenContext, status: Status, at: int | None) -> Markup:
    title, running = status.scene_title or f"Session {status.session}", context.viewer.gm and not at
    tools, cuts = (_tools(context), _cuts(context)) if running else ([], [])
    heading, outcomes = (title, _round_in_words(status), tools, cuts), context.feed.outcomes
    return _print("stage", heading, context.system.stage(status), [] if at else outcomes)


def _tiles(context: ScreenContext, status: Status, own: list[Listing], running: bool) -> Markup:
    others, buttons = _in_view(status, own), context.system.tile_buttons
    shown = [
        (member, status.of(member), buttons(status, member) if running else None)
        for member in others[:_MOST_TILES]
    ]
    return once(_all_tiles, status.system, shown, len(others) - len(shown), context.url("cast"))


def _all_tiles(
    system: str, shown: list[tuple[Listing, Struct, list[Button] | None]], more: int, cast: str
) -> Markup:
    tiles = {each[0].name: once(_tile, system, *each) for each in shown}
    slots = [slot for slot, _ in tiles.values() if slot]
    return _print("tiles", slots, more, [name for name, (_, dead) in tiles.items() if dead], cast)


def _tile(
    system: str, member: Listing, one: Struct, buttons: list[Button] | None
) -> tuple[Markup | None, bool]:
    """Its slot, unless it is folded away; and whether they are dead."""
    tile = screens_of(system).tile(member, one)
    if buttons is not None:
        tile.buttons = [*buttons, opens("More", "sheet", about=tile.name, name=tile.name)]
    return None if tile.over else macro(_CONTROLS, "tile")(tile), tile.dead


def _seat(context: ScreenContext, status: Status, member: Listing, is_past: bool) -> Markup:
    state = once(_own_state, status.system, member, status.of(member), is_past)
    form = "" if is_past else printed(_CONTROLS, "form", playing.form(context, member.name))
    return _print("seat", member.id, member.name, state, form)


def _own_state(system: str, member: Listing, one: Struct, is_past: bool) -> Markup:
    tile = screens_of(system).tile(member, one)
    cards = tile.cards if is_past else ()  # today's are in the form, where they can be picked
    return printed(
        _CONTROLS, "state", tile.id, tile.name, tile.gauges, tile.tags, tile.notes, cards
    )


def _disputes(context: ScreenContext) -> list[Markup]:
    unsettled = [dispute for dispute in context.campaign.disputes() if dispute.ruling is None]
    cards = disputes.cards(context, unsettled[-_MOST_DISPUTES:])
    return [printed(_CONTROLS, "dispute", card) for card in cards]


def _note(company: shared.Company, draft: Values) -> Markup:
    entered = Entered({}, draft)
    form = entered.fill(shared.note_in(company, entered))
    form.id = _NOTE
    return _print("noting", form)


def _recent(context: ScreenContext, at: int | None) -> Markup:
    rows, undo = (_log_at(context, at), []) if at else (context.feed.rows, _undo_buttons(context))
    return _print("recent", rows, Prose(context), undo, bool(at), context.url("record"))


def _cuts(context: ScreenContext) -> list[Line]:
    """A page that saw the last session end waits for the next, so that no backup holds its cut."""
    told = before_the_first_deal(context.campaign)
    if told and not context.campaign.header().running and context.campaign.dealing().not_cut:
        told.append(
            Line("Phones cut when their page is opened, or when you start the session.", "sums")
        )
    return told


def _round_in_words(status: Status) -> str:
    if status.in_round:
        return f"round {status.round}"
    return f"after round {status.round}" if status.round else ""


def _in_view(status: Status, own: list[Listing]) -> list[Listing]:
    """The scene's cast, and for the GM those still hidden. In a crowd, whoever is awaited comes first."""
    cast = [m for m in status.roster if not m.retired and (m.present or m.hidden) and m not in own]
    if len(cast) > _MOST_TILES:
        owing = {each.name for each in status.awaited if each.blocks or each.to != "plan"}
        chosen = {
            m.id for m in sorted(cast, key=lambda m: (m.name not in owing, m.hidden))[:_MOST_TILES]
        }
        cast.sort(key=lambda member: member.id not in chosen)
    return cast


def _first_steps(context: ScreenContext) -> list[Step]:
    status = context.status
    if status.round or status.scene > 1 or status.session > 1:
        return []
    cast = [
        context.system.tile(m, status.of(m))
        for m in status.roster[:_MOST_TILES]
        if m.kind != "task" and not m.retired
    ]
    steps = [
        Step(
            "Add the heroes",
            "Type in each player's character, or upload the party's spreadsheet.",
            any(not tile.foe for tile in cast),
            [opens("Add a hero", "character.add"), opens("Upload a spreadsheet", "upload")],
        ),
        Step(
            "Invite the players",
            "Each gets a link of their own, to open on their phone.",
            any(seat.plays for seat in context.campaign.seats()),
            [opens("Invite a player", "seat.add")],
        ),
        Step(
            "Add a foe",
            "Only you see a foe's sheet." + context.system.of_foes,
            any(tile.foe for tile in cast),
            [opens("Add a foe", "character.add", npc="on"), *context.system.additions[:1]],
        ),
        Step("Play", "The strip at the top always says what comes next.", False, []),
    ]
    for button in next(step for step in steps if not step.done).buttons[:1]:
        button.primary = True
    return steps


def _tools(context: ScreenContext) -> list[Button]:
    always = [opens("Add a foe", "character.add", npc="on"), opens("More…", "tools")]
    # Whoever has left the scene has no card here to press.
    if any(not move.name for move in offered(context.status.moves, "join")):
        always.insert(0, opens("Bring someone in", "join"))
    return always if context.status.in_round else [opens("New scene", "scene"), *always]


def _log_at(context: ScreenContext, at: int) -> list[log.LogRow]:
    played = list(islice((entry for entry in context.campaign.line(at) if entry.events), ROWS))
    return log.rows(list(described(context.campaign, played[::-1]))[::-1])


def _undo_buttons(context: ScreenContext) -> list[Button]:
    """A player is offered them only just after an entry of their own."""
    campaign, viewer, buttons = context.campaign, context.viewer, []
    given = last = campaign.header()
    while given.automatic and not (viewer.gm or given.amends):
        given = campaign.header(given.seq - 1)
    if not (context.plays and (viewer.gm or given.by == viewer)):
        return []
    if (viewer.gm and last.head > 1) or campaign.can_undo():
        buttons.append(opens("Undo…" if viewer.gm else "Undo my move…", "undo"))
    if (last.redo or last.is_aside) and campaign.can_redo():
        buttons.append(opens("Redo…", "redo"))
    return buttons


def _past(context: ScreenContext, at: int) -> Past:
    campaign = context.campaign
    head = campaign.entry(campaign.header(at).head)
    when = context.time(head.header.at)
    lines = [Line(f"This is the past: {position_of(campaign, head.seq)}, on {when}.", "heading")]
    live, tip = campaign.is_live(head.seq), context.status.head
    if not live and (found := contents.set_aside_by(campaign, head.seq)):
        (seq, move), tip = found, found[1].left
        how = {"undo": "an undo", "amend": "an amendment"}.get(move.how, "a rewind")
        why = f": {move.reason}" if move.reason else "."
        lines.append(
            Line(
                f"This play was set aside by {how} on {context.time(campaign.header(seq).at)}{why}",
                "notice",
            )
        )
    earlier = next(
        (entry.seq for entry in islice(campaign.line(head.seq), 1, None) if entry.events), None
    )
    later = contents.next_on_line(campaign, head.seq, tip)
    label = "Rewind to here…" if live else "Go back to this version…"
    return Past(
        lines,
        context.url(at=earlier) if earlier else None,
        context.url(at=later) if later else None,
        context.url(),
        [opens(label, "rewind", to=head.seq)]
        if context.viewer.gm and head.seq != context.status.head
        else [],
    )
