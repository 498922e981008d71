"""A specialty as it is written in a command or a spreadsheet."""

import re

from journal.errors import Unusable
from journal.rules.godwar import commands as c


def specialty(text: str) -> c.SpecialtyGiven:
    found = re.fullmatch(r"([^:]+):(.+?)(?:=\s*(-?\d{1,9})\s*)?", text, re.DOTALL)
    if not found:
        raise Unusable(f"{text!r} is not a specialty.", hint="write it like melee:daggers=2")
    return c.SpecialtyGiven(found[1].strip(), found[2].strip(), int(found[3] or 1))
