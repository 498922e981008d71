"""The strip that is always in view: what is wanted of me, and what just happened."""

from markupsafe import Markup

from service.forms.models import Wanted
from service.rendering import printed
from service.screens.screen_context import ScreenContext


def strip(context: ScreenContext) -> Markup:
    status, viewer, buttons = context.status, context.viewer, []
    wanted = context.system.wanted(status, viewer)
    in_play = {member.id for member in status.roster if not member.retired}
    if viewer.characters and not viewer.gm and in_play.isdisjoint(viewer.characters):
        wanted = Wanted("Your character is no longer in play. Ask the GM for another.")
    elif not viewer.gm and _is_between_sessions(context, wanted):
        wanted = Wanted("The session has ended. Its recap is on the Story screen.")
    if viewer.gm and context.screen == "table" and not context.number("at"):
        buttons = context.system.next_buttons(status)
        for button in buttons:
            button.answers = context.step
    latest, home, is_away = context.feed.latest, context.url("table"), context.screen != "table"
    return printed("app.html", "strip", wanted, latest, context.step_mark, buttons, home, is_away)


def _is_between_sessions(context: ScreenContext, wanted: Wanted) -> bool:
    """A round that was left open can be played on before the next session has started."""
    campaign, status = context.campaign, context.status
    if campaign.header().running:
        return False
    played_on = not campaign.header(status.head).running
    return not (status.in_round and (wanted.urgent or played_on))
