"""The list of what was published in a folder. It tells our files from the user's."""

import hashlib
import re
from collections.abc import Iterable, Mapping

import msgspec

NAME = ".journal-published.json"

# All that any format writes. A manifest can be edited, and is believed about nothing else.
_OURS = re.compile(
    r"index\.html|threads\.html|style\.css|Contents\.md|Threads\.md"
    r'|(sessions|pages|replays)/[^.<>:"/\\|?*\x00-\x1f][^<>:"/\\|?*\x00-\x1f]{0,150}\.(html|md)'
)


class Manifest(msgspec.Struct, frozen=True):
    """Each path with its digest. Halfway through an update, it has the old and the new."""

    files: dict[str, list[str]]


def digest(data: bytes) -> str:
    """Git may change a file's line ends, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def encoded(files: Mapping[str, Iterable[str]]) -> bytes:
    manifest = Manifest({path: sorted(set(files[path])) for path in sorted(files)})
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"


def decoded(data: bytes) -> dict[str, list[str]]:
    """Raises ValueError, with the reason, unless it could be one that we wrote."""
    try:
        files = msgspec.json.decode(data, type=Manifest).files
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise ValueError("it is not a list of published files") from None
    if stray := [path for path in files if not _OURS.fullmatch(path)]:
        raise ValueError(f"it names {stray[0][:80]!r}, which publishing never writes")
    return files
