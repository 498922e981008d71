"""The reads that can take long, as `long_reads.py` runs them."""

from collections.abc import Iterable
from typing import Any

import msgspec

import projections
from journal import Campaign, Store
from projections.wording.card_marks import marking
from service.live.long_reads import Progress


def export(
    store: Store, campaign: Campaign, progress: Progress, before: int | None = None
) -> Iterable[bytes]:
    return campaign.export(range(1, before) if before else None)


def log(store: Store, campaign: Campaign, progress: Progress, **wanted: Any) -> Iterable[bytes]:
    return [msgspec.json.encode(projections.log(campaign, **wanted))]


def recap(
    store: Store, campaign: Campaign, progress: Progress, format: str, full: bool, **wanted: Any
) -> Iterable[bytes]:
    from projections.recaps.formats import rendered

    story = projections.recap(campaign, **wanted)
    return [
        msgspec.json.encode(story)
        if format == "json"
        else rendered(story, format, full=full).encode()
    ]


def publication(
    store: Store, campaign: Campaign, progress: Progress, **wanted: Any
) -> Iterable[bytes]:
    from projections.publishing.archive import zipped

    return [zipped(store, campaign, **wanted)]


def audit(
    store: Store, campaign: Campaign, progress: Progress, for_a_page: bool = False, **wanted: Any
) -> Iterable[bytes]:
    with marking(for_a_page):
        return [msgspec.json.encode(projections.audit(campaign, progress=progress, **wanted))]


def catch_up(store: Store, campaign: Campaign, progress: Progress) -> Iterable[bytes]:
    from projections.readmodel.update import read_model

    with read_model(store, campaign, progress):
        return []


def replay(
    store: Store, campaign: Campaign, progress: Progress, format: str, **wanted: Any
) -> Iterable[bytes]:
    from projections.replays import page

    if format == "json":
        return [msgspec.json.encode(projections.replay(campaign, **wanted))]
    shown = page.marked_replay(campaign, **wanted)
    return [page.html(shown).encode() if format == "html" else page.playable(shown)]
