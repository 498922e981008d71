import os
from pathlib import Path

import pytest

from journal import Damaged, Store
from journal.meta import commands as meta
from journal.rules import commands as c
from tests.journal.tampering import STORY, notes, unguarded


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
