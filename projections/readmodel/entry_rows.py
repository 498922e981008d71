"""The read model's rows for an entry: what holds of it on any line of play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec
from sqlite_utils import Database

from journal import Campaign, Entry
from journal.log.history import original
from journal.messages import tag_of
from journal.meta.events import NoteReworded, Restated, Reworded
from journal.meta.notebook.events import PageWritten
from projections.readmodel import search_index, story, story_rows
from projections.readmodel.schema import Row, spelt
from projections.systems import projections_of
from projections.wording.lines import Names
from projections.wording.narration import Namer, actor_name, lines_of
from projections.wording.spelling import spell_command

_BATCH = 2000
_OF_OTHER_WORDS = (PageWritten, NoteReworded, Reworded, Restated)


def insert(db: Database, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        by_table = defaultdict(list)
        for table, row in batch:
            by_table[table].append(row)
        for table, its_rows in by_table.items():
            db.table(table).insert_all(its_rows, batch_size=_BATCH)


def add_entries(db: Database, campaign: Campaign, entries: Iterator[Entry]) -> None:
    namer = Namer(campaign)
    while batch := list(islice(entries, _BATCH)):
        named = [(entry, namer.at(entry)) for entry in batch]
        insert(db, (row for entry, names in named for row in _rows_of(campaign, entry, names)))
        _add_words(db, campaign, named)


def tell_again(db: Database, campaign: Campaign, seqs: set[int]) -> None:
    """Write the rows of some entries anew, since their words or their readers have changed."""
    for seq in seqs:
        span = [seq << 20, (seq + 1 << 20) - 1]
        lines = db.execute("SELECT id, is_note FROM narration WHERE id BETWEEN ? AND ?", span)
        search_index.remove(db, [(search_index.NOTES * is_note | id,) for id, is_note in lines])
        db.execute("DELETE FROM narration WHERE id BETWEEN ? AND ?", span)
        for shelf in story.SHELVES.values():
            ids = db.execute(
                "SELECT id FROM texts WHERE id BETWEEN ? AND ?", [shelf | n for n in span]
            )
            story.remove(db, ids.fetchall())
        for table in ("events", "entries"):
            db.execute(f"DELETE FROM {table} WHERE seq = ?", [seq])
    add_entries(db, campaign, map(campaign.entry, sorted(seqs)))


def _rows_of(campaign: Campaign, entry: Entry, names: Names) -> Iterator[Row]:
    """Play is not live until the head is followed to it."""
    header, seq = entry.header, entry.seq
    filed = original(campaign.header, header)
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
    own, notebook = projections_of(campaign.system).read_model(), campaign.notebook()
    rows: list[Row] = []
    searched: list[tuple[int, str]] = []
    for entry, names in named:
        # A search finds a page's or a note's words, and not the line that says they have changed.
        is_searched = not any(isinstance(v, _OF_OTHER_WORDS) for v in entry.events[:1])
        for number, (line, audience) in enumerate(lines_of(campaign.system, entry, names)):
            id, is_note, text = entry.seq << 20 | number, line.tone == "story", line.text
            told = {"audience": spelt(audience), "is_note": is_note, "text": text}
            rows.append(("narration", {"id": id, "seq": entry.seq} | told))
            searched += [(search_index.NOTES * is_note | id, text)] * is_searched
        first = original(campaign.header, entry.header)
        rows += story_rows.texts(entry, first.seq, own, notebook)
    insert(db, rows)
    search_index.add(db, searched)
    story.add(db, ((row["id"], row["text"]) for table, row in rows if table == "texts"))
