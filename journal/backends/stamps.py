"""Stamps, which tie a write-ahead log to its file.

SQLite lays whatever log has the right name over a file. So each commit puts a new stamp in the
file's header, as its `user_version`: 20 bits that count commits, the 6 random bits of the stamp
before, and 6 random bits of its own. A file that was never stamped has 0.
"""

import os
import sqlite3

_COUNTS = 1 << 20


def fresh() -> int:
    return int.from_bytes(os.urandom(4))


def after(stamp: int) -> int:
    return ((stamp >> 12) + 1) % _COUNTS << 12 | (stamp & 63) << 6 | os.urandom(1)[0] & 63


def for_copy(stamp: int) -> int:
    """Far behind: a backup has its pages in another order, and must never pass for its source."""
    return (stamp - (1 << 29) - fresh() % (1 << 29)) % (1 << 32)


def follows(stamp: int, earlier: int) -> bool:
    return stamp >> 6 == after(earlier) >> 6


def is_behind(stamp: int, other: int) -> bool:
    """The count goes round, so behind means in the half circle before."""
    return stamp != other and ((other >> 12) - (stamp >> 12)) % _COUNTS < _COUNTS // 2


def in_header(page: bytes) -> int:
    return int.from_bytes(page[60:64])


def read(database: sqlite3.Connection | sqlite3.Cursor) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0]) % (1 << 32)


def write(database: sqlite3.Connection | sqlite3.Cursor, stamp: int) -> None:
    database.execute(f"PRAGMA user_version = {stamp - (stamp >> 31 << 32)}")  # it is signed
