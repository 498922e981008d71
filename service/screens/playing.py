"""A character's form of play, on their player's Table or in the GM's dialog."""

from service.forms.models import Form
from service.screens.screen_context import ScreenContext


def form(context: ScreenContext, name: str) -> Form:
    status, pages = context.status, context.system
    who = next((member.id for member in status.roster if member.name == name), "")
    # What was picked is kept under the form's id, so it does not outlast the situation.
    found = context.form(
        f"play-{who}-{pages.situation(status, name)}", pages.forms["play"], {"name": [name]}
    )
    for button in found.buttons:
        button.answers = context.step
    return found
