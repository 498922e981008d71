"""The formats, by the names that users give."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from journal import Campaign, Store, Unusable
from projections.publishing.edition import Edition, edition_of
from projections.publishing.layout import Layout
from projections.publishing.site import Site
from projections.publishing.vault import Vault

_FORMATS: dict[str, Callable[[Edition], Layout]] = {"html": Site, "md": Vault}


@contextmanager
def laid_out(
    store: Store, campaign: Campaign, format: str, *, secrets: bool, zone: str | None
) -> Iterator[Layout]:
    if format not in _FORMATS:
        raise Unusable(
            f"A campaign cannot be published as {format!r}.",
            hint="choose html for a site, or md for an Obsidian vault",
            field="format",
        )
    with edition_of(store, campaign, secrets=secrets, zone=zone) as edition:
        yield _FORMATS[format](edition)
