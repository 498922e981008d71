"""A character's form of play, on their player's Table or in the GM's dialog."""

from service.forms.models import Form
from service.screens.screen_context import Visit


def form(visit: Visit, name: str) -> Form:
    table, pages = visit.table, visit.pages
    who = next((member.id for member in table.roster if member.name == name), "")
    # What was picked is kept under the form's id, so it does not outlast the situation.
    found = visit.form(
        f"play-{who}-{pages.situation(table, name)}", pages.forms["play"], {"name": [name]}
    )
    step = pages.step(table)
    for button in found.buttons:
        button.answers = step
    return found
