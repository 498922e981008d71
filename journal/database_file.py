"""Telling an SQLite database from other files, without disturbing it.

Closing any descriptor of a file drops every POSIX lock that the process holds on that file, and
another thread may be in the middle of a commit. SQLite works around this for its own descriptors,
so a file that may be a database in use is opened only through SQLite.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath

_MAGIC = b"SQLite format 3\0"
_HEADER = 100  # bytes


def uri(path: PurePath) -> str:
    """So that a ?, # or % in the path is only a letter. SQLite takes a share's host as a folder."""
    text = path.as_uri()
    return text if text.startswith("file:///") else text.replace("file:", "file://", 1)


def unlocked(path: Path) -> closing[sqlite3.Connection]:
    """A connection to the file alone. It takes no lock, writes nothing and reads no side file."""
    return closing(sqlite3.connect(f"{uri(path.absolute())}?mode=ro&immutable=1", uri=True))


def application_id(path: str | os.PathLike[str]) -> int | None:
    """The number that says which program a database belongs to; None if it is no database."""
    path = Path(path)
    if not path.is_file():
        return None
    if path.stat().st_size >= _HEADER:
        with suppress(sqlite3.DatabaseError), unlocked(path) as database:
            database.execute("PRAGMA writable_schema = ON")  # bear with a commit under way
            return int(database.execute("PRAGMA application_id").fetchone()[0])
    start = header(path)  # SQLite cannot read this file, so no commit is under way
    return int.from_bytes(start[68:72]) if start.startswith(_MAGIC) else None


def header(path: Path) -> bytes:
    """Only for a file that this process cannot be writing to."""
    with path.open("rb") as file:
        return file.read(_HEADER)


def page_size(start: bytes) -> int:
    size = int.from_bytes(start[16:18])
    return 65536 if size == 1 else size
