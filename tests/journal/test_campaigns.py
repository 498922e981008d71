"""Several campaigns in one store."""

import pytest

from journal import Damaged, NotFound, Refused, Store, Unusable
from journal.rules.shared import commands as c
from tests.journal.tampering import unguarded


@pytest.fixture
def store(location):
    with Store(location, create=True) as store:
        store.create("Winter").do(c.Note("snow"))
        store.create("Autumn")
        yield store


def test_each_campaign_has_its_own_entries(store, shell, location):
    listed = shell("campaigns --json -j", location).json
    assert [(row["name"], row["entries"]) for row in listed] == [("Autumn", 1), ("Winter", 2)]
    assert shell("note leaves --campaign aut --json -j", location).json["seq"] == 2
    assert store.campaign(listed[1]["id"]).verify().entries == 2


def test_one_of_several_must_be_named_and_a_name_is_used_once(store):
    with pytest.raises(Unusable, match="Autumn and Winter"):
        store.campaign()
    with pytest.raises(NotFound, match="Spring"):
        store.campaign("Spring")
    with pytest.raises(Refused, match="already holds a campaign called Winter"):
        store.create("WINTER")


def test_a_name_taken_while_a_script_was_being_decided_is_refused(store, location):
    def rival(campaign):
        with Store(location) as other:
            other.create("Spring")

    with pytest.raises(Refused, match="already holds a campaign called Spring"):
        store.create("Spring", then=rival)
    assert [found.name for found in store.campaigns()] == ["Autumn", "Spring", "Winter"]


def test_an_unreadable_campaign_hides_no_other_and_is_not_taken_for_it(store, location):
    with unguarded(location) as sql:
        winter = store.campaign("Winter").id
        sql("UPDATE stored_events SET state = ? WHERE originator_id = ?", b"junk", winter)
    assert store.campaign("autumn").verify().entries == 1
    for name in (None, "Winter"):
        with pytest.raises(Damaged, match="Entry 1 cannot be read"):
            store.campaign(name)
