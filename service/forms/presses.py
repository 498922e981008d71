"""A press on a page: from its form's values to a recorded move, or to a refusal that it can show."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from journal import Campaign, Conflict, Entry, JournalError, Unusable
from journal.log import keys
from journal.meta.commands import AddSeat
from journal.meta.notebook.events import PageWritten
from projections.wording.lines import capitalised, ended
from service.dialogs import going_back, opening
from service.forms import commands
from service.screens.screen_context import ScreenContext, address
from service.systems import screens_of


class Press(Struct):
    commands: list[dict[str, Any]]
    fields: dict[str, list[str]] = {}
    answers: str | None = None


class Inquiry(Struct):
    """About a press that got no answer."""

    key: str
    after: Annotated[int, Meta(ge=0, le=2**53)]  # how long the page knew the journal to be


class Offer(Struct):
    """A remedy, as a button that opens its form."""

    label: str
    opens: dict[str, list[str]]


class Answer(Struct, omit_defaults=True):
    entries: int | None = None  # how long the journal is, once the move is in it
    invites: str | None = None  # a seat that was added, whose link is wanted next
    goes: str | None = None  # the address of a page that was written
    repeated: bool = False  # the key had been used, so this request recorded nothing
    refusal: str | None = None
    field: str | None = None
    offers: list[Offer] = []


def record(campaign: Campaign, press: Press, key: str | None) -> Answer:
    if not press.commands:
        raise Unusable("A press needs a move.")

    answers: list[Answer] = []  # one for each try

    def give(_: Campaign) -> None:
        if press.answers is not None:
            status = campaign.status(brief=True)
            if press.answers not in (
                screens_of(campaign.system).step(status),
                going_back.head_of(status),
                going_back.end_of(status),
            ):
                raise Conflict(
                    "Play had moved on before that arrived, so nothing was done.", hint="look again"
                )
        given = list(commands.all_filled(campaign.system, press.commands, press.fields))
        answers.append(_answer(campaign, campaign.entry(campaign.do_as_one(given).start)))

    written = campaign.batch(give, key=key)
    if answers and answers[-1].entries == written[-1]:
        return answers[-1]
    return replace(_answer(campaign, campaign.entry(written.start)), repeated=True)


def outcome(campaign: Campaign, inquiry: Inquiry) -> Answer:
    """The answer that a press would have had; an empty one if it is not recorded.

    This looks further back than the writer remembers keys, since a phone can be away for long.
    """
    since = range(min(inquiry.after, len(campaign) - keys.MEMORY) + 1, len(campaign) + 1)
    for entry in campaign.entries(live=False, within=since):
        sender = entry.header.keyed_by or entry.header.by
        if entry.header.key == inquiry.key and keys.same_sender(sender, campaign.viewer):
            return _answer(campaign, entry)
    return Answer()


def _answer(campaign: Campaign, first: Entry) -> Answer:
    if isinstance(first.command, AddSeat):
        return Answer(len(campaign), invites=first.command.name.strip())
    title = next((event.title for event in first.events if isinstance(event, PageWritten)), None)
    return Answer(len(campaign), goes=title and address(campaign.id, "story", page=title))


def refused(campaign: Campaign, error: JournalError) -> Answer:
    context, offers = ScreenContext(campaign, "table", [], for_a_form=True), []
    for remedy in error.remedies:
        values = commands.values_of(remedy.values)
        if remedy.command and (title := opening.title_of(context, remedy.command, values)):
            offers.append(Offer(title, {"do": [remedy.command], **values}))
    hint = f" {ended(capitalised(error.hint))}" if error.hint else ""
    return Answer(refusal=error.message + hint, field=error.field, offers=offers)
