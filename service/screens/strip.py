"""The strip that is always in view: what is wanted of me, and what just happened."""

from typing import NamedTuple

from projections.logbook.entries import log_entry
from projections.logbook.revisions import head_move_in, in_a_line
from projections.wording.lines import Line
from service.forms.models import Button, Wanted
from service.screens.screen_context import ScreenContext

_LOOK_BACK = 200  # a crowd of foes may all have planned in secret since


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
    return Strip(wanted, _latest(context), buttons)


def _is_between_sessions(context: ScreenContext, wanted: Wanted) -> bool:
    """A round that was left open can be played on before the next session has started."""
    campaign, status = context.campaign, context.status
    if campaign.entry(status.entries).header.running:
        return False
    played_on = not campaign.entry(status.head).header.running
    return not (status.in_round and (wanted.urgent or played_on))


def _latest(context: ScreenContext) -> Line | None:
    campaign, length = context.campaign, context.status.entries
    for seq in range(length, max(0, length - _LOOK_BACK), -1):
        entry = campaign.entry(seq)
        if (
            entry.header.amends
            or not entry.events
            or (entry.header.is_play and not campaign.is_live(seq))
        ):
            continue
        revision = head_move_in(entry)
        if (
            revision
            and revision.move.how == "undo"
            and (undone := in_a_line(campaign, campaign.entry(revision.move.left)))
        ):
            return Line(f"Taken back: {undone.text}", secret=undone.secret)
        lines = [line for line in log_entry(campaign, entry).lines if line.tone != "sums"]
        # The plans that turn face up are on the table already, and what was announced is news.
        lines = [line for line in lines if not line.item]
        # A phone shows only the first few words, so one's own discards must not lead.
        lines.sort(key=lambda line: line.secret)
        if lines:
            return Line(
                " ".join(line.text for line in lines[:4]), secret=any(line.secret for line in lines)
            )
    return None
