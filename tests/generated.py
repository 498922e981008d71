"""The files that are made from the code. `make docs` writes them, and a test keeps them current."""

import re
import tempfile
from contextlib import chdir
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

import projections
from cli import help, options
from journal.rules.godwar.house_arcana import POWERS
from projections.recaps import formats
from projections.wording.spelling import spell_command
from service.screens.entrance import verifier_page
from tests.harness import ROOT, Table

_PREAMBLE = """# Command reference

Generated from the code by `make docs`. `journal COMMAND --help` prints the same.

A name, ability or skill may be cut to any unique start, in any letter case. GodWar and Gamecraft
share a few verbs with different arguments; the campaign's system decides which applies.

## Options for every command

They go before or after the verb.

| Option | |
| --- | --- |
{options}

| Exit status | Meaning |
| --- | --- |
| 0 | Done. |
| 1 | Refused by a rule, a limit or the state of play; or an `expect` failed. Nothing was recorded. |
| 2 | The command line or an input file cannot be used. |
| 3 | The store is missing, damaged or unwritable, or verification failed. Also a fault in journal itself; `JOURNAL_DEBUG=1` then prints the traceback. |

## Limits

| What | At most |
| --- | --- |
| a name or title | 80 characters |
| a note or reason | 20,000 characters |
| a page's text for everyone, and its text for the GM | 20,000 characters each |
| pages with a text for everyone, and with one for the GM | 5,000 each |
| a page's aliases | 20 |
| threads | 5,000, of 500 characters |
| a rating, Destiny, effort or ranks | 30 |
| any other amount | 100,000 |
| characters and groups that are not retired | 500 |
| minions in a group | 500 |
| a command | 100,000 characters |
| a script or sheet file | 50 MB |

Control characters are refused, except for line breaks and tabs in a note. A new name cannot hold
invisible characters, except the joiners and selectors that its script or an emoji needs.

Times are shown in your machine's time zone. Time stamps in JSON and in SQL are in UTC.
"""


def reference():
    rows = "\n".join(f"| `{flag}` | {meaning} |" for flag, meaning in options.HELP.items())
    page = [_PREAMBLE.format(options=rows)]
    for group, members in groupby(help.every_verb(None), lambda verb: verb.group):
        page.append(f"## {group}\n")
        for verb in members:
            text = help.text_of(verb).partition("\n\n  Every command also")[0]
            text = re.sub(r"(\n\nOptions:)?\n  (-h, )?--help .*", "", text)
            page.append(f"### {verb.name}\n\n```text\n{text.strip()}\n```\n")
    return "\n".join(page)


def chronicle():
    """Salts are random and the clock moves, so both are held still."""
    evenings = iter(("2026-03-06", "2026-03-13", "2026-03-20"))
    script, _, rest = (
        (ROOT / "examples/salt-road.play").read_text("utf-8").partition("session start")
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(ROOT / "examples"),
        patch("journal.log.entries.os.urandom", bytes),
        patch("journal.log.writer.now", return_value="2026-03-06T18:00:00Z") as clock,
    ):
        table = Table(Path(folder, "salt-road.journal"), script)
        for evening in rest.split("session start"):
            clock.return_value = f"{next(evenings)}T19:00:00Z"
            table.play(f"session start{evening}")
        told = formats.markdown(projections.recap(table.campaign, all=True, zone="UTC"))
        table.context.close()
    return told


def house_arcana():
    heading = """\
# Powers for the 19 majors that GodWar's sketch leaves open.
# They are ours, written for journal. They are NOT the designer's.
#
# Add them to a campaign, between rounds:   journal run examples/house-arcana.play
# Copy this file to change any. `journal arcana list` shows what a campaign has.
"""
    return "\n".join([heading, *(spell_command("godwar", power) for power in POWERS), ""])


FILES = {
    "docs/commands.md": reference,
    "examples/salt-road.md": chronicle,
    "examples/verifier.html": verifier_page,
    "examples/house-arcana.play": house_arcana,
}

if __name__ == "__main__":
    for name, make in FILES.items():
        (ROOT / name).write_text(make(), "utf-8")
