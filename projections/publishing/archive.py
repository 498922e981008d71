"""An edition as one zip file, for a browser to download."""

import io
import stat
import time
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from journal import Campaign, Store
from projections.publishing import manifest
from projections.publishing.file_names import for_web
from projections.publishing.formats import laid_out


def zipped(
    store: Store,
    campaign: Campaign,
    *,
    format: str = "html",
    secrets: bool = False,
    zone: str | None = None,
) -> bytes:
    """What `publish` would write into an empty folder, so that it can update the unpacked one."""
    packed, digests, now = io.BytesIO(), {}, time.localtime()[:6]
    mode = 0o600 if secrets else 0o644  # a web server may read a public edition
    with (
        laid_out(store, campaign, format, secrets=secrets, zone=zone) as layout,
        ZipFile(packed, "w") as archive,
    ):

        def add(path: str, data: bytes) -> None:
            member = ZipInfo(path, max(now, (1980, 1, 1, 0, 0, 0)))
            member.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(member, data, ZIP_DEFLATED)

        for path, data in layout.files():
            add(path, data)
            digests[path] = [manifest.digest(data)]
        add(manifest.NAME, manifest.encoded(digests))
    return packed.getvalue()


def saved_as(campaign: Campaign, *, format: str = "html", secrets: bool = False) -> str:
    """A name for the zip file, in ASCII, since it goes in a header."""
    name = for_web(campaign.name)
    kind = "site" if format == "html" else "vault"
    return f"{name if name.isascii() else campaign.id}-{kind}{'-secrets' * secrets}.zip"
