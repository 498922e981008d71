import os
from pathlib import Path

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from journal import Damaged, JournalError, Refused, Store, verify_file
from journal.rules.shared import commands as c
from tests.harness import Table
from tests.journal.tampering import STORY, chain_of, parts_of, saved, withheld


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("story") / "story.journal", STORY)
    table.campaign.do(c.Note("one row,\ntwo lines"))
    yield table.campaign
    table.context.close()


@pytest.fixture(scope="module")
def rows(story):
    return list(story.export())


SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16BE": lambda text: text.encode("utf-16-be"),
    "UTF-16LE after a blank line": lambda text: f"\n{text}".encode("utf-16-le"),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "no last line feed": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_export_imports_the_same_however_it_was_saved(rows, way):
    with Store("new.journal", create=True) as store:
        campaign = store.import_file(saved([SAVED_AS[way](b"".join(rows).decode())]))
        assert list(campaign.export()) == rows


def test_to_postgres_and_back_keeps_the_receipt(story, rows, postgres, shell):
    url = postgres.new_database()
    assert shell("import --json", saved(rows), "-j", url).json["receipt"] == story.receipt()
    assert shell("export -o back.jsonl -j", url).code == 0
    assert shell("import back.jsonl --json").json["receipt"] == story.receipt()
    assert shell("status --json").json == shell("status --json -j", url).json


SPOILT = {
    "Entry 7 was changed": lambda rows: [row.replace(b"a slip", b"a slap") for row in rows],
    "Entry 7 is missing": lambda rows: rows[:6] + rows[7:],
    "Entry 7 cannot be read": lambda rows: [*rows[:6], rows[6][:99]],
    "Entry 1 cannot be read": lambda rows: [rows[0][:60]],
    "Entry 1 is missing": lambda rows: rows[1:],
    "Entry 1 is in format 99": lambda rows: [b'{"format":99,"entry":1}'],
}


@pytest.mark.parametrize("told", SPOILT)
def test_a_failed_import_names_the_entry_and_leaves_nothing(rows, location, shell, told):
    done = shell("import", saved(SPOILT[told](rows)), "-j", location)
    assert done.code == 3 and told in done.err
    assert "journal export -o" not in done.err  # that advice is for a store
    assert os.listdir() == ["export.jsonl"]
    assert "There is no journal" in shell("status -j", location).err


@pytest.mark.parametrize("content", [b"", b"\n\n", b"name,melee\n", b'{"a": 1}', b"\xff\xfe{"])
def test_what_is_no_export_is_unusable(shell, content):
    done = shell("import", saved([content]))
    assert done.code == 2 and "export.jsonl is not" in done.err


def test_an_import_may_only_extend_what_the_store_has(rows, location):
    with Store(location, create=True) as store:
        store.import_file(saved(rows[:5]))
        campaign = store.import_file(saved(rows[:9]))
        campaign.do(c.Note("another way"))
        with pytest.raises(Refused, match="does not extend it"):
            store.import_file(saved(rows))
        assert campaign.verify().entries == 10


@pytest.mark.parametrize("viewer", ["Ida", "Bo", "table"])
def test_a_players_export_verifies_by_the_same_receipt_but_is_not_imported(story, shell, viewer):
    export = saved(story.seen_by(viewer).export())
    text = Path(export).read_text(encoding="utf-8")
    assert ("under the mat" in text) == (viewer == "Ida")
    assert not any(word in text for word in ("butler", "secret.drawn", "deck.ordered"))
    found = shell("verify --json", export, "--receipt", story.receipt(), "--as", viewer).json
    assert found["receipt"] == story.receipt() and found["withheld"]
    done = shell("import", export)
    assert done.code == 2 and "a player's export" in done.err
    assert os.listdir() == [export]


@pytest.mark.parametrize(
    ("places", "player", "told"),
    [
        ([(2, 2)], None, "Entry 2 has a part withheld that is for everyone"),
        ([(4, 8)], None, "Entry 4 has a part withheld that is disclosed at entry 11"),
        ([(5, 2)], None, "Entry 5 has a part withheld that is for this player"),
        ([(5, 1), (5, 2)], "ida", "Entry 5 has a part withheld that is for this player"),
        ([], "gm", "Entry 1 has a part withheld"),
    ],
)
def test_a_part_wrongly_withheld_shows(story, places, player, told):
    export = saved(withheld(story.seen_by("Ida").export(), *places))
    with pytest.raises(Damaged, match=told):
        verify_file(export, receipt=story.receipt(), player=player)


def test_the_player_is_whoever_has_that_name_on_the_live_line(given):
    script = "init Twins\ncharacter add Ida\nnote psst --to Ida\nundo\nundo\ncharacter add Ida"
    rows = list(given(script + "\nrewind --to 3").campaign.seen_by("Ida").export())
    assert verify_file(saved(rows), player="Ida").entries == 7
    with pytest.raises(Damaged, match="Entry 3 has a part withheld"):
        verify_file(saved(withheld(rows, (3, 1), (3, 2))), player="Ida")


@pytest.mark.parametrize(
    ("seq", "path", "value"),
    [
        (1, (2, "events", 0, "id"), "../elsewhere"),
        (2, (0, "at"), "yesterday"),
        (2, (2, "events", 2, "health"), 10**30),
        (10, (2, "events", 0, "entry"), 99),
        (11, (2, "events", 0, "last"), 99),
        (11, (2, "events", 0, "parts"), [[1, 3]]),
    ],
)
def test_nonsense_under_a_sound_chain_is_not_imported(rows, seq, path, value):
    entries = parts_of(rows)
    put(entries, (seq - 1, *path), value)
    with Store("new.journal", create=True) as store, pytest.raises(Damaged) as raised:
        store.import_file(saved(chain_of(entries)))
    assert raised.value.entry == seq
    assert os.listdir() == ["export.jsonl"]


def put(value, path, new):
    for step in path[:-1]:
        value = value[step]
    value[path[-1]] = new


def paths(value, path=()):
    inner = enumerate(value[:13]) if isinstance(value, list) else ()
    for step, item in value.items() if isinstance(value, dict) else inner:
        yield (*path, step)
        yield from paths(item, (*path, step))


def imported(rows):
    """The campaign's rows, or None after a refusal. Any other error fails the test."""
    try:
        with Store("fuzz.journal", create=True) as store:
            campaign = store.import_file(saved(rows))
            campaign.seen_by("table").status()
            return list(campaign.export())
    except JournalError:
        assert os.listdir() == ["export.jsonl"]
        return None
    finally:
        Path("fuzz.journal").unlink(missing_ok=True)


@settings(max_examples=150)
@for_all(st.data())
def test_spliced_bytes_are_refused_or_change_nothing(rows, data):
    whole = b"".join(rows)
    start = data.draw(st.integers(0, len(whole)))
    end = start + data.draw(st.integers(0, 40) | st.just(len(whole)))
    found = imported([whole[:start], data.draw(st.binary(max_size=8)), whole[end:]])
    assert found is None or found == rows[: len(found)]


VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 5, 99, 2**64, 0.5, "c2", "c3", "gm", "all", "5s"])
    | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("type"), inner),
    max_leaves=2,
)


@settings(max_examples=200)
@for_all(st.data())
def test_any_value_under_a_sound_chain_is_refused_or_imported_whole(rows, data):
    entries = parts_of(rows)
    path = data.draw(st.sampled_from([path for path in paths(entries) if len(path) > 2]))
    put(entries, path, data.draw(VALUES))
    forged = chain_of(entries)
    assert imported(forged) in (None, forged)
