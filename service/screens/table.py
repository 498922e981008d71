"""The Table screen: what is asked of me now, my cards, what just happened, and everyone's state."""

from itertools import islice
from typing import NamedTuple

from journal import Status
from journal.rules.shared.offers import offered
from journal.rules.shared.state import Listing
from projections.logbook import contents
from projections.logbook.entries import described
from projections.logbook.positions import position_of
from projections.wording.cuts import before_the_first_deal
from projections.wording.lines import Line
from service.dialogs import disputes, shared
from service.dialogs.disputes import DisputeCard
from service.forms.models import Button, Form, Stage, Tile, opens
from service.screens import advice, log, playing
from service.screens.feed import ROWS
from service.screens.screen_context import ScreenContext

_MOST_DISPUTES = 3
_MOST_TILES = 24  # a crowd beyond these is on the Cast screen


class Seat(NamedTuple):
    tile: Tile
    play: Form | None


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
    buttons: list[Button]


class TableScreen(NamedTuple):
    title: str
    subtitle: str
    past: Past | None
    steps: list[Step]
    stage: Stage
    seats: list[Seat]
    tiles: list[Tile]
    more_tiles: int
    dead: list[str]
    outcomes: list[list[Line]]
    tools: list[Button]
    disputes: list[DisputeCard]
    log: list[log.LogRow]
    undo: list[Button]
    note: Form | None
    advice: Form | None
    cuts: list[Line]
    settled: list[int]  # the latest entries that settled an action


def screen(context: ScreenContext) -> TableScreen:
    at = context.number("at")
    at = at if at and at < context.status.entries else None
    status, viewer = context.campaign.status(at) if at else context.status, context.viewer
    own = [
        m for m in status.roster if not viewer.gm and m.id in viewer.characters and not m.retired
    ]
    others = _in_view(status, own)
    every = [context.system.tile(status, member) for member in others[:_MOST_TILES]]
    tiles = [tile for tile in every if not tile.over]
    running = viewer.gm and not at
    for tile in tiles:
        more = opens("More", "sheet", about=tile.name, name=tile.name)
        tile.buttons = [*tile.buttons, more] if running else []
    unsettled = [dispute for dispute in context.campaign.disputes() if dispute.ruling is None]
    return TableScreen(
        status.scene_title or f"Session {status.session}",
        _round_in_words(status),
        _past(context, at) if at else None,
        _first_steps(context) if running else [],
        context.system.stage(status),
        [_seat(context, status, member, bool(at)) for member in own],
        tiles,
        len(others) - len(every),
        [tile.name for tile in every if tile.dead],
        [] if at else context.feed.outcomes,
        _tools(context) if running else [],
        [] if at else disputes.cards(context, unsettled[-_MOST_DISPUTES:]),
        _log_at(context, at) if at else context.feed.rows,
        [] if at else _undo_buttons(context),
        context.form("note", shared.note) if context.plays and not at else None,
        None if at else advice.panel(context),
        _cuts(context) if running else [],
        context.feed.settled,
    )


def _cuts(context: ScreenContext) -> list[Line]:
    """A page that saw the last session end waits for the next, so that no backup holds its cut."""
    told = before_the_first_deal(context.campaign)
    is_between = not context.campaign.entry(context.status.entries).header.running
    if told and is_between and context.campaign.dealing().not_cut:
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


def _seat(context: ScreenContext, status: Status, member: Listing, past: bool) -> Seat:
    tile = context.system.tile(status, member)
    tile.buttons = []
    if past:
        return Seat(tile, None)
    tile.cards = ()  # they are in the form, where they can be picked
    return Seat(tile, playing.form(context, member.name))


def _first_steps(context: ScreenContext) -> list[Step]:
    status = context.status
    if status.round or status.scene > 1 or status.session > 1:
        return []
    cast = [
        context.system.tile(status, m)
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
    """A player can undo only an entry of their own, so no other is tried."""
    viewer, buttons = context.viewer, []
    last = context.campaign.entry(context.status.entries).header
    given = last
    while given.automatic and not (viewer.gm or given.amends):
        given = context.campaign.entry(given.seq - 1).header
    is_mine = context.plays and (viewer.gm or given.by == viewer)

    def works(type: str) -> bool:
        return bool(context.form_context("").attempt(lambda: {"type": type}, bool).result)

    if is_mine and ((viewer.gm and last.head > 1) or works("undo")):
        buttons.append(opens("Undo…" if viewer.gm else "Undo my move…", "undo"))
    if is_mine and (last.redo or last.is_aside) and works("redo"):
        buttons.append(opens("Redo…", "redo"))
    return buttons


def _past(context: ScreenContext, at: int) -> Past:
    campaign = context.campaign
    head = campaign.entry(campaign.entry(at).header.head)
    when = context.time(head.header.at)
    lines = [Line(f"This is the past: {position_of(campaign, head.seq)}, on {when}.", "heading")]
    live, tip = campaign.is_live(head.seq), context.status.head
    if not live and (found := contents.set_aside_by(campaign, head.seq)):
        (seq, move), tip = found, found[1].left
        how = {"undo": "an undo", "amend": "an amendment"}.get(move.how, "a rewind")
        why = f": {move.reason}" if move.reason else "."
        lines.append(
            Line(
                f"This play was set aside by {how} on {context.time(campaign.entry(seq).header.at)}{why}",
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
        [opens(label, "rewind", to=head.seq)]
        if context.viewer.gm and head.seq != context.status.head
        else [],
    )
