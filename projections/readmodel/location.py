"""Where a campaign's read model is kept. It can be deleted at any time."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from journal import Campaign, Store, files


def location(store: Store, campaign: Campaign) -> Path | None:
    """Beside a journal file, or in the user's cache for PostgreSQL; None where it is not kept."""
    if store.is_export:
        return None
    if store.path is not None:
        path = store.path.with_name(f"{store.path.name}.{campaign.id}.tables")
    else:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "ttrpg-journal")
        with suppress(OSError):
            cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = cache / f"{campaign.id}.tables"
    writable = os.access(path.parent, os.W_OK) and (not path.exists() or os.access(path, os.W_OK))
    return path if writable else None


def connect(path: Path | None, timeout: float) -> sqlite3.Connection:
    """The tables hold every secret. SQLite gives its side files the permissions of this one."""
    if path is not None:
        with suppress(OSError):  # it is there already, or SQLite will say what is wrong
            path.touch(files.file_mode(private=True), exist_ok=False)
        files.keep_others_out(path)
    return sqlite3.connect(path or ":memory:", timeout=timeout)


def discard(store: Store, campaign: Campaign) -> None:
    if path := location(store, campaign):
        for ending in ("", "-journal"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
