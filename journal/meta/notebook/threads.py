"""Opening and closing threads: promises, questions and deadlines."""

from journal.audience import EVERYONE, GM_ONLY
from journal.errors import Forbidden, NotFound, Refused, give, retry
from journal.log.entries import Emitted
from journal.meta.context import MetaContext
from journal.meta.notebook import commands as c
from journal.meta.notebook import events as e
from journal.meta.notebook.index import NoSuchPage, Notebook
from journal.meta.notebook.state import Thread
from journal.text import clean_name, clean_text, optional_text

MOST_THREADS = 5000  # for everyone, and as many again for the GM
_BEFORE_SECRET = 9000  # secret threads count on from here, so that players see no gap


def open_thread(context: MetaContext, command: c.OpenThread) -> list[Emitted]:
    if command.secret and not context.actor.gm:
        raise Forbidden(
            "Only the GM's threads are secret.",
            hint="open it for everyone, or put it in a secret note",
            field="secret",
            remedies=[retry(secret=None)],
        )
    start = _BEFORE_SECRET if command.secret and context.format >= 3 else 0
    taken = context.states.notebook_state().threads
    number = 1 + max((n for n in taken if start < n <= start + MOST_THREADS), default=start)
    if number > start + MOST_THREADS:
        raise Refused(
            f"A campaign can have at most {MOST_THREADS:,} threads.", hint="write a note instead"
        )
    text, known = clean_text(command.text, "thread"), context.states.notebook(gm=context.actor.gm)
    if command.secret:
        about = dict.fromkeys(_title(known, typed) for typed in command.about)
        return [(GM_ONLY, e.ThreadOpened(number, text, tuple(about), secret=True))]
    public, shown, unshown = context.states.notebook(gm=False), dict[str, None](), dict[str, None]()
    for typed in command.about:
        title = _title(known, typed)
        # A public page may have a secret alias.
        if page := public.called(typed if known.called(typed) else title):
            shown[page.title] = None
        else:
            (unshown if known.called(title) else shown)[title] = None
    opened: list[Emitted] = [(EVERYONE, e.ThreadOpened(number, text, tuple(shown)))]
    return [*opened, (GM_ONLY, e.ThreadLinked(number, tuple(unshown)))] if unshown else opened


def _title(notebook: Notebook, typed: str) -> str:
    """A thread may be about a page that is still to be written."""
    try:
        return notebook.find(typed, "about").title
    except NoSuchPage:
        return clean_name(typed, "title", field="about")


def close_thread(context: MetaContext, command: c.CloseThread) -> list[Emitted]:
    thread = _thread(context, command.thread)
    if thread.closed:
        raise Refused(
            f"Thread {thread.id} was closed at entry {thread.closed}.",
            hint="it can be opened again",
            field="thread",
            remedies=[give("thread.reopen", thread=thread.id)],
        )
    opened = context.reading().events(thread.opened)[0]
    assert isinstance(opened, e.ThreadOpened)
    closed = e.ThreadClosed(
        thread.id, opened.text, optional_text(command.text, "thread", field="text")
    )
    return [(GM_ONLY if thread.secret else EVERYONE, closed)]


def reopen_thread(context: MetaContext, command: c.ReopenThread) -> list[Emitted]:
    thread = _thread(context, command.thread)
    if not thread.closed:
        raise Refused(
            f"Thread {thread.id} is open already.",
            hint="the list of threads has their numbers",
            field="thread",
        )
    return [(GM_ONLY if thread.secret else EVERYONE, e.ThreadReopened(thread.id))]


def _thread(context: MetaContext, number: int) -> Thread:
    if thread := context.states.notebook(gm=context.actor.gm).threads.get(number):
        return thread
    raise NotFound(
        f"There is no thread {number}.",
        hint="the list of threads has their numbers",
        field="thread",
    )
