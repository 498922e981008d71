"""An open store that is put back to an older copy, and one that does not exist yet."""

import subprocess
import time

import pytest

from journal import StorageError, Store
from journal.log import chain
from journal.meta.commands import AddSeat, EndSession
from journal.rules.shared.commands import Note
from tests.harness import COMMAND, environment
from tests.journal.tampering import database, is_postgres, notes, unguarded


def elsewhere(location, *commands):
    with Store(location) as store:
        for command in commands:
            store.campaign().do(command)


def lose(campaign, location, count):
    """A file that loses the store's own entries counts as replaced, so there they are another's."""
    for _ in range(count):
        campaign.do(Note("lost")) if is_postgres(location) else elsewhere(location, Note("lost"))
    assert texts(campaign) == ["lost"] * count


def texts(campaign):
    return [entry.command.text for entry in campaign.entries() if entry.seq > 1]


def for_a_while():
    deadline = time.monotonic() + 20
    return lambda: time.monotonic() > deadline


@pytest.mark.parametrize("regrown", [1, 2, 3])
def test_an_open_campaign_goes_on_from_the_record_that_is_there(location, copy, regrown):
    notes(location, 1)
    put_back = copy()
    with Store(location) as store:
        campaign = store.campaign()
        lose(campaign, location, 2)
        put_back()
        elsewhere(location, *[Note("new")] * regrown)
        assert texts(campaign) == ["new"] * regrown
        campaign.do(Note("ours"))
        assert campaign.verify().entries == regrown + 2


def test_a_restore_between_deciding_and_appending_is_a_lost_race(location, copy):
    notes(location, 1)
    restores = [copy()]

    def work(campaign):
        campaign.do(Note("ours"))
        if restores:
            restores.pop()()
            elsewhere(location, Note("new"))

    with Store(location) as store:
        campaign = store.campaign()
        lose(campaign, location, 1)
        campaign.batch(work)
        assert campaign.verify().entries == 3
        assert texts(campaign) == ["new", "ours"]


def test_no_snapshot_of_a_lost_entry_is_saved(location, copy):
    notes(location, 99)
    put_back = copy()
    with Store(location) as store:
        campaign = store.campaign()
        elsewhere(location, Note("lost"), Note("lost"))
        with database(location) as sql:
            sql("DELETE FROM snapshots")
        with campaign.trial():
            campaign.do(EndSession())  # while an entry is pending, a snapshot has to wait
            campaign.status()
        put_back()
        campaign.do(AddSeat("Ada"))
        assert campaign.verify().entries == 100


def test_a_campaign_that_the_copy_lacks_is_refused(location, copy):
    notes(location, 1)
    put_back = copy()
    with Store(location) as store:
        later = store.create("Later")
        put_back()
        for use in (later.status, lambda: later.do(Note("into the void"))):
            with pytest.raises(StorageError, match="no longer in"):
                use()


@pytest.mark.parametrize("regrown", [0, 1])
def test_watch_reports_a_restore(location, copy, regrown):
    notes(location, 1)
    put_back = copy()
    elsewhere(location, Note("lost"))
    with Store(location) as store:
        news = store.watch(for_a_while())
        assert next(news) is None
        put_back()
        elsewhere(location, *[Note("new")] * regrown)
        assert next(news) == [store.campaign().id]


def test_a_key_is_known_in_a_record_that_was_put_back_and_has_grown(location, copy):
    notes(location, 1)
    put_back = copy()
    elsewhere(location, Note("lost"), Note("lost too"))
    with Store(location) as store:
        campaign = store.campaign()
        with campaign.trial():
            campaign.do(Note("tried"), key="tried")
        put_back()
        with Store(location) as other:
            first = other.campaign().do(Note("once"), key="k")
        assert campaign.do(Note("once"), key="k") == first


def cut_back_to_entry_1(location):
    """As a restore of the entries alone does, which leaves the tokens."""
    with unguarded(location) as sql:
        sql("DELETE FROM stored_events WHERE originator_version > 1")


def test_a_stored_token_opens_only_the_seat_that_it_was_made_for(location):
    notes(location, 1)
    elsewhere(location, AddSeat("Player"))
    with Store(location) as store, database(location) as sql:
        campaign = store.campaign()
        token = campaign.new_token("Player")
        assert store.seat_of(token) == (campaign.id, 2)
        kept = sql("SELECT * FROM seat_tokens").fetchone()
        cut_back_to_entry_1(location)
        campaign.do(AddSeat("Boss", gm=True))
        sql("INSERT INTO seat_tokens VALUES (?, ?, ?) ON CONFLICT DO NOTHING", *kept)
        assert store.seat_of(token) is None


def test_a_token_of_the_first_release_works_until_its_seat_is_lost(location):
    notes(location, 1)
    elsewhere(location, AddSeat("Player"))
    with Store(location) as store, database(location) as sql:
        campaign, token = store.campaign(), "5a" * 20
        sql("INSERT INTO seat_tokens VALUES (?, ?, 2)", chain.digest(token.encode()), campaign.id)
        elsewhere(location, AddSeat("Another"))
        assert store.seat_of(token) == (campaign.id, 2)
        cut_back_to_entry_1(location)
        campaign.do(AddSeat("Boss", gm=True))
        assert store.seat_of(token) is None


@pytest.mark.parametrize("creator", ["this process", "another"])
def test_an_empty_store_has_no_seats_and_is_watched_until_it_has_a_campaign(location, creator):
    with Store(location, create=True) as store, Store(location, create=True) as idle:
        assert store.seat_of("5a" * 20) is None
        news = store.watch(for_a_while())
        assert next(news) is None
        if creator == "another":
            subprocess.run([COMMAND, "init", "New", "-j", location], env=environment(), check=True)
        else:
            store.create("New")
        assert next(news) == [idle.campaign("New").id]
