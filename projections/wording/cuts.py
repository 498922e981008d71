"""Who has cut, in words."""

from journal import Campaign
from journal.meta.dealing import Dealing
from journal.text import listed
from projections.wording.lines import Line

COST = "When a session ends, everyone can see every hand that was dealt in it, the foes' too."


def in_words(dealing: Dealing) -> str:
    if not dealing.open:
        return "Dealing is sealed."
    cut = f"Cut by {listed(dealing.cut)}." if dealing.cut else "Nobody has cut."
    late = "Dealt without a cut from" if dealing.used else "Still to cut:"
    missing = f" {late} {listed(dealing.not_cut, most=12)}." if dealing.not_cut else ""
    return f"Dealing is open. {cut}{missing}"


def before_the_first_deal(campaign: Campaign) -> list[Line]:
    now = campaign.dealing()
    return [Line(in_words(now), "notice")] if now.open and not now.used else []
