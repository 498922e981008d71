"""The hash chain, and the receipts that prove a point of it."""

import re
from collections.abc import Iterable
from hashlib import sha256

from msgspec import Raw

from journal.errors import Unusable

START = "0" * 64


def digest(part: bytes | Raw) -> str:
    return sha256(part).hexdigest()


def link(previous: str, digests: Iterable[str]) -> str:
    """An entry's hash, from the hash before it and its parts' digests."""
    return sha256((previous + "".join(digests)).encode()).hexdigest()


def link_parts(previous: str, parts: Iterable[bytes | Raw]) -> str:
    """The same, from the parts themselves. It is inlined because every read runs it."""
    return sha256((previous + "".join([sha256(p).hexdigest() for p in parts])).encode()).hexdigest()


def receipt(seq: int, entry_hash: str) -> str:
    return f"{seq}:{entry_hash}"


def read_receipt(text: str) -> tuple[int, str]:
    # A receipt pasted from a chat or a terminal may be wrapped, quoted or end a sentence.
    bare = "".join(text.split()).strip("`'\".").lower()
    found = re.fullmatch(r"([1-9][0-9]{0,14}):([0-9a-f]{64})", bare)
    if not found:
        raise Unusable(
            f"{text[:100]!r} is not a receipt.",
            hint="a receipt is an entry number, a colon and 64 hex digits, as `journal receipt` "
            "prints it",
        )
    return int(found[1]), found[2]
