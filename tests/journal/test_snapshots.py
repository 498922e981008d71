"""Snapshots are a cache: a bad one changes no answer, `verify` reports it, `rebuild` mends it."""

from hashlib import sha256

import pytest

from journal import Damaged, Store
from journal.rules.shared import commands as c
from tests.journal.tampering import database, unguarded


@pytest.fixture
def status(given, location):
    """Of a campaign with snapshots at depths 100 and 200, which differ."""
    campaign = given("init Cache\ncharacter add Ida\ndispute early", location).campaign
    campaign.batch(lambda inner: [inner.do(c.Rename("Ida", f"Ida {n}")) for n in range(210)])
    return campaign.status()


def test_they_are_taken_by_depth_and_change_no_answer(location, status):
    with database(location) as sql:
        assert sql("SELECT seq FROM snapshots WHERE seq > 0 ORDER BY seq").fetchall() == [
            (101,),
            (201,),
        ]
        sql("DELETE FROM snapshots")
    with Store(location) as store:
        assert store.campaign().status() == status


OLDER = "(SELECT {0} FROM snapshots WHERE seq = 101)"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (f"state = {OLDER.format('state')}", "is corrupt"),
        ("state = 'junk'", "is corrupt"),
        (", ".join(f"{n} = {OLDER.format(n)}" for n in ("hash", "digest", "state")), "is stale"),
    ],
    ids=["another's state", "junk", "another entry's"],
)
def test_a_bad_one_is_reported_and_never_believed(location, status, change, told):
    with database(location) as sql:
        sql(f"UPDATE snapshots SET {change} WHERE seq = 201")
    with Store(location) as store:
        campaign = store.campaign()
        with pytest.raises(Damaged, match=f"snapshot at entry 201 {told}"):
            campaign.verify()
        assert len(list(campaign.export())) == 213
    with Store(location) as store:  # with nothing of the replay above in memory
        campaign = store.campaign()
        assert list(campaign.status(201).characters) == ["Ida 197"]
        assert campaign.status() == status
        assert campaign.rebuild() == campaign.verify().entries == 213


def test_a_forged_one_differs_from_a_replay(location, status):
    with database(location) as sql:
        (state,) = sql("SELECT state FROM snapshots WHERE seq = 101").fetchone()
        (entry_hash,) = sql("SELECT hash FROM snapshots WHERE seq = 201").fetchone()
        digest = sha256(entry_hash.encode() + state).hexdigest()
        sql("UPDATE snapshots SET state = ?, digest = ? WHERE seq = 201", state, digest)
    with Store(location) as store:
        with pytest.raises(Damaged, match="snapshot at entry 201 differs from a replay"):
            store.campaign().verify()
        assert store.campaign().rebuild() == store.campaign().verify().entries


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE snapshots SET version = 999, state = 'junk'",
        "UPDATE snapshots SET state = 'junk' WHERE seq = 0",
        "DROP TABLE snapshots",
    ],
)
def test_a_cache_that_cannot_be_used_is_no_damage(location, status, change):
    with database(location) as sql:
        sql(change)
    with Store(location) as store:
        campaign = store.campaign()
        assert campaign.verify().entries == 213
        assert (campaign.status(), campaign.disputes()[0].text) == (status, "early")
        assert campaign.rebuild() == 213


def test_one_past_the_end_shows_that_entries_were_cut_off(location, status):
    with unguarded(location) as sql:
        sql("DELETE FROM stored_events WHERE originator_version > 150")
    with Store(location) as store, pytest.raises(Damaged, match="from 151 on were cut off"):
        store.campaign().verify()
