"""Showing the link that opens a seat."""

import msgspec

from cli import output
from cli.context import Context
from journal import Entry
from projections.logbook.entries import log_entry
from service import links


def show_link(context: Context, seat: str, entry: Entry | None = None) -> None:
    invitation = links.invitation(context.campaign, seat, context.public_url or links.DEFAULT_URL)
    logged = log_entry(context.campaign, entry) if entry else None
    if context.options.json:
        output.json((msgspec.structs.asdict(logged) if logged else {}) | invitation)
        return
    output.say(
        *(logged.lines if logged else ()), "This link opens the seat while `journal serve` runs:"
    )
    print(f"  {invitation['link']}")
