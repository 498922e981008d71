"""A forgotten move: its form as the table stood then. A player's goes into a dispute."""

from journal.errors import Refused
from projections.logbook.revisions import in_a_line
from projections.wording.lines import Line
from service.dialogs import going_back
from service.forms import fields
from service.forms.commands import Values
from service.forms.form_context import hold_back
from service.forms.models import Button, Field, Form
from service.screens.screen_context import ScreenContext


def form(context: ScreenContext, id: str, given: Values) -> Form:
    campaign, now = context.campaign, context.form_context(id, given)
    entry = campaign.entry(now.number("entry") or 1)
    if not (entry.header.parent and campaign.is_live(entry.seq)):
        raise Refused(
            "That move is no longer on the live line of play.", hint="find it again in the log"
        )
    then = campaign.status(entry.header.parent)
    # Whoever could defend comes first.
    moves = sorted(then.moves, key=lambda move: (not getattr(move, "against", None), not move.due))
    characters = fields.on_the_roster(then, "character")
    names = list(
        dict.fromkeys(move.name for move in moves if move.name and move.name in characters)
    )
    if not names:
        raise Refused(
            "Nobody had a move to make just then.", hint="open the line that it should come before"
        )
    name = now.among("_who", names, names[0])
    past = context.form_context(id, {"name": [name]}, then)
    past.is_past = True
    found = context.system.forms["play"](past)
    move = next(
        (
            b.commands[0]
            for b in found.buttons[:1]
            if b.commands and b.takes_fields and not b.disabled
        ),
        None,
    )
    if names[1:]:
        found.fields.insert(
            0, Field("select", "_who", "Who", fields.choices(names), default=[name])
        )
    found.id, found.title, found.live = id, f"A move that {name} forgot", True
    before = in_a_line(campaign, entry)
    found.intro = [Line(f"It goes in before: {before.text}", "sums")] if before else []
    if context.viewer.gm:
        whole = {"type": "amend", "entry": entry.seq, "insert": True, "command": move}
        found.fields.append(fields.text("^reason", "Why it is put in"))
    else:
        whole = {"type": "dispute", "entry": entry.seq, "insert": move}
        found.fields.append(
            Field(
                "text",
                "^text",
                "What went wrong?",
                default=["I never got to make this move."],
                required=True,
            )
        )
    label = "Put it in" if context.viewer.gm else "Ask the GM to put it in"
    found.buttons = [Button(label, [whole] * bool(move), primary=True, disabled=not move)]
    past.is_past = False
    if move and context.viewer.gm:
        going_back.preview(past, found)
    elif move and (refusal := past.attempt(lambda: past.command(found, whole), bool).refusal):
        hold_back(found, refusal)
    return past.fill(found)
