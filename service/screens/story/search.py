"""Searching from the page, and the titles that are offered for a link."""

from typing import NamedTuple

from msgspec import Struct

import projections
from journal import Campaign, Unusable
from journal.text import loosely
from projections.readmodel.searching import Hit
from service.forms.models import Link
from service.screens.screen_context import ScreenContext

_HITS, _MOST_HITS = 30, 300
_MOST_TITLES = 8


class Found(NamedTuple):
    place: Link
    text: str


class Hits(NamedTuple):
    found: list[Found]
    empty: str
    more: Link | None = None


class Title(Struct):
    title: str
    secret: bool  # the players do not know it, so to link it in public is to name it


def hits(context: ScreenContext) -> Hits:
    words, most = context.query["q"], _MOST_HITS if "all" in context.query else _HITS
    store, campaign = context.long_reads.store, context.campaign
    try:
        # On a phone, people stop typing in mid-word.
        found = projections.search(store, campaign, words, limit=most + 1) or projections.search(
            store, campaign, words.strip().rstrip("*") + "*", limit=most + 1
        )
    except Unusable as error:
        return Hits([], error.message)
    more = Link("More", context.url(q=words, all=1)) if found[most:] and most == _HITS else None
    return Hits(
        [Found(_place(context, hit), hit.text) for hit in found[:most]],
        "" if found else "Nothing has all of those words.",
        more,
    )


def _place(context: ScreenContext, hit: Hit) -> Link:
    if hit.page:
        return Link(hit.page, context.url(page=hit.page), note="page")
    place = f"Session {hit.session}" + (f", {hit.scene}" if hit.scene else "")
    return Link(place, context.url("record", start=hit.seq))


def titles(campaign: Campaign, typed: str) -> list[Title]:
    """The pages whose title or alias starts that way, and then those with such a later word."""
    start = loosely(typed)
    names = campaign.notebook().names
    fitting = sorted(
        (not loose.startswith(start), name)
        for name in names
        if f" {start}" in f" {(loose := loosely(name))}"
    )
    pages = dict.fromkeys(names[name] for _, name in fitting)
    return [Title(page.title, not page.is_public) for page in list(pages)[:_MOST_TITLES]]
