"""Sentences for the progress of long tasks."""

from journal import Event
from journal.rules.engine.handlers import Handlers
from journal.rules.godwar import events as e
from projections.wording.lines import Line, Names, duration

narrators = Handlers[Event]()


@narrators.on(e.TaskAdvanced)
def task_advanced(event: e.TaskAdvanced, names: Names) -> Line:
    before, sign = event.total - event.margin, "-" if event.margin < 0 else "+"
    text = (
        f"{names[event.who]}: {before} {sign} {abs(event.margin)} = {event.total} of {event.goal}."
    )
    if event.state == "open":
        return Line(text, rule="G27")
    done = event.state == "complete"
    return Line(
        f"{text} It {'is complete' if done else 'has failed'}.", "good" if done else "bad", "G27"
    )


@narrators.on(e.TaskHastened)
def task_hastened(event: e.TaskHastened, names: Names) -> Line:
    best = f"; this round's best is {event.best}%" if event.best > event.percent else ""
    return Line(f"That saves {event.percent}% of the time on {names[event.who]}{best}.", rule="G29")


@narrators.on(e.TaskTimed)
def task_timed(event: e.TaskTimed, names: Names) -> Line:
    saved = f" ({event.percent}% saved)" if event.percent else ""
    spent = f"{duration(event.minutes)}{saved}, {duration(event.total)} in all"
    return Line(f"Time on {names[event.who]}: {spent}.", rule="G28")
