"""Full-text search of pages, notes, threads and narration, for one viewer.

Pages come first, then what people wrote, then narration; the latest first in each. No score is
used, since one such as BM25 would draw on the words in lines that the viewer may not see.
"""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from sqlite_utils import Database

from journal import Campaign, Store
from projections.logbook.positions import position_of, session_of
from projections.notebook.pages import excerpt, text_on
from projections.readmodel import search_index
from projections.readmodel.search_index import Query
from projections.readmodel.update import read_model
from projections.wording import links
from projections.wording.card_marks import marking
from projections.wording.lines import merged
from projections.wording.narration import Namer, lines_of

# The LIMIT keeps SQLite from merging this into the outer query, which would lose its order.
_MATCHES = "SELECT rowid AS found FROM {index} WHERE {where} ORDER BY rowid DESC LIMIT -1"
_LINES = f"""
SELECT seq, live, is_note, text
FROM ({{matches}}) CROSS JOIN narration ON id = found & {search_index.ID} CROSS JOIN entries USING (seq)
WHERE (live OR :all) AND (:gm OR audience != 'gm') AND seq <= :length
"""


class Hit(Struct, frozen=True):
    seq: int
    session: int
    live: bool
    text: str
    kind: str = "line"  # or note, or page
    scene: str | None = None
    page: str | None = None  # its title


def search(
    store: Store, campaign: Campaign, text: str, *, all: bool = False, limit: int = 30
) -> list[Hit]:
    """What holds every word. With `all`, play that was set aside is searched too."""
    query = search_index.query_for(text)
    with campaign.trial(), read_model(store, campaign) as db:
        found = list(islice(_pages(db, campaign, query), limit))
        return found + list(islice(_lines(db, campaign, query, all), limit - len(found)))


def _matches(query: Query, bound: str) -> str:
    first, *others = query.terms
    also = (
        f"+rowid IN (SELECT rowid FROM {index} WHERE {index} MATCH :{index})" for index in others
    )
    where = " AND ".join([f"{first} MATCH :{first}", f"rowid {bound} {search_index.PAGES}", *also])
    return _MATCHES.format(index=first, where=where)


def _pages(db: Database, campaign: Campaign, query: Query) -> Iterator[Hit]:
    notebook, told = campaign.notebook(), set[str]()
    for (found,) in db.execute(_matches(query, ">="), query.terms):
        page = notebook.by_version.get(found & search_index.ID)  # it has only the viewer's
        if page is None or page.title in told:
            continue
        version = next(v for v in page.sides.values() if v.page == found & search_index.ID)
        text = links.plain(text_on(campaign, page, version.side) or "")
        if query.confirms("\n".join([version.title, *version.aliases, text])):
            told.add(page.title)
            starts = (re.search(re.escape(word[:4]), text, re.IGNORECASE) for word in query.words)
            shown = excerpt(text, next((start.start() for start in starts if start), 0))
            session = session_of(campaign, version.entry)
            yield Hit(version.entry, session, True, shown, "page", page=page.title)


def _lines(db: Database, campaign: Campaign, query: Query, all: bool) -> Iterator[Hit]:
    namer, told = Namer(campaign), set[int]()
    given = {"all": all, "gm": campaign.viewer.gm, "length": len(campaign), **query.terms}
    for seq, live, is_note, text in db.execute(_LINES.format(matches=_matches(query, "<")), given):
        if seq in told or not query.confirms(text):
            continue
        entry = campaign.entry(seq)  # the one filter decides what this viewer may see
        names = namer.at(entry)
        with marking(False):
            plain = [line for line, _ in lines_of(campaign.system, entry, names)]
        at = next((n for n, line in enumerate(plain) if line.text == text), None)
        if at is None:
            continue
        told.add(seq)
        lines = [line for line, _ in lines_of(campaign.system, entry, names)]
        whole = next((each for each in merged(lines) if lines[at].text in each.text), lines[at])
        yield Hit(
            seq,
            session_of(campaign, seq),
            bool(live),
            whole.text,
            "note" if is_note else "line",
            position_of(campaign, seq).scene_title,
        )
