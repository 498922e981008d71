"""Which pages and threads there are. Their texts stay in their entries."""

from msgspec import Struct, structs

from journal.log.entries import Header
from journal.messages import Event
from journal.meta.notebook import events as e
from journal.meta.notebook.commands import PageKind


class Version(Struct, frozen=True, array_like=True, gc=False):
    """The latest version of one side of a page."""

    page: int
    entry: int
    side: e.Side
    title: str
    kind: PageKind | None
    aliases: tuple[str, ...]
    who: str | None
    has_text: bool


class Thread(Struct, frozen=True, array_like=True, gc=False):
    id: int
    opened: int  # an entry
    secret: bool
    closed: int = 0


class NotebookState(Struct):
    seq: int = 0  # the last entry that was applied
    versions: dict[int, Version] = {}
    threads: dict[int, Thread] = {}

    def apply(self, header: Header, event: Event) -> None:
        match event:
            case e.PageWritten() if event.text or event.kind or event.aliases:
                self.versions[event.page] = Version(
                    event.page,
                    header.seq,
                    event.side,
                    event.title,
                    event.kind,
                    event.aliases,
                    event.who,
                    bool(event.text),
                )
            case e.PageWritten():
                self.versions.pop(event.page, None)
            case e.ThreadOpened():
                self.threads[event.thread] = Thread(event.thread, header.seq, event.secret)
            case e.ThreadClosed():
                closed = structs.replace(self.threads[event.thread], closed=header.seq)
                self.threads[event.thread] = closed
            case _:
                return
        self.seq = header.seq
