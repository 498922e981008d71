"""Which pages and threads there are. Their texts stay in their entries."""

from msgspec import Struct, structs

from journal.log.entries import Header
from journal.messages import Event
from journal.meta.events import Restated
from journal.meta.notebook import events as e
from journal.meta.notebook.commands import PageKind


class Version(Struct, frozen=True, array_like=True, gc=False):
    """One version of one side of a page."""

    page: int
    entry: int
    side: e.Side
    title: str
    kind: PageKind | None
    aliases: tuple[str, ...]
    who: str | None
    has_text: bool

    @property
    def is_empty(self) -> bool:
        return not (self.has_text or self.kind or self.aliases)


class Thread(Struct, frozen=True, array_like=True, gc=False):
    id: int
    opened: int  # an entry
    secret: bool
    turns: tuple[tuple[int, bool], ...] = ()  # each entry that closed it (true) or reopened it

    @property
    def closed(self) -> int:
        """The entry that closed it, or 0 while it is open."""
        return self.turns[-1][0] if self.turns and self.turns[-1][1] else 0

    def was_open_at(self, seq: int) -> bool:
        earlier = [closes for entry, closes in self.turns if entry <= seq]
        return self.opened <= seq and not any(earlier[-1:])


class NotebookState(Struct):
    """It has all that was written. The index leaves out what has been taken back."""

    seq: int = 0  # the last entry that was applied
    versions: dict[int, tuple[Version, ...]] = {}  # by side of a page, oldest first
    threads: dict[int, Thread] = {}
    # For an index to follow: the entry that was applied before `seq`, and the versions since.
    before: int = 0
    newest: tuple[Version, ...] = ()

    def copied(self) -> "NotebookState":
        return structs.replace(self, versions=self.versions.copy(), threads=self.threads.copy())

    def apply(self, header: Header, event: Event) -> None:
        if not isinstance(event, (Restated, *e.NOTEBOOK)):
            return
        if header.seq != self.seq:
            self.before, self.seq, self.newest = self.seq, header.seq, ()
        if isinstance(event, Restated):
            for each in event.events:
                self._apply(event.entry, each)
        else:
            self._apply(header.seq, event)

    def _apply(self, seq: int, event: Event) -> None:
        match event:
            case e.PageWritten():
                details = (event.title, event.kind, event.aliases, event.who, bool(event.text))
                version = Version(event.page, seq, event.side, *details)
                self.versions[event.page] = (*self.versions.get(event.page, ()), version)
                self.newest += (version,)
            case e.ThreadOpened():
                self.threads.setdefault(event.thread, Thread(event.thread, seq, event.secret))
            # A player's export may lack the thread, if it was taken back.
            case e.ThreadClosed() | e.ThreadReopened() if thread := self.threads.get(event.thread):
                turns = sorted({*thread.turns, (seq, isinstance(event, e.ThreadClosed))})
                self.threads[thread.id] = structs.replace(thread, turns=tuple(turns))
