"""The audit view: every entry, with the lines of play drawn beside them."""

from collections import defaultdict
from collections.abc import Iterator

from cli import output
from journal.meta.events import HeadMoved
from projections.logbook.entries import LogEntry
from projections.wording import times
from projections.wording.lines import Line
from projections.wording.spelling import spell_command


def show(system: str, entries: list[LogEntry]) -> None:
    output.say(Line("● live   ○ set aside   ↶ undo, redo, rewind, amend   ◆ the table", "sums"))
    width = len(str(entries[-1].seq)) if entries else 0
    for entry, node, onward, branch in _rows(entries):
        blank = " " * width
        command = spell_command(system, entry.command) if entry.command else "(not yours to see)"
        by = f"{entry.seat} as {entry.by}" if entry.seat and entry.seat != entry.by else entry.by
        stands_for = f" (for entry {entry.amends})" if entry.amends else ""
        heading = f"{times.minute(entry.at)} {by}: {command[:200]}{stands_for}"
        margins = {"margin": f"{entry.seq:>{width}} {node} ", "hanging": f"{blank} {onward} "}
        output.say(Line(heading, "sums"), *entry.lines, *entry.details, **margins)
        if branch:
            output.say("", margin=f"{blank} {branch}")


def _rows(entries: list[LogEntry]) -> Iterator[tuple[LogEntry, str, str, str]]:
    """For each entry: its row of the graph, the row under it, and a row that opens branches."""
    children: dict[int, list[LogEntry]] = defaultdict(list)
    for entry in entries:
        children[entry.parent or 0].append(entry)
    lanes: list[int | None] = [None]  # the entry that each lane leads to; the first is the live one

    def free_lane() -> int:
        lanes.append(None)
        return lanes.index(None, 1)

    for entry in entries:
        while len(lanes) > 1 and lanes[-1] is None:
            lanes.pop()
        if entry.head != entry.seq:
            bars = ["│" if lane else " " for lane in lanes]
            yield (
                entry,
                " ".join([*bars, "◆" if _is_of_the_table(entry) else "↶"]),
                " ".join([*bars, " "]),
                "",
            )
            continue
        here = lanes.index(entry.seq) if entry.seq in lanes else 0 if entry.live else free_lane()
        node = ["│" if lane else " " for lane in lanes]
        node[here] = "●" if entry.live else "○"
        heirs = sorted(children[entry.seq], key=lambda child: (child.live, child.seq))
        onward = ["│" if lane else " " for lane in lanes]
        onward[here] = "│" if heirs else " "
        keeps_lane = heirs and (here or heirs[-1].live)
        lanes[here] = heirs.pop().seq if keeps_lane else None
        opened = []
        for heir in heirs:
            opened.append(free_lane())
            lanes[opened[-1]] = heir.seq
        yield entry, " ".join(node), " ".join(onward), _branching(lanes, here, opened)


def _branching(lanes: list[int | None], here: int, opened: list[int]) -> str:
    if not opened:
        return ""
    low, high = min(here, *opened), max(here, *opened)
    row = ""
    for n, lane in enumerate(lanes):
        if n == here:
            mark = "├" if lane else "╰"
        elif n in opened:
            mark = "╮" if n == high else "╭" if n == low else "┬"
        else:
            mark = "│" if lane else "─" if low < n < high else " "
        row += mark + ("─" if low <= n < high else " ")
    return row


def _is_of_the_table(entry: LogEntry) -> bool:
    """An undo that takes words back is an aside too, and is still drawn as an undo."""
    return not isinstance(next(iter(entry.events), None), HeadMoved)
