"""The rows of an exported campaign, however it was saved on its way here."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress

from journal.database_file import application_id
from journal.errors import Unusable

_LONGEST_LINE = 64 * 2**20
# Loose, so that a first row that is damaged or of a later format is reported as such.
_LIKE_A_ROW = re.compile(r'\{.{0,200}"(hash|parts|format)"')


def rows_of(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """The file's rows. Only a line feed ends one: the text inside may hold other separators."""
    try:
        if application_id(path) is not None:
            raise _Database(
                f"{path} is a database, not an export.", hint="name a journal with -j PATH"
            )
        with open(path, "rb") as file:
            start = file.peek(16)
            text = io.TextIOWrapper(
                file, json.detect_encoding(start), "surrogateescape", newline="\n"
            )
            first = True
            while line := text.readline(_LONGEST_LINE):
                if not (line := line.strip(" \t\r\n\ufeff\xa0\x1a")):
                    continue
                if first and not _LIKE_A_ROW.match(line):
                    break
                first = False
                yield line.encode("utf-8", "surrogateescape")
            if first:
                raise Unusable(
                    f"{path} is not an export of a journal.",
                    hint="`journal export -o FILE` writes one",
                )
    except OSError as error:
        raise Unusable(f"{path} cannot be read: {error.strerror}.", hint="check the path") from None
    except UnicodeError:
        raise Unusable(
            f"{path} is not whole text: it may be cut short.", hint="copy or export it again"
        ) from None


def is_export(path: str) -> bool:
    try:
        return os.path.isfile(path) and bool(next(rows_of(path)))
    except (Unusable, ValueError):
        return False


def require_store_or_export(path: str | os.PathLike[str]) -> None:
    with suppress(_Database):
        next(rows_of(path))
    if not os.path.isfile(path):
        raise Unusable(f"{path} is not a file.", hint="save the export first, and name that")


class _Database(Unusable):
    pass
