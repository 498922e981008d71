"""What someone did and suffered, with each slip put right as a recap puts it right."""

from collections.abc import Iterator
from itertools import groupby, islice, takewhile

from journal import Campaign, Entry
from projections.logbook.positions import filed_session
from projections.readmodel.schema import spelt
from projections.readmodel.story import Story, Text
from projections.recaps.telling.corrections import Corrections
from projections.systems import projections_of
from projections.wording.lines import Names

_FARTHEST = 3000  # entries between a slip and its correction


def deeds_of(story: Story, campaign: Campaign, who: str, kind: str, most: int) -> list[Text]:
    """The latest first."""
    recorded = story.deeds(who, kind, 3 * most)  # corrections may cancel some
    if not recorded:
        return []
    own = projections_of(campaign.system).read_model()
    mended = {x.seq: x for x in _put_right(campaign, story.corrections(since=recorded[-1].seq))}
    found = [deed for deed in recorded if deed.seq not in mended]
    for entry in mended.values():
        names = Names.at(campaign, entry.seq)
        for event, audience in reversed(list(zip(entry.events, entry.audiences, strict=True))):
            told = (text for *whose, text in own.deeds(event, names) if whose == [who, kind])
            found += (Text(entry.seq, kind, spelt(audience), text, 0) for text in told)
    return sorted(found, key=lambda deed: -deed.seq)[:most]


def _put_right(campaign: Campaign, corrections: list[tuple[int, int]]) -> Iterator[Entry]:
    """The entries that read differently. Corrections that overlap are worked in together."""
    spans: list[tuple[int, int]] = []
    for wrong, fix in sorted(corrections):
        if spans and wrong <= spans[-1][1]:
            wrong, fix = spans[-1][0], max(fix, spans.pop()[1])
        spans.append((wrong, fix))
    for first, last in spans:
        play = _between(campaign, first, last)
        sessions = groupby(play, lambda entry: filed_session(campaign, entry.seq))
        mending = Corrections(list(entries) for _, entries in sessions)
        projections_of(campaign.system).story().put_right(mending)
        yield from (now for was, now in zip(play, mending.play, strict=True) if now is not was)


def _between(campaign: Campaign, first: int, last: int) -> list[Entry]:
    line = takewhile(lambda entry: entry.seq >= first, campaign.line(last))
    return list(islice(line, _FARTHEST))[::-1]
