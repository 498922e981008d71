"""Looking at a folder before anything is written in it. No link in it is ever followed."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from journal import Refused, Unusable
from journal.text import fold, listed
from projections.publishing import manifest

_ELSEWHERE = "or publish into an empty folder"


def published_in(folder: Path) -> dict[str, list[str]]:
    """What its manifest lists, if it has one."""
    path = folder / manifest.NAME
    if not os.path.lexists(path):
        return {}
    try:
        if not _is_plain(path):
            raise ValueError("it is not a plain file")
        return manifest.decoded(path.read_bytes())
    except ValueError as reason:
        raise Unusable(
            f"{path} cannot be used: {reason}. Nothing was written.",
            hint=f"put back the one that `publish` wrote, {_ELSEWHERE}",
        ) from None


def digest_at(path: Path) -> str | None:
    """None, unless a plain file is there."""
    return manifest.digest(path.read_bytes()) if _is_plain(path) else None


def check(folder: Path, published: Mapping[str, list[str]], wanted: Iterable[str]) -> None:
    """Refuse, unless all that would be replaced or deleted is just as we left it."""
    paths = list(dict.fromkeys([*wanted, *published]))
    for name in sorted({path.rpartition("/")[0] for path in paths} - {""}):
        _check_subfolder(folder, name)
    # Where case is ignored, a page whose title changed only in case is found under its new name.
    ours = defaultdict[str, set[str]](set)
    for path, digests in published.items():
        ours[fold(path)].update(digests)
    in_the_way = [
        path
        for path in paths
        if os.path.lexists(folder / path) and digest_at(folder / path) not in ours[fold(path)]
    ]
    if foreign := [path for path in in_the_way if path not in published]:
        them = "it" if len(foreign) == 1 else "them"
        raise Refused(
            f"{folder} already has {listed(foreign, most=5)}, which `publish` did not make. "
            "Nothing was written.",
            hint=f"move {them} away, {_ELSEWHERE}",
        )
    if in_the_way:
        has, them = ("has", "it") if len(in_the_way) == 1 else ("have", "them")
        raise Refused(
            f"In {folder}, {listed(in_the_way, most=5)} {has} been changed since publishing. "
            "Nothing was written.",
            hint=f"put what you want to keep in the notebook and delete {them}, {_ELSEWHERE}",
        )


def _check_subfolder(folder: Path, name: str) -> None:
    path = folder / name
    # A junction on Windows is no symlink, but it leads elsewhere all the same.
    leads_away = path.is_symlink() or path.resolve() != folder.resolve() / name
    if leads_away or (path.exists() and not path.is_dir()):
        what = "a link to another place" if leads_away else "a file"
        raise Refused(
            f"{path} is {what}, and `publish` needs a folder there. Nothing was written.",
            hint=f"move it away, {_ELSEWHERE}",
        )


def _is_plain(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except FileNotFoundError:
        return False
