"""Ways to drive the product from a test: in process on a real store, or as the installed command."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

from cli.context import Context
from cli.options import Options
from cli.scripts import Script
from journal import Refused

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("journal"))
# Those that start a campaign of their own.
SCRIPTS = [
    path
    for path in sorted([*ROOT.glob("tests/scenarios/*/*.play"), *ROOT.glob("examples/**/*.play")])
    if "\ninit " in f"\n{path.read_text('utf-8')}"
]


class Table:
    """A campaign that is played with script lines: given a script, when a line, then events."""

    def __init__(self, location, script):
        self.context = Context(Options(journal=str(location)))
        self.play(script)
        self.campaign = self.context.campaign

    def play(self, script):
        """Record a script, `expect` and `refused` lines included; return its entries' numbers."""
        return Script(dedent(script), "test").run(self.context)

    def when(self, line):
        """Record a command, and return all of its events that the GM may see."""
        return [event for seq in self.play(line) for event in self.campaign.entry(seq).events]

    def refuses(self, line, rule=None, error=Refused):
        """Check that a command is refused and records nothing; return the message with its hint."""
        length, before = len(self.campaign), self.campaign.status()
        with pytest.raises(error) as raised:
            self.play(line)
        assert (len(self.campaign), self.campaign.status()) == (length, before)
        assert rule is None or raised.value.rule == rule
        return str(raised.value)

    def status(self, viewer="gm", at=None):
        return self.campaign.seen_by(viewer).status(at)

    def id(self, name):
        return next(member.id for member in self.status().roster if member.name == name)


class Done(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def environment(**more):
    """The tests' own, without whatever would point the command at a real journal."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("JOURNAL_") and k != "COLUMNS"}
    return kept | {"JOURNAL_DEBUG": "1"} | more  # so that no fault passes for a refusal


def installed(*words, cwd, input=None, env=None, before=(), **more):
    """Run the installed command in a process of its own."""
    done = subprocess.run(
        [*before, COMMAND, *map(str, words)],
        cwd=cwd,
        input=input,
        env=environment(**env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **more,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Done(done.returncode, done.stdout, done.stderr)
