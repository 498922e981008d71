"""A screen that is open in a browser. Requests and pushes are both drawn here."""

from contextlib import suppress
from datetime import tzinfo
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct

from journal import Campaign, Refused, Unusable
from journal.text import printable
from projections.wording import times
from service.live.fragments import Fragments
from service.live.hub import Hub
from service.live.streams import Told
from service.live.witness import Evidence, evidence
from service.screens import drawing
from service.screens.screen_context import ScreenContext


class Look(Struct):
    """What a browser shows, and what it has."""

    screen: str
    query: str = ""
    have: list[str] = []  # the versions of its fragments
    drafts: dict[str, dict[str, list[str]]] = {}  # by form, what has been entered
    zone: str | None = None
    kept: str | None = None  # the browser's receipt
    hidden: bool = False  # its tab is in the background, or the phone is locked


def query_of(text: str) -> list[tuple[str, str]]:
    return [
        (name, printable(value)) for name, value in parse_qsl(text[:8000], keep_blank_values=True)
    ]


def _zone(name: str | None) -> tzinfo | None:
    with suppress(Unusable):  # a browser may know a zone that this computer does not
        return times.zone_named(name)
    return None


class Update(Struct, omit_defaults=True):
    """Without `fragments`, it only says how far the record has got, and the browser asks."""

    receipt: str
    damaged: int | None = None
    title: str = ""
    fragments: dict[str, tuple[str, str]] | None = None
    kept: str | None = None  # the receipt that the witness's rows follow
    witness: Evidence | None = None


class OpenScreen:
    def __init__(self, hub: Hub, look: Look, *, host: bool) -> None:
        self._hub, self._look, self._host = hub, look, host
        self._query = query_of(look.query)
        self._drafts = {
            id: {name: [*map(printable, texts)] for name, texts in draft.items()}
            for id, draft in look.drafts.items()
        }
        self._have, self._kept, self._zone = set(look.have), look.kept, _zone(look.zone)
        self._pushed: tuple[str, int | None] | None = None
        self._shown: Fragments | None = None  # kept, so that the next look makes only what is new
        self.takes_long = drawing.may_take_long(look.screen, self._query)

    def draw(self, campaign: Campaign) -> drawing.Drawn:
        screen, long_reads = self._look.screen, self._hub.long_reads
        return drawing.draw(
            ScreenContext(
                campaign, screen, self._query, self._drafts, self._zone, self._host, long_reads
            )
        )

    def update(self, campaign: Campaign) -> Update:
        """What the browser lacks. From then on, the browser is taken to have it."""
        (title, fragments), receipt = self.draw(campaign), campaign.receipt()
        update = Update(
            receipt,
            self._hub.sweeper.damage_in(campaign.id),
            title,
            fragments.changed_since(self._shown) if self._shown else fragments.changed(self._have),
            self._kept,
            evidence(campaign, self._kept),
        )
        self._shown, self._kept = fragments, receipt
        return update

    def push(self, campaign: Campaign) -> Told:
        now = campaign.receipt(), self._hub.sweeper.damage_in(campaign.id)
        if now == self._pushed:
            return Told()
        self._pushed, update = now, Update(*now)
        if not self.takes_long:  # or play would wait for it
            with suppress(Refused, Unusable):  # the browser's own request is told why
                update = self.update(campaign)
        return Told(b"data: %b\n\n" % msgspec.json.encode(update))
