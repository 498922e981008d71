"""Adding new entries to the read model: what holds of each on any line of play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec
from sqlite_utils import Database

from journal import Campaign, Entry
from journal.log.history import original
from journal.messages import tag_of
from journal.meta.events import NoteReworded
from journal.meta.notebook.events import PageWritten, ThreadClosed, ThreadOpened
from projections import links
from projections.lines import Names
from projections.narration import Namer, actor_name, lines_of
from projections.readmodel import search_index, story, story_rows
from projections.readmodel.schema import Row, spelt
from projections.spelling import spell_command
from projections.systems import projections_of

_BATCH = 2000


def insert(db: Database, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        by_table = defaultdict(list)
        for table, row in batch:
            by_table[table, tuple(row)].append(tuple(row.values()))
        for (table, names), values in by_table.items():
            marks, columns = ", ".join("?" * len(names)), ", ".join(f"[{name}]" for name in names)
            db.conn.executemany(f"INSERT INTO [{table}] ({columns}) VALUES ({marks})", values)


def add_entries(db: Database, campaign: Campaign, entries: Iterator[Entry]) -> None:
    namer = Namer(campaign)
    while batch := list(islice(entries, _BATCH)):
        named = [(entry, namer.at(entry)) for entry in batch]
        insert(db, (row for entry, names in named for row in _rows_of(campaign, entry, names)))
        _add_words(db, campaign, named)
        for entry in batch:
            for event in entry.events if entry.header.is_aside else ():
                if isinstance(event, NoteReworded):
                    _reword(db, campaign, event)
                elif isinstance(event, PageWritten):
                    _write_page(db, entry, event)
                elif isinstance(event, ThreadOpened | ThreadClosed):
                    _keep_thread(db, entry.seq, event)


def _rows_of(campaign: Campaign, entry: Entry, names: Names) -> Iterator[Row]:
    """Play is not live until the head is followed to it."""
    header, seq = entry.header, entry.seq
    filed = original(lambda earlier: campaign.entry(earlier).header, header)
    yield (
        "entries",
        {
            "seq": seq,
            "at": header.at,
            "giver": actor_name(header.by, names),
            "kind": "play" if header.is_play else "table" if header.is_aside else "move",
            "live": header.is_aside,
            "session": filed.session,
            "scene": header.scene or None,
            "round": header.round or None,
            "parent": header.parent or None,
            "amends": header.amends or None,
            "command": spell_command(campaign.system, entry.command) if entry.command else None,
            "hash": entry.hash,
        },
    )
    for number, (event, audience) in enumerate(zip(entry.events, entry.audiences, strict=True), 1):
        about = {"seq": seq, "number": number, "type": tag_of(event), "live": header.is_aside}
        yield (
            "events",
            about | {"audience": spelt(audience), "data": msgspec.json.encode(event).decode()},
        )


def _add_words(db: Database, campaign: Campaign, named: list[tuple[Entry, Names]]) -> None:
    """Narration and users' texts, with their indexes."""
    own = projections_of(campaign.system).read_model()
    rows: list[Row] = []
    searched: list[tuple[int, str]] = []
    for entry, names in named:
        # A search finds a page's or a note's words, and not the line that says they have changed.
        is_searched = not any(isinstance(v, PageWritten | NoteReworded) for v in entry.events[:1])
        for number, (line, audience) in enumerate(lines_of(campaign.system, entry, names)):
            id, is_note, text = entry.seq << 20 | number, line.tone == "story", line.text
            told = {"audience": spelt(audience), "is_note": is_note, "text": text}
            rows.append(("narration", {"id": id, "seq": entry.seq} | told))
            searched += [(search_index.NOTES * is_note | id, text)] * is_searched
        first = original(lambda earlier: campaign.entry(earlier).header, entry.header)
        rows += story_rows.texts(entry, first.seq, own)
    insert(db, rows)
    search_index.add(db, searched)
    story.add(db, ((row["id"], row["text"]) for table, row in rows if table == "texts"))


def _reword(db: Database, campaign: Campaign, event: NoteReworded) -> None:
    """Every form of the note is told anew, and so is its handout."""
    sql = "SELECT id, seq FROM texts WHERE ref IN (?, ?) AND kind IN ('note', 'handout')"
    found, namer = db.execute(sql, [event.first, event.handout]).fetchall(), Namer(campaign)
    story.remove(db, [(id,) for id, _ in found])
    for _, seq in found:
        span = [seq << 20, (seq + 1 << 20) - 1]
        lines = db.execute("SELECT id, is_note FROM narration WHERE id BETWEEN ? AND ?", span)
        search_index.remove(db, [(search_index.NOTES * is_note | id,) for id, is_note in lines])
        db.execute("DELETE FROM narration WHERE id BETWEEN ? AND ?", span)
        entry = campaign.entry(seq)
        _add_words(db, campaign, [(entry, namer.at(entry))])
        if entry.reworded:
            db.execute("UPDATE notes SET text = ? WHERE seq = ?", [entry.reworded, seq])


def _write_page(db: Database, entry: Entry, event: PageWritten) -> None:
    sql = "SELECT id FROM texts WHERE ref = ? AND kind = 'page' AND seq < ?"
    story.remove(db, db.execute(sql, [event.page, entry.seq]).fetchall())
    if db.execute("DELETE FROM pages WHERE id = ?", [event.page]).rowcount:
        search_index.remove(db, [(search_index.PAGES | event.page,)])
    if event.text:
        head = {"id": event.page, "seq": entry.seq, "side": event.side, "title": event.title}
        aliases = "\n".join(event.aliases)
        insert(db, [("pages", head | {"kind": event.kind, "aliases": aliases, "text": event.text})])
        words = f"{event.title}\n{aliases}\n{links.plain(event.text)}"
        search_index.add(db, [(search_index.PAGES | event.page, words)])


def _keep_thread(db: Database, seq: int, event: ThreadOpened | ThreadClosed) -> None:
    if isinstance(event, ThreadOpened):
        row = {"id": event.thread, "seq": seq, "text": event.text, "secret": event.secret}
        insert(db, [("threads", row)])
        return
    db.execute(
        "UPDATE threads SET closed = ?, outcome = ? WHERE id = ?",
        [seq, event.outcome, event.thread],
    )
    sql = "SELECT id FROM texts WHERE ref = ? AND kind = 'thread'"
    story.remove(db, db.execute(sql, [event.thread]).fetchall())
