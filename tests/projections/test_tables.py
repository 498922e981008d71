"""The read model, as its users ask it."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

from journal import Unusable
from projections.readmodel import queries
from tests.harness import ROOT


@pytest.fixture
def played(shell):
    assert shell("run --quiet", ROOT / "examples/salt-road.play").code == 0
    return shell


def one(shell, query):
    (row,) = shell("sql --json", query).json
    return tuple(row.values())


def test_the_tables_follow_undo_rewind_and_amend(played):
    total = "SELECT sum(amount) FROM damage WHERE source IS NULL"
    played("damage Gunther 5")
    seq = played("status --json").json["head"]
    assert one(played, total) == (5,)
    played(f'amend {seq} "damage Gunther 7"')
    assert one(played, total) == (7,)
    played("undo")
    assert one(played, total) == (None,)
    played(f"rewind --to {seq}")
    assert one(played, total) == (5,)
    assert one(
        played,
        f"SELECT count(*), sum(live) FROM events WHERE type = 'damage.applied' AND seq >= {seq}",
    ) == (2, 1)


def test_a_read_model_that_is_deleted_or_ruined_is_made_anew(played, tmp_path):
    count = one(played, "SELECT count(*) FROM entries")
    (file,) = tmp_path.glob("*.tables")
    file.write_bytes(b"not a database" * 100)
    assert one(played, "SELECT count(*) FROM entries") == count
    file.unlink()
    assert one(played, "SELECT count(*) FROM entries") == count


def test_nothing_sealed_is_in_the_tables(shell, tmp_path):
    shell("demo -j campaign.journal")
    shell("tables t.db")
    assert b"cards.dealt" in (tmp_path / "t.db").read_bytes()
    assert not any(
        word in (tmp_path / "t.db").read_bytes() for word in (b"deck.ordered", b"secret.drawn")
    )


def test_search_finds_what_the_viewer_may_see_however_it_is_typed(played):
    def found(words, viewer="gm"):
        return [hit["text"] for hit in played(f"search --json --as {viewer}", words).json]

    assert found("missing pilgrim") == ["Secret note: The forty notches are the missing pilgrims."]
    assert found("missing pilgrim", "Ysolde") == found("fresh ink", "Pim") == []
    assert (
        len(found("fresh ink", "Ysolde"))
        == len(found("grandfather's"))
        == len(found("sandcast*"))
        == 1
    )
    assert found('ferry AND "NOT (') == []
    assert played("search", "***").code == 2


def test_search_leaves_out_what_was_undone_unless_asked(played):
    played("note unicorn")
    played("undo")
    assert played("search unicorn --json").json == []
    assert [hit["live"] for hit in played("search unicorn --all --json").json] == [False]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM entries",
        "UPDATE entries SET live = 0",
        "CREATE TEMP TABLE t (x)",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'other.db'",
        "PRAGMA query_only = OFF",
        "SELECT 1; DROP TABLE entries",
        "SELECT nothing FROM nowhere",
        "",
    ],
)
def test_sql_only_reads(played, tmp_path, query):
    before = one(played, "SELECT count(*), sum(live) FROM entries")
    assert played("sql", query).code == 2
    assert one(played, "SELECT count(*), sum(live) FROM entries") == before
    assert not (tmp_path / "other.db").exists()


def test_the_tables_are_the_gms(played):
    assert (
        played("sql --as Pim", "SELECT * FROM notes").code
        == played("tables t.db --as Pim").code
        == 1
    )


def test_a_runaway_query_is_stopped(given):
    table = given("init Runaway")
    endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT {} FROM n"
    with pytest.raises(Unusable, match="was stopped"):
        queries.sql(table.context.open(), table.campaign, endless.format("max(x)"), seconds=0.2)
    with pytest.raises(Unusable, match="100 MB"):
        queries.sql(
            table.context.open(), table.campaign, endless.format("zeroblob(1000000)"), seconds=60
        )


def test_one_slow_function_and_one_huge_row_are_stopped_too(given):
    table = given("init Runaway")
    slow = "SELECT instr(hex(zeroblob(4000000)), hex(zeroblob(2000000)) || 'x')"
    wide = f"SELECT length(max({', '.join(f'hex(zeroblob({5_000_000 + n}))' for n in range(100))}))"
    for query, seconds, why in ((slow, 0.2, "ran for"), (wide, 60, "100 MB")):
        with pytest.raises(Unusable, match=why):
            queries.sql(table.context.open(), table.campaign, query, seconds)


def test_a_csv_cell_never_becomes_a_formula(shell):
    shell("init Sheet")
    for text in ("=1+1", "+cmd", "@sum(a1)", "- dash", 'plain, "quoted"\ntext'):
        shell("note", text)
    rows = list(
        csv.reader(io.StringIO(shell("sql --csv", "SELECT text, -1 AS '=n' FROM notes").out))
    )
    assert rows[0] == ["text", "'=n"]
    assert [row[0] for row in rows[1:]] == [
        "'=1+1",
        "'+cmd",
        "'@sum(a1)",
        "'- dash",
        'plain, "quoted"\ntext',
    ]
    assert {row[1] for row in rows[1:]} == {"-1"}


def test_tables_writes_a_plain_file_with_foreign_keys_and_replaces_only_its_own(played, tmp_path):
    assert played("tables t.db").code == played("tables t.db").code == 0
    with closing(sqlite3.connect(tmp_path / "t.db")) as db:
        links = {row[2] for row in db.execute("PRAGMA foreign_key_list(damage)")}
    assert links == {"entries", "characters"}
    assert played("tables campaign.journal").code == 2
    assert played("verify").code == 0


def test_an_overruled_wound_is_kept_but_is_not_final(shell):
    shell("run --quiet", ROOT / "examples/sword-fight.play")
    assert one(shell, "SELECT count(*), sum(points) FROM wounds") == (3, 8)
    assert one(shell, "SELECT name, skill, points FROM final_wounds") == ("Sergeant", "melee", 4)
    assert one(shell, "SELECT degree, outcome, amount FROM exchanges WHERE weapon = 'sabre'") == (
        2,
        "hard",
        4,
    )


def test_a_failed_query_is_refused_with_one_full_stop(shell):
    shell("init Stops")
    assert "at a time.\n" in shell("sql", "SELECT 1; SELECT 2").err
