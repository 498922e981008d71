"""Whom a seat plays, in the table's words."""

from journal.meta.state import Seat
from journal.text import listed
from projections.wording.lines import Names


def played(seat: Seat, names: Names) -> list[str]:
    """No undo changes a seat, so it can outlast its characters. Those are left out."""
    return [names[who] for who in seat.plays if who in names]


def role(seat: Seat, names: Names) -> str:
    if seat.gm:
        return "GM"
    known = played(seat, names)
    if gone := len(seat.plays) - len(known):
        who = "a character who is" if gone == 1 else f"{gone} characters who are"
        known.append(f"{who} no longer in the campaign")
    return listed(known) or "(watches)"
