"""The sentences for pages, threads, rewordings and retractions."""

from journal import Event
from journal.meta import events as meta_events
from journal.meta.events import Retold, Summarised
from journal.meta.notebook import events as notebook
from journal.rules.engine.handlers import Handlers
from journal.text import listed
from projections.wording.lines import Line, Names, because, ended, said

narrators = Handlers[Event]()

WORDED = {"scene": "scene's title", "session": "session's title"}
_TAKEN = {
    "note": "a note",
    "handout": "a handout",
    "rewording": "a rewording",
    "retelling": "an edit of the story",
    "wording": "an old wording",
    "page": "words on a page",
    "thread": "words of a thread",
    "move": "play that was set aside",
}


@narrators.on(meta_events.Retracted, meta_events.Reopened)
def retracted_or_reopened(event: meta_events.PartsEvent, names: Names) -> Line:
    author = listed([names[who] for who in event.author]) or "A player"
    who, what = "The GM" if event.by_gm else author, _TAKEN[event.what]
    is_retraction = isinstance(event, meta_events.Retracted)
    text = f"{who} took back {what}." if is_retraction else f"{who} brought back {what}."
    return Line(text, "notice", key=f"{is_retraction} {event.what}")


@narrators.on(meta_events.Restated)
def restated(event: meta_events.Restated, names: Names) -> Line:
    return Line(f"Entry {event.entry} is reworded.", "notice", key=f"restated {event.entry}")


@narrators.on(meta_events.Reworded)
def reworded(event: meta_events.Reworded, names: Names) -> Line:
    what = WORDED.get(event.what, event.what)
    return Line(f"The {what} at entry {event.entry} is reworded.", "notice")


@narrators.on(meta_events.NoteReworded)
def note_reworded(event: meta_events.NoteReworded, names: Names) -> Line:
    what = f"handout at entry {event.handout}" if event.handout else f"note at entry {event.entry}"
    return Line(f"The {what} is reworded.", "notice")


@narrators.on(meta_events.NoteShared)
def note_shared(event: meta_events.NoteShared, names: Names) -> Line:
    return said("Handout: ", event.text)


@narrators.on(notebook.PageWritten)
def page_written(event: notebook.PageWritten, names: Names) -> list[Line]:
    page = {"secret": "The GM's text on", "held": "The text that waits for the reveal of"}
    subject = f"{page.get(event.side, 'The page')} “{event.was or event.title}”"
    if event.was:
        return [Line(f"{subject} is now called “{event.title}”.")]
    if not (event.text or event.kind or event.aliases):
        return [] if event.side == "held" else [Line(f"{subject} is cleared.")]
    if event.restores:
        return [Line(f"{subject} is restored to its version of entry {event.restores}.")]
    if event.moved:
        told = "gains the comments and secrets in that text. Players cannot read them."
        return [Line(f"{subject} {told}", "notice")]
    written = Line(f"{subject} is {'changed' if event.previous else 'written'}.")
    if event.merge == "none":
        return [written]
    both = ", so in places it now has both wordings" * (event.merge == "both")
    return [written, Line(f"What someone else wrote there meanwhile is kept{both}.", "notice")]


@narrators.on(notebook.ThreadOpened)
def thread_opened(event: notebook.ThreadOpened, names: Names) -> Line:
    about = f", about {listed(event.about)}" if event.about else ""
    kind = "Secret thread" if event.secret else "Thread"
    return said(f"{kind} {event.thread} is opened{about}: ", event.text)


@narrators.on(notebook.ThreadLinked)
def thread_linked(event: notebook.ThreadLinked, names: Names) -> Line:
    return Line(
        ended(f"Unknown to the players, thread {event.thread} is about {listed(event.about)}")
    )


@narrators.on(notebook.ThreadClosed)
def thread_closed(event: notebook.ThreadClosed, names: Names) -> Line:
    closed = f"Thread {event.thread}, “{event.text.rstrip('.')}”, is closed"
    return Line(because(closed, event.outcome), "story")


@narrators.on(notebook.ThreadReopened)
def thread_reopened(event: notebook.ThreadReopened, names: Names) -> Line:
    return Line(f"Thread {event.thread} is open again.")


@narrators.on(Retold)
def retold(event: Retold, names: Names) -> Line:
    if event.text:
        return said(f"The story now tells entry {event.entry} this way: ", event.text)
    how = {"cut": "leaves out entry {}", "pin": "always tells entry {}"}
    return Line(
        f"The story {how.get(event.how, 'tells entry {} as it did at first').format(event.entry)}."
    )


@narrators.on(Summarised)
def summarised(event: Summarised, names: Names) -> Line:
    if event.text:
        return said(f"The recap of session {event.session} opens: ", event.text)
    return Line(f"The recap of session {event.session} no longer has an opening.")
