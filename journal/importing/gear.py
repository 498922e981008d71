"""The XP and Gear columns, as possessions."""

import re
from collections.abc import Iterator

from journal.importing.reader import Cell
from journal.rules.shared.commands import Possession

_LONGEST = 5000  # the patterns backtrack
_ITEM = re.compile(r"(?:\([^()]*\)|[^;,\n])+")  # a comma in brackets parts nothing
_MEASURES = r"ft|feet|foot|m|meters?|metres?|yards?|yds?|inch|inches|lbs?|kg|oz"
_COUNTED = (
    re.compile(rf"(?P<n>\d{{1,9}})(?:\s*[x×])?\s+(?!(?:{_MEASURES})\b)(?P<thing>.+)", re.I),
    re.compile(r"(?P<thing>.+?)(?:\s+x|\s*[×=:])\s*(?P<n>\d{1,9})", re.I),
    re.compile(r"(?P<thing>.+?)\s*\([x×]?(?P<n>\d{1,9})\)", re.I),
)
_EXAMPLE = "things like “rope, 1200 florins, torch x3”"


def possessions_in(sheet: dict[str, Cell]) -> Iterator[Possession]:
    name = sheet["name"].text
    if "xp" in sheet:
        yield Possession(name, "XP", sheet["xp"].number())
    if (cell := sheet.get("gear")) is None:
        return
    if len(cell.text) > _LONGEST:
        raise cell.bad(f"at most {_LONGEST:,} characters")
    if re.search(r"\d[,. \u202f']\d{3}(?!\d)|\d,\d", cell.text):  # one amount, or two?
        raise cell.bad(f"{_EXAMPLE}, with no mark inside a number")
    if re.search(r"[=:]\s*(-\d|\d+\.\d)|(?:^|[;,\n])\s*[-−]\d", cell.text):
        raise cell.bad(f"{_EXAMPLE}, in whole numbers from 0 up")
    for item in filter(None, (" ".join(item.split()) for item in _ITEM.findall(cell.text))):
        found = next(filter(None, (pattern.fullmatch(item) for pattern in _COUNTED)), None)
        yield (
            Possession(name, found["thing"], int(found["n"]))
            if found
            else Possession(name, item, 1)
        )
