"""Publishing into a folder, which may hold an earlier edition and files of the user's.

Every file is drafted first, so a full disk leaves the earlier edition whole. The manifest names
each file before it appears and until it is gone, so an interrupted run can be run again.
"""

import errno
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from journal import Campaign, StorageError, Store, Unusable
from journal.files import beside, folder_mode, locked, narrow, replace, sync, sync_folder
from projections.publishing import manifest
from projections.publishing.destination import check, digest_at, published_in
from projections.publishing.formats import laid_out
from projections.publishing.layout import Layout
from projections.readmodel.update import Progress

_HINTS = {
    errno.ENOSPC: "make room on that disk, and publish again",
    errno.ENAMETOOLONG: "choose a folder with a shorter name",
}


class Published(Struct, frozen=True):
    folder: str
    format: str
    secrets: bool
    start: str  # the file to open first
    sessions: int
    pages: int
    files: int
    written: int  # of those; the rest were up to date
    removed: int
    receipt: str


def publish(
    store: Store,
    campaign: Campaign,
    folder: str | os.PathLike[str],
    *,
    format: str = "html",
    secrets: bool = False,
    zone: str | None = None,
    progress: Progress | None = None,
) -> Published:
    """Write the campaign as a static site, or with "md" as an Obsidian vault.

    It is safe to hand out unless `secrets` is given. It is refused, with nothing written, if it
    would replace or delete a file that it did not make or that has been edited since.
    """
    place = Path(folder)
    if not os.fspath(folder) or "\0" in str(place):
        raise Unusable("That is not the name of a folder.", hint="give one, such as `site`")
    with laid_out(store, campaign, format, secrets=secrets, zone=zone) as layout:
        try:
            _make(place, secrets)
            with locked(place):
                written, removed = _update(place, layout, progress, secrets)
        except OSError as error:
            raise StorageError(
                f"{place} could not be written: {error.strerror}.",
                hint=_HINTS.get(error.errno or 0, "choose a folder that you may write to"),
            ) from None
        return Published(
            *(str(place), format, secrets, str(place / layout.CONTENTS)),
            sessions=len(layout.sessions),
            pages=len(layout.pages),
            files=len(layout.paths()),
            written=written,
            removed=removed,
            receipt=layout.edition.receipt,
        )


def _make(folder: Path, private: bool) -> None:
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), None)
    if nearest and not nearest.is_dir():
        raise Unusable(
            f"{nearest} is not a folder, and was left as it is.",
            hint="name a folder, or one that does not exist yet",
        )
    folder.mkdir(folder_mode(private=private), parents=True, exist_ok=True)


def _update(
    folder: Path, layout: Layout, progress: Progress | None, private: bool
) -> tuple[int, int]:
    """Returns how many files were written, and how many removed."""
    before = published_in(folder)
    check(folder, before, layout.paths())
    with beside(folder / manifest.NAME, private=private) as scratch:
        after, drafts = {}, dict[str, Path]()
        for path, data in layout.files(progress):
            after[path] = [manifest.digest(data)]
            if path not in before or [digest_at(folder / path)] != after[path]:
                drafts[path] = _drafted(scratch.with_name(str(len(drafts))), data)
        check(folder, before, after)  # again, as drafting a long campaign takes a while
        both = {path: before.get(path, []) + after.get(path, []) for path in before | after}
        manifests = [_drafted_manifest(scratch, n, each) for n, each in enumerate((both, after))]

        replace(manifests[0], folder / manifest.NAME, private=private)
        sync_folder(folder)
        gone = [folder / path for path in before if path not in after]
        for file in gone:
            file.unlink(missing_ok=True)
        if private:
            _shut_others_out(folder, after)
        for path, draft in drafts.items():
            (folder / path).parent.mkdir(folder_mode(private=private), exist_ok=True)
            replace(draft, folder / path, private=private)
        for subfolder in {(folder / path).parent for path in both}:
            with suppress(FileNotFoundError):
                sync_folder(subfolder)
        for subfolder in {file.parent for file in gone} - {folder}:
            with suppress(OSError):  # unless it is empty
                subfolder.rmdir()
        replace(manifests[1], folder / manifest.NAME, private=private)
    return len(drafts), len(gone)


def _shut_others_out(folder: Path, paths: Iterable[str]) -> None:
    """Of what an earlier edition left. The subfolders too, since a file's name is a page's title."""
    published = {folder / path for path in paths}
    for path in published | {file.parent for file in published} - {folder}:
        narrow(path, folder_mode(private=True))


def _drafted_manifest(scratch: Path, number: int, files: Mapping[str, Iterable[str]]) -> Path:
    return _drafted(scratch.with_name(f"manifest-{number}"), manifest.encoded(files))


def _drafted(draft: Path, data: bytes) -> Path:
    """Synced, or a power cut could leave a torn file, which would then look like an edited one."""
    draft.write_bytes(data)
    sync(draft)
    return draft
