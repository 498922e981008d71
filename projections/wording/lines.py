"""Narration as data: the terminal, the recap, search and the web all render these lines."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from journal import Campaign, Status

Tone = Literal["plain", "heading", "story", "good", "bad", "sums", "notice"]


class Line(Struct, frozen=True, omit_defaults=True):
    """Plain text, never markup."""

    text: str
    tone: Tone = "plain"
    rule: str | None = None
    secret: bool = False  # not for everyone at the table
    key: str | None = None  # a later line with the same key says this one better
    joins: bool = False  # it carries on from the line before
    said_from: int = 0  # where a user's own words begin, which may run from right to left
    item: bool = False  # of a list, under the line that heads it


class Names(dict[str, str]):
    """From ids to names."""

    @classmethod
    def of(cls, status: Status) -> "Names":
        return cls((member.id, member.name) for member in status.roster)

    @classmethod
    def at(cls, campaign: Campaign, seq: int | None = None) -> "Names":
        return cls((member.id, member.name) for member in campaign.roster(seq))

    def __missing__(self, who: str) -> str:
        return "The GM" if who == "gm" else "someone"


def merged(lines: Iterable[Line]) -> list[Line]:
    lines = list(lines)
    best = {line.key: line for line in lines}
    told: list[Line] = []
    for line in lines:
        if line.key and best[line.key] is not line:
            continue
        if line.joins and told:
            text, secret = f"{told[-1].text} {line.text}", told[-1].secret or line.secret
            told[-1] = structs.replace(told[-1], text=text, secret=secret)
        else:
            told.append(structs.replace(line, key=None, joins=False))
    return told


def said(lead: str, words: str, tone: Tone = "story") -> Line:
    return Line(lead + words, tone, said_from=len(lead))


def because(sentence: str, reason: str | None) -> str:
    """A sentence without its full stop, ended with the reason for it if there is one."""
    return ended(f"{sentence}: {reason}") if reason else f"{sentence}."


def ended(text: str) -> str:
    return text if text.rstrip('"”’»').endswith((".", "!", "?", "…", "。")) else f"{text}."


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def duration(minutes: int) -> str:
    days, rest = divmod(minutes, 24 * 60)
    parts = zip((days, *divmod(rest, 60)), "dhm", strict=True)
    return " ".join(f"{number}{unit}" for number, unit in parts if number) or "0m"
