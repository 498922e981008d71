"""Keeping the read model level with the journal. It catches up when it is asked, never before."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain

import msgspec
from sqlite_utils import Database

from journal import Campaign, Entry, StorageError, Store
from journal.rules.shared import events as e
from projections.readmodel import schema, story_rows
from projections.readmodel.entry_rows import add_entries, insert
from projections.readmodel.location import connect, discard, location
from projections.readmodel.notebook_rows import Changes
from projections.readmodel.schema import Row
from projections.sheets.belongings import belongings_of
from projections.systems import ReadModel, projections_of
from projections.wording.card_marks import marking
from projections.wording.narration import Namer

Progress = Callable[[int, int | None], None]  # steps done, and of how many

_PATIENCE = 120  # seconds to wait while another process catches up
_FAR_BEHIND = 1500  # entries; so many take about half a second


@contextmanager
def read_model(
    store: Store, campaign: Campaign, progress: Progress | None = None
) -> Iterator[Database]:
    """The GM's tables of a campaign, up to date. One that is stale or broken is made anew."""
    path = location(store, campaign)
    for place in (path, path, None):
        try:
            connection = connect(place, timeout=_PATIENCE)
        except sqlite3.Error:
            continue
        with closing(connection):
            try:
                db = Database(connection, execute_plugins=False)
                if _entries_done(connection, campaign) != len(campaign):
                    with marking(False):
                        _catch_up(db, store, campaign, progress or (lambda done, total: None))
            except sqlite3.Error:
                connection.close()
                discard(store, campaign)
                continue
            yield db
            return
    raise StorageError("The read model cannot be built.", hint="check that SQLite has FTS5")


def is_far_behind(store: Store, campaign: Campaign) -> bool:
    """Whether catching up takes long enough to be worth showing. Then it is best done first."""
    path, done = location(store, campaign), 0
    if path is None or len(campaign) < _FAR_BEHIND:
        return False
    with suppress(sqlite3.Error), closing(connect(path, timeout=1)) as connection:
        done = _entries_done(connection, campaign)
    return len(campaign) - done >= _FAR_BEHIND


def _catch_up(db: Database, store: Store, campaign: Campaign, progress: Progress) -> None:
    own = projections_of(campaign.system).read_model()
    db.execute("BEGIN IMMEDIATE")
    try:
        position = _position(db.conn)
        # A campaign that is held still may be behind the tables, which must not go back for that.
        is_ahead = position and position[0] > len(campaign)
        whole = store.campaign(campaign.id) if is_ahead else campaign.seen_by("gm")
        with whole.trial():
            done = _entries_done(db.conn, whole)
            if not done:
                _start_over(db, own)
            new = range(done + 1, len(whole) + 1)

            def counted(entries: Iterable[Entry], before: int) -> Iterator[Entry]:
                for entry in entries:
                    progress(before + max(0, entry.seq - done), 2 * len(new))
                    yield entry

            if new:
                changes, added = Changes(db, whole, done), whole.entries(live=False, within=new)
                add_entries(db, whole, changes.noted(counted(added, 0)))
                old_head, stale = position[2] if done and position else 0, changes.write()
                _follow_the_head(
                    db, whole, old_head, stale, own, lambda each: counted(each, len(new))
                )
        db.commit()
    finally:
        db.rollback()


def _position(connection: sqlite3.Connection) -> tuple[int, str, int] | None:
    """How many entries the tables hold, the last one's hash, and the head."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'position'").fetchall():
        return None
    sql = "SELECT entries, hash, head FROM position WHERE version = ?"
    return next(iter(connection.execute(sql, [schema.VERSION]).fetchall()), None)


def _entries_done(connection: sqlite3.Connection, campaign: Campaign) -> int:
    """0 if the tables are not those of this record."""
    entries, last_hash, _ = _position(connection) or (0, "", 0)
    known = 0 < entries <= len(campaign) and campaign.entry(entries).hash == last_hash
    return entries if known else 0


def _start_over(db: Database, own: ReadModel) -> None:
    for view in db.views:
        view.drop()
    # A full-text table takes its shadow tables with it, so it goes first.
    for table in sorted(db.tables, key=lambda table: table.virtual_table_using is None):
        table.drop(ignore=True)
    schema.create(db, own.TABLES, own.VIEWS)


def _follow_the_head(
    db: Database,
    campaign: Campaign,
    old_head: int,
    stale: set[int],
    own: ReadModel,
    counted: Callable[[Iterable[Entry]], Iterator[Entry]],
) -> None:
    """Take out the play that has left the live line, and put in what has joined it.

    The `stale` entries go out too, and come in again if they are live.
    """
    last = campaign.entry(len(campaign))
    head = last.header.head
    gone = [(entry.seq,) for entry in campaign.line(old_head, off=head)] if old_head else []
    play = [entry for entry in map(campaign.entry, sorted(stale)) if entry.header.is_play]
    gone += [(entry.seq,) for entry in play]
    for table in (*schema.LIVE, *own.TABLES):
        db.conn.executemany(f"DELETE FROM {table.name} WHERE seq = ?", gone)
    come = {(entry.seq,) for entry in campaign.line(head, off=old_head or None)}
    within = range(min(come)[0], head + 1) if come else range(0)
    again = [entry for entry in play if (entry.seq,) not in come and campaign.is_live(entry.seq)]
    come |= {(entry.seq,) for entry in again}

    def rows() -> Iterator[Row]:
        namer = Namer(campaign)
        joined = counted(campaign.entries(live=False, within=within))
        for entry in chain((each for each in again if each.seq not in within), joined):
            if (entry.seq,) not in come:
                continue
            found = list(story_rows.of_play(entry, namer.at(entry), own))
            for event in entry.events:
                found += (*_shared_rows(event, entry), *own.rows(event, entry, campaign))
            yield from ((table, {"seq": entry.seq} | row) for table, row in found)

    insert(db, rows())
    for table_name in ("entries", "events"):
        db.conn.executemany(f"UPDATE {table_name} SET live = 0 WHERE seq = ?", gone)
        db.conn.executemany(f"UPDATE {table_name} SET live = 1 WHERE seq = ?", come)
    for table_name in ("possessions", "tags", "characters", "disputes", "position"):
        db.execute(f"DELETE FROM {table_name}")
    position = {"version": schema.VERSION, "entries": last.seq, "hash": last.hash, "head": head}
    insert(db, [*_table_rows(campaign), ("position", position)])


def _shared_rows(event: object, entry: Entry) -> Iterator[Row]:
    if isinstance(event, e.NoteAdded) and not entry.retracted:
        yield (
            "notes",
            {
                "text": entry.reworded or event.text,
                "secret": event.secret or bool(event.to),
                "listener": event.to,
            },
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
