import os
from pathlib import Path

import pytest

from journal import Damaged, StorageError, Store
from journal.meta import commands as meta
from journal.rules.shared import commands as c
from tests.journal.tampering import STORY, database, killed_with_a_log, notes, unguarded


def test_a_backup_of_an_open_store_is_one_file_with_every_campaign(given, location, shell):
    campaign = given(STORY, location).campaign
    notes(location, 3)
    campaign.do(meta.AddSeat("Pat", ("Ida",)))
    token = campaign.new_token("Pat")
    os.mkdir("safe")
    assert shell("backup", "safe/co?py #1%41é.journal", "-j", location).code == 0
    assert os.listdir("safe") == ["co?py #1%41é.journal"]
    with Store("safe/co?py #1%41é.journal") as copy:
        assert [len(found) for found in copy.campaigns()] == [13, 3]
        assert copy.campaign("Café").verify(campaign.receipt()).notices == ()
        assert copy.seat_of(token) is None
        assert copy.campaign("Notes").do(c.Note("on we go")).seq == 4


def test_a_backup_has_the_snapshots_so_that_it_opens_quickly(location):
    notes(location, 250)
    with Store(location) as store:
        store.backup("copy")
    with database("copy") as sql:
        assert sql("SELECT seq FROM snapshots WHERE seq > 0").fetchall() == [(100,), (200,)]


def test_a_backup_replaces_nothing(location, shell):
    notes(location, 3)
    Path("taken").write_text("mine")
    for target, told in (("taken", "exists already"), ("no/copy", "no folder")):
        done = shell("backup", target, "-j", location)
        assert done.code == 2 and told in done.err
    assert Path("taken").read_text() == "mine"


def test_a_backup_from_postgres_does_not_close_up_a_gap(postgres):
    url = postgres.new_database()
    notes(url, 5)
    with unguarded(url) as sql:
        sql("DELETE FROM stored_events WHERE originator_version = 3")
    with Store(url) as store, pytest.raises(Damaged, match="Entry 3 is missing"):
        store.backup("copy.journal")
    assert os.listdir() == []


def test_an_empty_store_has_nothing_to_copy():
    with Store("new.journal", create=True) as store:
        with pytest.raises(StorageError, match="no campaign"):
            store.backup("copy.journal")
        assert store.seat_of("x" * 43) is None
    assert os.listdir() == []


def test_restore_keeps_the_old_file_whole(shell):
    notes("campaign.journal", 3)
    os.chmod("campaign.journal", 0o600)
    shell("backup copy")
    for number in (1, 2):
        killed_with_a_log("campaign.journal", number)
        kept = shell("restore copy --json").json["kept"]
        assert kept.endswith(f"campaign.journal.before-restore-{number}")
        assert shell("verify --json").json["entries"] == 3
        assert shell("verify --json -j", kept).json["entries"] == 3 + number
    assert len(os.listdir()) == 4 and os.stat("campaign.journal").st_mode & 0o777 == 0o600


def test_restore_needs_no_sound_journal_to_replace(shell):
    notes("copy", 3)
    assert Store.restore("copy", "campaign.journal") is None
    Path("campaign.journal").write_text("ruined")
    assert Store.restore("copy", "campaign.journal").read_text() == "ruined"
    assert shell("note on --json").json["seq"] == 4


def test_restore_changes_nothing_unless_the_backup_is_sound(shell):
    notes("campaign.journal", 30)
    sound = Path("campaign.journal").read_bytes()
    Path("changed").write_bytes(sound.replace(b'"text":"note 20 ', b'"text":"note 2O '))
    Path("short").write_bytes(sound[:9000])
    Path("export").write_text(shell("export").out)
    before = sorted(os.listdir())
    for words, told in (
        ("changed", "Entry 20 was changed"),
        ("short", "cut short"),
        ("export", "journal import"),
        ("absent", "no file absent"),
        ("campaign.journal", "the journal itself"),
        ("changed -j .", "not a file"),
        ("changed -j no/j", "no folder"),
        ("changed -j postgresql://127.0.0.1/x", "Only a journal file"),
        ("changed --as Ida", "Only the GM"),
    ):
        done = shell(f"restore {words}")
        assert done.code and told in done.err
    assert (sorted(os.listdir()), Path("campaign.journal").read_bytes()) == (before, sound)


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_dry_run_does_not_pass_a_broken_backup(shell, kept):
    shell("init Winter")
    shell("backup copy.journal")
    assert shell("restore copy.journal --dry-run").code == 0
    whole = Path("copy.journal").read_bytes()
    Path("copy.journal").write_bytes(whole[: int(kept * len(whole))])
    assert shell("restore copy.journal --dry-run").code == shell("restore copy.journal").code > 0
