"""The strip that is always in view: what is wanted of me, and what just happened."""

from typing import NamedTuple

from projections.wording.lines import Line
from service.forms.models import Button, Wanted
from service.screens.screen_context import ScreenContext


class Strip(NamedTuple):
    wanted: Wanted
    latest: Line | None
    buttons: list[Button]


def strip(context: ScreenContext) -> Strip:
    status, viewer, buttons = context.status, context.viewer, []
    wanted = context.system.wanted(status, viewer)
    in_play = {member.id for member in status.roster if not member.retired}
    if viewer.characters and not viewer.gm and in_play.isdisjoint(viewer.characters):
        wanted = Wanted("Your character is no longer in play. Ask the GM for another.")
    elif not viewer.gm and _is_between_sessions(context, wanted):
        wanted = Wanted("The session has ended. Its recap is on the Story screen.")
    if viewer.gm and context.screen == "table" and not context.number("at"):
        buttons, step = context.system.next_buttons(status), context.system.step(status)
        for button in buttons:
            button.answers = step
    return Strip(wanted, context.feed.latest, buttons)


def _is_between_sessions(context: ScreenContext, wanted: Wanted) -> bool:
    """A round that was left open can be played on before the next session has started."""
    campaign, status = context.campaign, context.status
    if campaign.entry(status.entries).header.running:
        return False
    played_on = not campaign.entry(status.head).header.running
    return not (status.in_round and (wanted.urgent or played_on))
