"""Where things stand: wounds, unfinished work and open threads."""

from collections.abc import Iterator

from journal import Campaign, Status
from journal.meta.notebook.events import ThreadOpened
from journal.meta.notebook.state import Thread
from projections.recaps.telling.grammar import Subject, sentence, together
from projections.systems import Plight, projections_of
from projections.wording import links

_MOST_THREADS = 30


def standing(end: Status) -> Iterator[str]:
    figures = projections_of(end.system).figures()
    plights = [one for one in figures.plights(end) if one.is_at_hand]
    yield from (sentence(f"{one.subject} {one.how}") for one in plights if one.how and not one.dead)
    if dead := [one for one in plights if one.dead]:
        yield all_are(dead, "dead")
    players = [one for one in plights if not one.foe]
    sound = [one for one in players if not one.how]
    if sound and any(one.hurt for one in players):
        yield all_are(sound, "unhurt")
    yield from map(sentence, figures.unfinished(end))


def all_are(plights: list[Plight], how: str) -> str:
    they: Subject = together([one.subject for one in plights], most=12)
    return sentence(they.does(f"be {how}"))


def threads_open_at(view: Campaign, seq: int) -> list[str]:
    """The latest of them, oldest first."""
    threads = [thread for thread in view.notebook().threads.values() if thread.was_open_at(seq)]
    told = [
        "Secret: " * thread.secret + thread_text(view, thread)
        for thread in threads[-_MOST_THREADS:]
    ]
    older = len(threads) - len(told)
    return [*told, f"And {older:,} older."] if older else told


def thread_text(view: Campaign, thread: Thread) -> str:
    opened = view.entry(thread.opened).events[0]
    assert isinstance(opened, ThreadOpened)
    return links.readable(" ".join(opened.text.split()))
