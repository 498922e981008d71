"""What a page needs to check the record for itself, and to cut. See static/witness/witness.js."""

from contextlib import suppress

from msgspec import Struct

from journal import Campaign, Unusable
from journal.log import chain
from journal.meta.events import SecretCut

_WITH_A_SCREEN = 60  # rows; a page that is further behind asks for the rest
_LONGEST_WITH_A_SCREEN = 20_000  # characters, so that a crowd's deal does not hold the screen up
_AT_A_TIME = 500


class Cut(Struct):
    commitment: int
    may_cut: bool
    words: list[str]  # that have been given for this seat's characters
    running: bool  # the session


class Evidence(Struct, omit_defaults=True):
    session: int
    firm: str | None = None  # for a new browser: the receipt of the latest entry that is no cut
    rows: list[str] = []  # those after the page's receipt
    cut: Cut | None = None


def rows(campaign: Campaign, after: int, most: int = _AT_A_TIME) -> list[str]:
    """Of a player's export. The GM's page gets the table's, so no draw pile reaches a browser."""
    view = campaign.seen_by("table") if campaign.viewer.gm else campaign
    return [row.decode().rstrip("\n") for row in view.export(range(after + 1, after + most + 1))]


def evidence(campaign: Campaign, kept: str | None) -> Evidence:
    last = campaign.header()
    found = Evidence(last.session, cut=_cut(campaign, last.running))
    if not kept:
        latest = campaign.entries(live=False, newest_first=True)
        firm = next(x for x in latest if not any(isinstance(v, SecretCut) for v in x.events))
        found.firm = chain.receipt(firm.seq, firm.hash)
    with suppress(Unusable):
        newer = rows(campaign, chain.read_receipt(kept)[0], _WITH_A_SCREEN) if kept else []
        found.rows = newer if sum(map(len, newer)) <= _LONGEST_WITH_A_SCREEN else []
    return found


def _cut(campaign: Campaign, running: bool) -> Cut | None:
    viewer = campaign.viewer
    if viewer.gm or not viewer.characters or not (now := campaign.dealing()).commitment:
        return None
    words = [said for who, said in now.words.items() if who in viewer.characters]
    may_cut = not now.used and len(words) < len(viewer.characters)
    return Cut(now.commitment, may_cut, words, running)
