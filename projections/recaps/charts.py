"""A session's charts, round by round."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from journal import Entry
from journal.rules.shared.events import RoundEnded, RoundOpened
from projections.recaps.model import Chart
from projections.recaps.telling.cast import Cast
from projections.systems import Gauges, Reading

_MOST_LINES = 8


@dataclass
class _Line:
    start: int | None
    values: dict[int, int | None] = field(default_factory=dict)  # at the points where it was read

    def series(self, points: int, *, whole: bool) -> list[int | None]:
        """A foe's line covers only the rounds in which something happened to them."""
        value, found = self.start, []
        first, last = min(self.values) - 1, max(self.values)
        for point in range(points):
            value = self.values.get(point, value)
            found.append(value if whole or first <= point <= last else None)
        return found

    @property
    def moves(self) -> bool:
        seen = {self.values.get(0, self.start), *self.values.values()}
        return len(seen - {None}) > 1


class Charts:
    """Follows the gauges through the sessions, which must be given in order."""

    def __init__(self, gauges: Gauges, cast: Cast) -> None:
        self._gauges, self._cast = gauges, cast
        self._now: dict[tuple[str, str], int | None] = {}
        self._goals: dict[str, int | None] = {}
        self._read(gauges.at_the_start(), 0, {})

    def of_session(self, entries: list[Entry]) -> list[Chart]:
        """From just before its first round, then after each, and now if one is still open."""
        play = [entry for entry in entries if entry.header.is_play]
        turns = [type(v) for x in play for v in x.events if isinstance(v, RoundOpened | RoundEnded)]
        labels = ["start", *map(str, range(1, turns.count(RoundEnded) + 1))]
        labels += ["now"] * (turns[-1:] == [RoundOpened])
        point = int(turns[:1] == [RoundEnded])  # the last session broke off in this round
        lines: dict[tuple[str, str], _Line] = {}
        for entry in play:
            kinds = set(map(type, entry.events))
            point = point or int(RoundOpened in kinds)
            for event in entry.events:
                self._read(self._gauges.after(event), point, lines if point < len(labels) else {})
            point += RoundEnded in kinds
        return list(self._charts(lines, labels))

    def _read(
        self, readings: Iterable[Reading], point: int, lines: dict[tuple[str, str], _Line]
    ) -> None:
        for chart, who, value, goal in readings:
            self._goals[chart] = goal
            if value != (before := self._now.get((chart, who))):
                lines.setdefault((chart, who), _Line(before)).values[point] = value
                self._now[chart, who] = value

    def _charts(self, lines: dict[tuple[str, str], _Line], labels: list[str]) -> Iterator[Chart]:
        names, players = self._cast.names, self._cast.players
        by_chart: dict[str, list[str]] = {}
        for (chart, who), line in lines.items():
            if line.moves:
                by_chart.setdefault(chart, []).append(who)
        for chart in sorted(by_chart, key=lambda chart: (chart in names, names.get(chart, chart))):
            ids = sorted(by_chart[chart], key=lambda who: who not in players)[:_MOST_LINES]
            series = {
                names[who]: lines[chart, who].series(
                    len(labels), whole=who in players or who == chart
                )
                for who in ids
            }
            yield Chart(names.get(chart, chart), labels, series, self._goals[chart])
