"""What an audit gathers. `projections.audit` makes a report of it."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from journal.messages import Event

MOST_FINDINGS = 1000


class Finding(Struct, frozen=True):
    """Something that no honest journal has."""

    entry: int
    text: str


class Act(NamedTuple):
    """Something that was done by discretion, with the names that were in use."""

    entry: int
    event: Event
    names: dict[str, str]


class Outcome(Struct):
    whole: bool  # everything was decided again; or else, what one player sees was checked
    first: int
    last: int  # that was checked
    stopped: bool = False  # by damage, before its end
    hidden_luck: bool = False  # some shuffles or dice could not be checked
    findings: list[Finding] = []
    acts: list[Act] = []
    remarks: list[tuple[int, str, str]] = []  # those with no event: entry, text and kind
    unchecked: list[str] = []
    counts: Counter[str] = field(default_factory=Counter)  # of what was checked, by its name
    receipts: list[int] = []  # the entries of those that the record extends

    def find(self, entry: int, text: str) -> None:
        if len(self.findings) < MOST_FINDINGS and Finding(entry, text) not in self.findings[-20:]:
            self.findings.append(Finding(entry, text))
