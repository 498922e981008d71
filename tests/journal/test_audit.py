"""A doctored store is found out at its first bad entry, and what is before it can be saved."""

from pathlib import Path

import pytest

from tests.journal.tampering import STORY, chain_of, overwrite, parts_of, unguarded


@pytest.fixture
def rows(given, location, monkeypatch):
    table = given(STORY, location)
    monkeypatch.setenv("JOURNAL_DB", location)
    return list(table.campaign.export())


def change_a_byte(location, rows):
    overwrite(location, {7: rows[6].replace(b"a slip", b"a slap", 1)})


def change_and_mend_one_hash(location, rows):
    overwrite(location, {6: chain_of(parts_of(r.replace(b"butler", b"cook") for r in rows))[5]})


def remove(location, rows):
    with unguarded(location) as sql:
        sql("DELETE FROM stored_events WHERE originator_version = 7")


def reorder(location, rows):
    overwrite(location, {7: rows[7], 8: rows[6]})


def halve(location, rows):
    overwrite(location, {7: rows[6][:150]})


def raise_the_format(location, rows):
    entries = parts_of(rows)
    entries[6][0]["format"] = 99
    overwrite(location, {7: chain_of(entries)[6]})


@pytest.mark.parametrize(
    ("doctor", "told"),
    [
        (change_a_byte, "Entry 7 was changed"),
        (change_and_mend_one_hash, "Entry 7 was changed"),
        (remove, "Entry 7 is missing"),
        (reorder, "Entry 7 is missing or out of order"),
        (halve, "Entry 7 cannot be read"),
        (raise_the_format, "Entry 7 is in format 99, which is newer"),
    ],
)
def test_the_first_bad_entry_is_named_and_the_good_ones_saved(location, rows, shell, doctor, told):
    doctor(location, rows)
    for line in ("verify", "log --all", "rebuild", "export -o good.jsonl"):
        done = shell(line)
        assert done.code == 3 and told in done.err, line
    assert Path("good.jsonl").read_bytes().startswith(b"".join(rows[:5]))
    assert shell("import good.jsonl -j new.journal --json").json["entries"] == 6


def test_a_receipt_holds_as_the_journal_grows_however_it_was_pasted(rows, shell):
    receipt = shell("receipt").out.strip()
    shell("rewind --to 2")
    for pasted in (receipt, f"`{receipt.upper()}`.", f" {receipt[:30]}\n{receipt[30:]} "):
        assert shell("verify --json --receipt", pasted).json["entries"] == 13
    done = shell("verify --receipt", receipt[:-1])
    assert done.code == 2 and "not a receipt" in done.err


def test_only_a_receipt_shows_a_tail_cut_off(location, rows, shell):
    receipt = shell("receipt").out
    with unguarded(location) as sql:
        sql("DELETE FROM stored_events WHERE originator_version > 9")
    assert "triggers" in shell("verify --json").json["notices"][0]
    done = shell("verify --receipt", receipt)
    assert done.code == 3 and "Entries 10 to 12 were cut off" in done.err
    assert shell("export").out.encode() == b"".join(rows[:9])


def test_only_a_receipt_shows_a_chain_rewritten_whole(location, rows, shell):
    receipt = shell("receipt").out
    forged = chain_of(parts_of(row.replace(b"butler", b"cook") for row in rows))
    overwrite(location, dict(enumerate(forged, 1)))
    assert shell("verify").code == 0
    done = shell("verify --receipt", receipt)
    assert done.code == 3 and "entry 12 or one before it was rewritten" in done.err


def test_a_header_that_lies_is_found_though_its_hash_is_right(location, rows, shell):
    entries = parts_of(rows)
    entries[7][0]["head"] = 4
    overwrite(location, dict(enumerate(chain_of(entries), 1)))
    done = shell("verify")
    assert done.code == 3 and "Entry 8's header does not follow" in done.err


def test_a_damaged_journal_does_not_replace_an_earlier_export(location, rows, shell):
    shell("export -o nightly.jsonl")
    change_a_byte(location, rows)
    done = shell("export -o nightly.jsonl")
    assert done.code == 3 and "Entry 7 was changed" in done.err and "new file" in done.err
    assert Path("nightly.jsonl").read_bytes() == b"".join(rows)
