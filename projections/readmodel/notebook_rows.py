"""What new asides change in the read model: pages, threads, and the words of earlier entries."""

from collections.abc import Iterable, Iterator

from sqlite_utils import Database

from journal import Campaign, Entry, Event
from journal.meta.events import NoteReworded, PartsEvent, Restated, Reworded
from journal.meta.notebook.events import PageWritten, ThreadClosed, ThreadOpened, ThreadReopened
from projections.logbook.positions import first_form
from projections.notebook.threads import described
from projections.readmodel import search_index, story
from projections.readmodel.entry_rows import insert, tell_again
from projections.wording import links

_FORMS = """WITH RECURSIVE forms(seq) AS (
    SELECT ? UNION SELECT entries.seq FROM entries JOIN forms ON amends = forms.seq
)"""


class Changes:
    """Gathers what the new entries touch, and then brings that up to date."""

    def __init__(self, db: Database, campaign: Campaign, done: int) -> None:
        self._db, self._campaign, self._done = db, campaign, done
        self._pages, self._threads, self._stale = set[int](), set[int](), set[int]()

    def noted(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            for event in entry.events if entry.header.is_aside else ():
                self._note(event)
            yield entry

    def _note(self, event: Event) -> None:
        match event:
            case PageWritten():
                self._pages.add(event.page)
            case ThreadOpened() | ThreadClosed() | ThreadReopened():
                self._threads.add(event.thread)
            case _ if not self._done:
                return  # every entry is being read as it stands now
            case PartsEvent():
                self._entries(event.entries())
            case Restated():
                self._entries([event.entry])
            case NoteReworded():
                self._stale.update(self._forms(event.first), [event.handout])
            case Reworded(what="thread"):
                thread = self._campaign.notebook().threads.get(event.of)
                self._entries([event.entry, *(seq for seq, _ in thread.turns)] if thread else [])
            case Reworded(what="label") if event.of:
                header = self._campaign.header(event.entry)
                sql = f"{_FORMS} SELECT seq FROM entries WHERE scene IN forms AND round = ?"
                given = [first_form(self._campaign, header.scene), header.round]
                self._stale.update(seq for (seq,) in self._db.execute(sql, given))
            case Reworded():
                self._stale.update(self._forms(event.first))

    def _entries(self, seqs: Iterable[int]) -> None:
        """Each is stale, and so is whatever it reworded."""
        for seq in set(seqs) - self._stale:
            self._stale.add(seq)
            for event in self._campaign.entry(seq).events:
                if not isinstance(event, PartsEvent):
                    self._note(event)

    def _forms(self, first: int) -> list[int]:
        return [seq for (seq,) in self._db.execute(f"{_FORMS} SELECT seq FROM forms", [first])]

    def write(self) -> set[int]:
        """Returns the earlier entries whose rows were written anew."""
        latest = self._campaign.notebook().latest if self._pages else {}
        # A page may have fallen back to an earlier version.
        self._stale.update(latest[page].entry for page in self._pages if page in latest)
        stale = {seq for seq in self._stale if 0 < seq <= self._done}
        tell_again(self._db, self._campaign, stale)
        for page in sorted(self._pages):
            self._write_page(page, latest[page].entry if page in latest else 0)
        for thread in sorted(self._threads):
            self._write_thread(thread)
        return stale

    def _write_page(self, page: int, seq: int) -> None:
        db, sql = self._db, "SELECT id FROM texts WHERE ref = ? AND kind = 'page' AND seq != ?"
        story.remove(db, db.execute(sql, [page, seq]).fetchall())
        if db.execute("DELETE FROM pages WHERE id = ?", [page]).rowcount:
            search_index.remove(db, [(search_index.PAGES | page,)])
        for event in self._campaign.entry(seq).events if seq else ():
            if isinstance(event, PageWritten) and event.page == page and event.text:
                head = {"id": page, "seq": seq, "side": event.side, "title": event.title}
                aliases = "\n".join(event.aliases)
                row = head | {"kind": event.kind, "aliases": aliases, "text": event.text}
                insert(db, [("pages", row)])
                words = f"{event.title}\n{aliases}\n{links.plain(event.text)}"
                search_index.add(db, [(search_index.PAGES | page, words)])

    def _write_thread(self, number: int) -> None:
        self._db.execute("DELETE FROM threads WHERE id = ?", [number])
        if found := self._campaign.notebook().threads.get(number):
            thread = described(self._campaign, found)
            row = {"id": number, "seq": thread.entry, "text": thread.text, "secret": thread.secret}
            ending = {"closed": thread.closed_at, "outcome": thread.outcome}
            insert(self._db, [("threads", row | ending)])
