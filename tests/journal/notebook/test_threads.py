"""Threads: promises, questions and deadlines."""

from journal import Forbidden, NotFound
from journal.meta.notebook.events import ThreadClosed, ThreadLinked, ThreadOpened


def test_a_thread_is_open_until_someone_closes_it(table):
    assert table.when('thread open "Find the bell" --about ad --about Belfry') == [
        ThreadOpened(1, "Find the bell", ("Ada", "Belfry"))
    ]
    table.play("rewind --to 3")
    assert [thread.id for thread in table.campaign.notebook().open_threads] == [1]
    assert table.when("thread close 1 In the well. --as Bram") == [
        ThreadClosed(1, "Find the bell", "In the well.")
    ]
    assert table.campaign.notebook().open_threads == []
    assert "closed at entry 7" in table.refuses("thread close 1")


def test_a_secret_thread_does_not_exist_for_players(table):
    table.play('thread open "The abbot strikes on Friday" --secret')
    assert table.campaign.seen_by("Ada").notebook().threads == {}
    secret, missing = (
        table.refuses(f"thread close {n} --as Ada", error=NotFound) for n in (9001, 2)
    )
    assert secret.replace("thread 9001", "thread 2") == missing
    table.refuses("thread open Mine --secret --as Ada", error=Forbidden)
    (closing,) = table.play("thread close 9001")
    assert table.campaign.seen_by("Ada").entry(closing).events == ()


def test_a_public_thread_does_not_give_away_whom_it_is_secretly_about(table):
    table.play('page write Bram "A spy." --secret --alias "Black Monk"')
    assert table.when('thread open "Who?" --about mal --about "Black Monk" --about Ada') == [
        ThreadOpened(1, "Who?", ("Ada",)),
        ThreadLinked(1, ("Malvo", "Bram")),
    ]
    seen = table.campaign.seen_by("Ada").entry(len(table.campaign))
    assert (seen.command, seen.events) == (None, (ThreadOpened(1, "Who?", ("Ada",)),))


def test_the_numbers_of_public_threads_show_no_secret_one(table):
    table.play("thread open A --secret\nthread open B\nthread open C --secret\nthread open D")
    assert list(table.campaign.seen_by("Ada").notebook().threads) == [1, 2]
    assert list(table.campaign.notebook().threads) == [9001, 1, 9002, 2]


def test_a_closed_thread_can_be_opened_again(table):
    table.play("thread open Pay\nthread close 1 Paid.")
    table.play("thread reopen 1 --as Ada")
    (thread,) = table.campaign.notebook().open_threads
    assert [thread.was_open_at(seq) for seq in (4, 5, 6, 7)] == [False, True, False, True]
    assert "open already" in table.refuses("thread reopen 1")
