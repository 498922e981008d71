import pytest

from journal import NotFound

FIRST = "init Sessions\ncharacter add Ida --effort 2 toughness=2\ndeal\nend-round\n"


def filed(table, session):
    return [entry.seq for entry in table.campaign.session_entries(session)]


def test_a_round_after_an_end_starts_the_next_session_with_what_came_between(given):
    table = given(FIRST + "session end\nnote between\ndeal")
    assert (filed(table, 1), filed(table, 2)) == ([1, 2, 3, 4, 5], [6, 7])
    assert table.campaign.session_titles() == {1: None, 2: None}


def test_starting_a_session_before_any_round_names_the_first(given):
    table = given("init Sessions\ncharacter add Ida\nsession start Arrival")
    assert table.campaign.session_titles() == {1: "Arrival"}


def test_starting_a_session_ends_the_one_that_is_running(given):
    table = given(FIRST + "session start Return\nnote hello")
    assert table.campaign.session_titles() == {1: None, 2: "Return"}
    assert (filed(table, 1), filed(table, 2)) == ([1, 2, 3, 4], [5, 6])


def test_sessions_survive_a_rewind(given):
    table = given(FIRST + "session end\nsession start Again\nrewind --to 2\ndeal")
    assert (filed(table, 1), filed(table, 2)) == ([1, 2, 5], [6, 8])
    assert table.campaign.verify().entries == 8


def test_a_session_ends_once_and_prints_a_receipt(given, shell):
    table = given(FIRST, "campaign.journal")
    assert shell("session end").out.splitlines()[-1] == table.campaign.receipt()
    assert "ended already" in table.refuses("session end")


def test_a_session_that_was_never_played_is_not_found(given):
    with pytest.raises(NotFound, match="has had 1 session"):
        given(FIRST).campaign.session_entries(2)
