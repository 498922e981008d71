"""Fitting the most important lines into one message that can be read out or posted."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from projections.recaps.formats import DISCORD_LIMIT, for_discord, utf16_length
from projections.recaps.model import Previously, Section
from projections.wording import links

_LONGEST_LINE = 450
_LONGEST_HEADING = 100


class Offer(NamedTuple):
    """A line that would like a place. The lowest ranks get theirs first."""

    rank: float
    text: str


class Draft(NamedTuple):
    heading: str | None
    offers: list[Offer]  # in the order in which they would be read
    total: int = 0  # for a list: how many there are, so that it can say how many it leaves out


def fitted(title: str, audience: str | None, drafts: list[Draft]) -> Previously:
    title = _clipped(title, _LONGEST_HEADING)
    drafts = [
        Draft(
            draft.heading and _clipped(draft.heading, _LONGEST_HEADING),
            [Offer(rank, _clipped(text, _LONGEST_LINE)) for rank, text in draft.offers],
            draft.total,
        )
        for draft in drafts
    ]
    kept: list[set[int]] = [set() for _ in drafts]
    room = DISCORD_LIMIT - _cost(title) - _cost(audience or "")
    ranked = ((o.rank, d, n) for d, draft in enumerate(drafts) for n, o in enumerate(draft.offers))
    for _, d, n in sorted(ranked):
        draft = drafts[d]
        cost = _cost(draft.offers[n].text)
        if not kept[d]:
            cost += _cost(draft.heading or "") + _cost(_more(draft.total)) * (draft.total > 1)
        if cost <= room:
            kept[d].add(n)
            room -= cost
    sections = [
        _section(draft, places) for draft, places in zip(drafts, kept, strict=True) if places
    ]
    return Previously(
        title,
        sections,
        "\n\n".join(_plain(title, audience, sections)),
        "\n\n".join(_discord(title, audience, sections)),
        audience,
    )


def _section(draft: Draft, places: set[int]) -> Section:
    lines = [draft.offers[n].text for n in sorted(places)]
    left_out = draft.total - len(lines)
    return Section(draft.heading, [*lines, _more(left_out)] if left_out > 0 else lines)


def _more(count: int) -> str:
    return f"And {count:,} more."


def _cost(line: str) -> int:
    """In the longer of the two forms, with room for its bullet or bold type and its line ends."""
    return utf16_length(for_discord(links.plain(line))) + 6


def _clipped(text: str, most: int) -> str:
    """On one line. A long one is cut after a sentence if it can be, or else after a word."""
    text = " ".join(text.split())
    if _cost(text) <= most:
        return text
    text = links.plain(text)[:most]
    while (excess := _cost(text) + 1 - most) > 0:
        text = text[: -max(1, excess // 3)]
    stop = max(text.rfind(end) for end in (". ", "! ", "? "))
    if stop > len(text) // 2:
        return f"{text[: stop + 1]} …"
    space = text.rfind(" ")
    return f"{text[:space] if space > len(text) // 2 else text}…"


def _plain(title: str, audience: str | None, sections: Iterable[Section]) -> Iterator[str]:
    yield "\n".join(map(links.plain, filter(None, (title, audience))))
    for section in sections:
        heading = [links.plain(section.heading)] if section.heading else []
        yield "\n".join([*heading, *(f"- {links.plain(line)}" for line in section.lines)])


def _discord(title: str, audience: str | None, sections: Iterable[Section]) -> Iterator[str]:
    def escaped(line: str) -> str:
        return for_discord(links.plain(line))

    yield f"## {escaped(title)}" + (f"\n*{escaped(audience)}*" if audience else "")
    for section in sections:
        heading = [f"**{escaped(section.heading)}**"] if section.heading else []
        yield "\n".join([*heading, *(f"- {escaped(line)}" for line in section.lines)])
