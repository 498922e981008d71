"""From a file's bytes to its text."""

from typing import NamedTuple

import chardet

from journal.errors import Unusable

LARGEST_FILE = 50 * 2**20


class Decoded(NamedTuple):
    text: str  # with plain line ends
    guessed: str | None  # the encoding, unless the file is Unicode or the user has named one


def require_small(size: int, source: str) -> None:
    if size > LARGEST_FILE:
        raise Unusable(f"{source} is larger than 50 MB.", hint="split it into several files")


def decoded(data: bytes, source: str, encoding: str | None = None) -> Decoded:
    """`encoding` is for a file that is not Unicode. A Unicode file is always read as it is."""
    require_small(len(data), source)
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        max_bytes=len(data) + 1,
    )["encoding"]
    if found is None:
        raise Unusable(f"{source} is not a text file.", hint="save it as plain text, in UTF-8")
    is_unicode = found.lower().startswith("utf")
    chosen = found if is_unicode else encoding or found
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        raise Unusable(
            f"{source}, line {len(data[: error.start + 1].splitlines())}: this is not {chosen}.",
            hint="save it as UTF-8, or name its encoding",
            field="encoding",
        ) from None
    except (LookupError, ValueError):
        raise Unusable(
            f"There is no encoding called {chosen[:80]!r}.",
            hint="give one such as utf-8, windows-1250, windows-1251 or shift_jis",
            field="encoding",
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")
    return Decoded(text, None if is_unicode or encoding or data.isascii() else found.lower())
