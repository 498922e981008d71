"""Whose eyes a recap is written for."""

from journal import Campaign, Forbidden, Unusable
from journal.text import listed
from projections.wording.lines import Names


def view_for(campaign: Campaign, *, secrets: bool, public: bool) -> Campaign:
    """The table's, unless the GM asks for secrets or a player does not ask for the public one."""
    if secrets and public:
        raise Unusable(
            "A recap is public or holds secrets, not both.",
            hint="give only one of --public and --secrets",
        )
    if secrets and not campaign.viewer.gm:
        raise Forbidden("Only the GM's recap can hold every secret.", hint="leave out --secrets")
    return campaign.seen_by("table") if public or (campaign.viewer.gm and not secrets) else campaign


def for_whom(view: Campaign, why: str) -> str | None:
    """The warning on what was made for the GM or for one player."""
    if not (view.viewer.gm or view.viewer.characters):
        return None
    names = Names.at(view)
    whose = "the GM" if view.viewer.gm else listed([names[who] for who in view.viewer.characters])
    return f"For {whose} alone: {why}."
