"""What a scene did for the long tasks."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from journal import Event
from journal.rules.godwar import events as e
from journal.rules.godwar.status import Status
from journal.rules.godwar.values import TaskState
from projections.recaps.telling.beats import ALWAYS, Beat
from projections.recaps.telling.cast import Cast
from projections.recaps.telling.grammar import long_time


@dataclass
class _Spell:
    """A stretch of work on one task."""

    task: str
    seq: int = 0
    hands: dict[str, None] = field(default_factory=dict)
    gained: int = 0
    minutes: int = 0  # since the task began
    state: TaskState = "open"


class Tasks:
    def __init__(self, start: Status, cast: Cast) -> None:
        self._cast = cast
        self._states = {task.id: task.state for task in start.tasks.values()}
        self._spells: dict[str, _Spell] = {}
        self._beats: list[Beat] = []

    def follow(self, seq: int, event: Event) -> None:
        match event:
            case e.ActionApplied() if task := event.aim.task:
                spell = self._spells.setdefault(task, _Spell(task))
                spell.hands[event.aim.actor], spell.seq = None, seq
            case e.TaskAdvanced():
                spell = self._spells[event.who]
                spell.gained += event.margin
                spell.state = self._states[event.who] = event.state
            case e.TaskTimed() if event.who in self._spells:
                self._spells[event.who].minutes = event.total
            case e.TaskSet():
                if self._states.get(event.who, event.state) != event.state:
                    self._declared(seq, event)
                self._states[event.who] = event.state

    def beats(self) -> Iterator[Beat]:
        """Once the scene is over."""
        yield from (*self._beats, *map(self._told, self._spells.values()))
        self._spells, self._beats = {}, []

    def _declared(self, seq: int, event: e.TaskSet) -> None:
        """A new goal has finished a task, or opened it again."""
        spell = self._spells.pop(event.who, None)
        if spell and spell.state != "open":
            self._beats.append(self._told(spell))
        task = f"“{self._cast.names[event.who]}”"
        told = {
            "complete": f"The work done on {task} turns out to be enough, and it is finished",
            "failed": f"The work on {task} turns out to have failed",
            "open": f"There is more to do on {task} after all",
        }[event.state]
        self._beats.append(Beat(seq, "task set", ALWAYS, (told,), lasting=True))

    def _told(self, spell: _Spell) -> Beat:
        task, hands = f"“{self._cast.names[spell.task]}”", self._cast.all(spell.hands)
        spent = f", after {long_time(spell.minutes)} of work" if spell.minutes else ""
        wordings: tuple[str, ...]
        if spell.state == "complete":
            wordings = hands.does(f"finish {task}{spent}"), hands.does(f"see {task} through{spent}")
        elif spell.state == "failed":
            wordings = (hands.does(f"have to give up on {task}{spent}"),)
        elif spell.gained > 0:
            wordings = (f"{hands.does(f'make headway with {task}')}, but there is more to do",)
        else:
            wordings = (
                hands.does(f"{'lose ground on' if spell.gained else 'get no further with'} {task}"),
            )
        return Beat(
            spell.seq, f"task {spell.state}", ALWAYS, wordings, lasting=spell.state != "open"
        )
