"""Writing a file under a scratch name, so that it gets its own name only once it is whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


@contextmanager
def beside(path: Path) -> Iterator[Path]:
    """A scratch name in the same folder, cleared away afterwards."""
    draft = path.with_name(f".journal-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    finally:
        for ending in ("", *_SQLITE_SIDE_FILES):
            with suppress(OSError):
                os.unlink(f"{draft}{ending}")


@contextmanager
def replacing(path: Path, *, follow_link: bool) -> Iterator[Path]:
    """A scratch name to write to. Unless that fails, the file takes the place of any at `path`."""
    with beside(path) as draft:
        yield draft
        draft.replace(path.resolve() if follow_link else path)


def place(draft: Path, path: Path) -> bool:
    """Give the finished file its name, unless something of value has that name."""
    try:
        os.link(draft, path)
    except OSError:
        # Taken, or a file system without hard links.
        if path.exists() and path.stat().st_size:
            return False
        draft.replace(path.resolve())
    return True
