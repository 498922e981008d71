"""One look at a screen: who is looking, at which address, and what they have entered."""

from collections.abc import Callable, Mapping
from datetime import tzinfo
from functools import cached_property
from hashlib import blake2s
from urllib.parse import urlencode

from journal import Campaign, Status
from projections.wording import times
from projections.wording.lines import Names
from service.forms.commands import Values
from service.forms.form_context import FormContext
from service.forms.models import Form
from service.live.long_reads import LongReads
from service.screens.feed import Feed, feed
from service.systems import screens_of

DIALOG = "do"  # in a query, this and all that follows it say which dialog is open
_STEP = "_step"


def address(campaign_id: str, screen: str, /, **query: object) -> str:
    path = f"/table/{campaign_id}/{screen}".removesuffix("/table")
    given = query and {name: value for name, value in query.items() if value is not None}
    return f"{path}?{urlencode(given)}" if given else path


class ScreenContext:
    def __init__(
        self,
        campaign: Campaign,
        screen: str,
        query: list[tuple[str, str]],
        drafts: Mapping[str, Values] | None = None,
        zone: tzinfo | None = None,
        host: bool = False,
        long_reads: LongReads | None = None,
        *,
        for_a_form: bool = False,
    ) -> None:
        self.campaign = campaign
        self.viewer = campaign.viewer
        self.plays = self.viewer.gm or bool(self.viewer.characters)
        self.system = screens_of(campaign.system)
        self.screen = screen
        self.host = host  # this browser can also open the Host screen
        self.zone = zone
        self._long_reads = long_reads
        self._drafts = drafts or {}
        split = next((n for n, (name, _) in enumerate(query) if name == DIALOG), len(query))
        self.query, self.dialog_query = (
            dict(query[:split]),
            [pair for pair in query[split:] if pair[0] != _STEP],
        )
        self.opened_at = dict(query).get(_STEP)  # the step at which the dialog was opened
        # Until someone picks a card or opens a dialog, the Table needs no move's details.
        is_at_rest = screen == "table" and not (for_a_form or self.dialog_query or self._drafts)
        self.status = campaign.status(brief=is_at_rest)
        self.names = Names.of(self.status)
        self.step = self.system.step(self.status)
        self.step_mark = blake2s(self.step.encode(), digest_size=4).hexdigest()  # for an address

    @cached_property
    def feed(self) -> Feed:
        """It is kept, with its cards marked. So only a drawing may ask for it."""
        return feed(self.campaign, self.names)

    @property
    def long_reads(self) -> LongReads:
        assert self._long_reads, "only a screen that is drawn has them"
        return self._long_reads

    def number(self, name: str) -> int | None:
        text = self.query.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 16 and int(text) else None

    def url(self, screen: str | None = None, **query: object) -> str:
        return address(self.campaign.id, self.screen if screen is None else screen, **query)

    def api(self, route: str, **query: object) -> str:
        path = f"/api/campaigns/{self.campaign.id}/{route}"
        given = query and {name: value for name, value in query.items() if value}
        return f"{path}?{urlencode(given)}" if given else path

    def time(self, at: str) -> str:
        return times.minute(at, self.zone)

    def draft(self, form_id: str) -> Values:
        return self._drafts.get(form_id, {})

    def form(
        self,
        id: str,
        make: Callable[[FormContext[Status]], Form],
        given: Values | None = None,
        status: Status | None = None,
    ) -> Form:
        form_context = self.form_context(id, given, status)
        form = form_context.fill(make(form_context))
        form.id = id
        return form

    def form_context(
        self, id: str, given: Values | None = None, status: Status | None = None
    ) -> FormContext[Status]:
        return FormContext(self.campaign, status or self.status, given or {}, self.draft(id))
