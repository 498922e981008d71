"""A press on a page: from its form's values to a recorded move, or to a refusal that it can show."""

from typing import Any

from msgspec import Struct

from journal import Campaign, Conflict, JournalError, Unusable
from journal.meta.commands import AddSeat
from journal.meta.notebook.events import PageWritten
from projections.lines import capitalised, ended
from service.pages import commands, dialogs, going_back
from service.pages.visit import Visit
from service.systems import pages_of


class Press(Struct):
    commands: list[dict[str, Any]]
    fields: dict[str, list[str]] = {}
    answers: str | None = None


class Offer(Struct):
    """A remedy, as a button that opens its form."""

    label: str
    opens: dict[str, list[str]]


class Answer(Struct, omit_defaults=True):
    entries: int | None = None  # how long the journal is, once the move is in it
    invites: str | None = None  # a seat that was added, whose link is wanted next
    goes: str | None = None  # the address of a page that was written
    refusal: str | None = None
    field: str | None = None
    offers: list[Offer] = []


def record(campaign: Campaign, press: Press, key: str | None) -> Answer:
    if not press.commands:
        raise Unusable("A press needs a move.")

    def give(_: Campaign) -> None:
        if press.answers is not None:
            table = campaign.status()
            if press.answers not in (
                pages_of(campaign.system).step(table),
                going_back.head_of(table),
                going_back.end_of(table),
            ):
                raise Conflict(
                    "Play had moved on before that arrived, so nothing was done.", hint="look again"
                )
        for fixed in press.commands:
            campaign.do(commands.filled(campaign.system, fixed, press.fields))

    written = campaign.batch(give, key=key)
    first = campaign.entry(written.start)
    if isinstance(first.command, AddSeat):
        return Answer(len(campaign), invites=first.command.name.strip())
    title = next((event.title for event in first.events if isinstance(event, PageWritten)), None)
    return Answer(len(campaign), goes=title and Visit(campaign, "story", []).url(page=title))


def refused(campaign: Campaign, error: JournalError) -> Answer:
    visit, offers = Visit(campaign, "table", []), []
    for remedy in error.remedies:
        values = commands.values_of(remedy.values)
        if remedy.command and (title := dialogs.title_of(visit, remedy.command, values)):
            offers.append(Offer(title, {"do": [remedy.command], **values}))
    hint = f" {ended(capitalised(error.hint))}" if error.hint else ""
    return Answer(refusal=error.message + hint, field=error.field, offers=offers)
