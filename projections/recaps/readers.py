"""Whose eyes a recap is written for."""

from journal import Campaign, Forbidden, Unusable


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
