"""Keeping the read model level with the journal. It catches up when it is asked, never before."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice

import msgspec
from sqlite_utils import Database

from journal import Campaign, Entry, StorageError, Store
from journal.audience import Audience
from journal.log.history import original
from journal.messages import tag_of
from journal.rules import events as e
from projections.belongings import belongings_of
from projections.narration import Namer, actor_name, lines_of
from projections.readmodel import schema, search_index
from projections.readmodel.location import discard, location
from projections.readmodel.schema import Row
from projections.spelling import spell_command
from projections.systems import ReadModel, projections_of

_BATCH = 2000
_PATIENCE = 120  # seconds to wait while another process catches up


@contextmanager
def read_model(store: Store, campaign: Campaign) -> Iterator[Database]:
    """The GM's tables of a campaign, up to date. One that is stale or broken is made anew."""
    whole, path = campaign.seen_by("gm"), location(store, campaign)
    for place in (path, path, None):
        try:
            connection = sqlite3.connect(place or ":memory:", timeout=_PATIENCE)
        except sqlite3.Error:
            continue
        with closing(connection):
            try:
                db = Database(connection, execute_plugins=False)
                catch_up(db, whole)
            except sqlite3.Error:
                connection.close()
                discard(store, campaign)
                continue
            yield db
            return
    raise StorageError("The read model cannot be built.", hint="check that SQLite has FTS5")


def catch_up(db: Database, campaign: Campaign) -> None:
    own = projections_of(campaign.system).read_model()
    db.execute("BEGIN IMMEDIATE")
    try:
        with campaign.trial():
            done, old_head = _position(db, campaign) or _start_over(db, own)
            if done < len(campaign):
                _add_entries(db, campaign, done)
                _follow_the_head(db, campaign, old_head, own)
        db.commit()
    finally:
        db.rollback()


def _position(db: Database, campaign: Campaign) -> tuple[int, int] | None:
    for row in db.table("position").rows if db.table("position").exists() else ():
        known = row.get("version") == schema.VERSION and 0 < row["entries"] <= len(campaign)
        if known and campaign.entry(row["entries"]).hash == row["hash"]:
            return row["entries"], row["head"]
    return None


def _start_over(db: Database, own: ReadModel) -> tuple[int, int]:
    for view in db.views:
        view.drop()
    # A full-text table takes its shadow tables with it, so it goes first.
    for table in sorted(db.tables, key=lambda table: table.virtual_table_using is None):
        table.drop(ignore=True)
    schema.create(db, own.TABLES, own.VIEWS)
    return 0, 0


def _insert(db: Database, rows: Iterable[Row]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        by_table = defaultdict(list)
        for table, row in batch:
            by_table[table].append(row)
        for table, found in by_table.items():
            db.table(table).insert_all(found, batch_size=_BATCH)


def _add_entries(db: Database, campaign: Campaign, done: int) -> None:
    namer, new = Namer(campaign), range(done + 1, len(campaign) + 1)
    entries = campaign.entries(live=False, within=new)
    _insert(db, (row for entry in entries for row in _rows_of(campaign, entry, namer)))
    search_index.add(db, after=(new.start << 20) - 1)


def _rows_of(campaign: Campaign, entry: Entry, namer: Namer) -> Iterator[Row]:
    """What holds of an entry on any line. Play is not live until the head is followed to it."""
    header, names, seq = entry.header, namer.at(entry), entry.seq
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
            about | {"audience": _spelt(audience), "data": msgspec.json.encode(event).decode()},
        )
    for number, (line, audience) in enumerate(lines_of(campaign.system, entry, names)):
        told = {"audience": _spelt(audience), "is_note": line.tone == "story", "text": line.text}
        yield "narration", {"id": seq << 20 | number, "seq": seq} | told


def _spelt(audience: Audience) -> str:
    return audience if isinstance(audience, str) else " ".join(audience)


def _follow_the_head(db: Database, campaign: Campaign, old_head: int, own: ReadModel) -> None:
    """Take out the play that has left the live line, and put in what has joined it."""
    last = campaign.entry(len(campaign))
    head = last.header.head
    gone = [(entry.seq,) for entry in campaign.line(old_head, off=head)] if old_head else []
    for table in (*schema.LIVE, *own.TABLES):
        db.conn.executemany(f"DELETE FROM {table.name} WHERE seq = ?", gone)
    come = {(entry.seq,) for entry in campaign.line(head, off=old_head or None)}

    def rows() -> Iterator[Row]:
        within = range(min(come)[0], head + 1) if come else range(0)
        for entry in campaign.entries(live=False, within=within):
            for event in entry.events if (entry.seq,) in come else ():
                found = (*_shared_rows(event), *own.rows(event, entry, campaign))
                yield from ((table, {"seq": entry.seq} | row) for table, row in found)

    _insert(db, rows())
    for table_name in ("entries", "events"):
        db.conn.executemany(f"UPDATE {table_name} SET live = 0 WHERE seq = ?", gone)
        db.conn.executemany(f"UPDATE {table_name} SET live = 1 WHERE seq = ?", come)
    for table_name in ("possessions", "tags", "characters", "disputes", "position"):
        db.execute(f"DELETE FROM {table_name}")
    position = {"version": schema.VERSION, "entries": last.seq, "hash": last.hash, "head": head}
    _insert(db, [*_table_rows(campaign), ("position", position)])


def _shared_rows(event: object) -> Iterator[Row]:
    if isinstance(event, e.NoteAdded):
        yield (
            "notes",
            {"text": event.text, "secret": event.secret or bool(event.to), "listener": event.to},
        )
    elif isinstance(event, e.SceneStarted):
        yield "scenes", {"number": event.number, "title": event.title}
    elif isinstance(event, e.PossessionChanged):
        amounts = {"before": event.before, "after": event.after}
        yield "possession_changes", {"character": event.who, "thing": event.thing} | amounts
    elif isinstance(event, e.SheetChanged):
        whose = {"character": event.who, "weapon": event.weapon}
        yield from (("sheet_changes", whose | msgspec.structs.asdict(c)) for c in event.changes)


def _table_rows(campaign: Campaign) -> Iterator[Row]:
    status = campaign.status()
    for m in status.roster:
        yield (
            "characters",
            {"id": m.id, "name": m.name, "kind": m.kind, "hidden": m.hidden, "retired": m.retired},
        )
        if m.kind != "task" and not m.retired:
            possessions, tags = belongings_of(status, m.name)
            for thing, amount in possessions.items():
                yield "possessions", {"character": m.id, "thing": thing, "amount": amount}
            for text, rounds in tags.items():
                yield "tags", {"character": m.id, "text": text, "rounds": rounds}
    for d in campaign.disputes():
        about = {"id": d.id, "seq": d.seq, "entry": d.entry, "round": d.round}
        yield "disputes", about | {"text": d.text, "ruling": d.ruling}
