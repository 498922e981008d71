"""The characters in a TOML file, as rows."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from journal.errors import Unusable
from journal.importing.reader import OWNED, Row, plain

_KINDS = {"character": "character", "characters": "character"} | dict.fromkeys(
    ("minion", "minions"), "minions"
)
# tomllib takes quadratic time and memory over the parts of one key.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){50}""")


def is_toml(text: str, file_name: str) -> bool:
    suffix = PurePath(file_name).suffix.lower()
    has_tables = re.search(r"(?m)^\s*\[\[?[^],;]+\]\]?\s*$", text[:2000])
    return suffix == ".toml" or (suffix != ".csv" and bool(has_tables))


def rows_in(text: str, file_name: str) -> Iterator[Row]:
    """`[[character]]` and `[[minions]]` tables with a name each, or a table named after each."""
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise Unusable(
            f"{file_name}, line {line}: a key has too many dots.", hint="correct that line"
        )
    try:
        document = tomllib.loads(text.replace("\xa0", " "))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Unusable(
            f"{file_name} is not valid TOML: {error}.", hint="correct that line"
        ) from None
    kinds = {key: _KINDS.get(plain(key)) for key in document}
    if not all(kinds.values()):
        yield from _toml_sheets(document, "character", file_name)
        return
    for key, sheets in document.items():
        yield from _toml_sheets(sheets, kinds[key] or "", file_name)


def _toml_sheets(sheets: Any, kind: str, file_name: str) -> Iterator[Row]:
    if isinstance(sheets, dict) and isinstance(sheets.get("name"), str):
        sheets = [sheets]
    if isinstance(sheets, dict):
        sheets = [
            {"name": name, **sheet} if isinstance(sheet, dict) else sheet
            for name, sheet in sheets.items()
        ]
    if not isinstance(sheets, list) or not all(isinstance(sheet, dict) for sheet in sheets):
        raise Unusable(
            f"{file_name} holds something other than characters.",
            hint="start each with [[character]]",
        )
    for number, sheet in enumerate(sheets, 1):
        pairs = _flattened(sheet | {"minions": "yes"} if kind == "minions" else sheet)
        yield f"{kind} {number} ({sheet.get('name', 'no name')})", list(pairs)


def _flattened(sheet: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in sheet.items():
        if isinstance(value, dict) and OWNED.get(plain(key)) == "gear":
            yield key, "; ".join(f"{thing}={amount}" for thing, amount in value.items())
        elif isinstance(value, dict):
            prefix = "" if plain(key) == "abilities" else f"{key} "
            yield from ((prefix + name, str(inner)) for name, inner in value.items())
        else:
            yield key, "; ".join(map(str, value)) if isinstance(value, list) else str(value)
