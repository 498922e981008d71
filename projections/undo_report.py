"""What the table needs to know after an undo, a rewind or an amendment."""

from collections.abc import Iterator
from itertools import islice

from journal import Campaign, Entry
from journal.meta.events import EntryAmended, HeadMoved
from journal.text import counted
from projections.differences import between
from projections.lines import Line, Names
from projections.logbook import described
from projections.systems import projections_of

_LISTED = 12


def undo_report(campaign: Campaign, entry: Entry) -> list[Line]:
    """What was set aside and seen, what changes, how to put cards back, and how to return."""
    move = next((event for event in entry.events if isinstance(event, HeadMoved)), None)
    if move is None:
        return []
    amended = next((event for event in entry.events if isinstance(event, EntryAmended)), None)
    end = entry.seq + (amended.kept + (not amended.dropped) if amended else 0)
    before, after = campaign.status(move.left), campaign.status(end)
    lines: list[Line] = []
    if amended:
        lines += _listing(campaign, "Was:", [campaign.entry(amended.entry)], 1)
        lines += (
            _listing(campaign, "Now:", [campaign.entry(entry.seq + 1)], 1)
            if not amended.dropped
            else []
        )
    else:
        gone = list(islice(campaign.line(move.left, off=move.head), _LISTED))
        back = list(islice(campaign.line(move.head, off=move.left), _LISTED))
        lines += _listing(campaign, "Set aside:", gone, move.set_aside)
        lines += _listing(campaign, "Brought back:", back, move.restored)
        lines += _seen(campaign, move)
    changes = [Line(f"  {change}") for change in between(before, after)]
    if amended or move.set_aside + move.restored > 1:
        lines += [Line("What changes:", "heading"), *(changes or [Line("  nothing")])]
    if steps := projections_of(campaign.system).put_back(before, after):
        lines += [Line("To put the real cards back:", "heading"), *(Line(f"  {s}") for s in steps)]
    if amended:
        lines.append(Line(f"`rewind --to {move.left}` brings the old line back."))
    elif move.how != "redo":
        later = f", and `rewind --to {move.left}` does at any time" if campaign.viewer.gm else ""
        lines.append(Line(f"`redo` takes this back{later}."))
    return lines


def _listing(
    campaign: Campaign, title: str, latest_first: list[Entry], total: int
) -> Iterator[Line]:
    shown = [
        logged for logged in described(campaign, latest_first[::-1], live=False) if logged.lines
    ]
    if shown:
        yield Line(title, "heading")
    if total > len(latest_first):
        yield Line(f"  … {counted(total - len(latest_first), 'earlier entry', 'earlier entries')}")
    for logged in shown:
        text = " ".join(line.text.strip() for line in logged.lines if line.tone != "sums")
        yield Line(f"  {logged.seq}. {text if len(text) < 220 else text[:200] + ' …'}")


def _seen(campaign: Campaign, move: HeadMoved) -> Iterator[Line]:
    if not move.seen:
        return
    names = Names.of(campaign.status(move.left))
    seen: dict[str, dict[str, None]] = {}
    recent = list(islice(campaign.line(move.left, off=move.head), 60))
    for entry in reversed(recent):
        for event in entry.shown():
            whose = names.get(getattr(event, "who", ""), "On the table")
            seen.setdefault(whose, {})[" ".join(event.shown())] = None
    if seen:
        partly = " (in the latest 60 entries)" if move.set_aside > len(recent) else ""
        yield Line(f"Already seen{partly}:", "heading")
    for whose, groups in seen.items():
        yield Line(f"  {whose}: {', '.join(groups)}", "notice")
