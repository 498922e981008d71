from pathlib import Path

import pytest

from journal import Conflict, Store, Unusable
from journal.meta import commands as meta
from journal.rules.shared import commands as c

START = "init Keys\ncharacter add Ida\ncharacter add Bo"


def test_a_repeated_key_answers_with_the_first_entry(given, location):
    campaign = given(START, location).campaign
    first = campaign.do(c.Note("once"), key='a "quoted" clé')
    campaign.do(c.Note("later"))
    assert campaign.do(c.Note("once"), key='a "quoted" clé') == first
    assert len(campaign) == 5


def test_a_key_that_another_server_used_meanwhile_is_known(given, location):
    campaign = given(START, location).campaign
    campaign.do(c.Note("ours"), key="ours")
    with Store(location) as other:
        theirs = other.campaign().do(c.Note("once"), key="theirs")
    assert campaign.do(c.Note("once"), key="theirs") == theirs


def test_a_key_is_known_inside_a_batch(given):
    campaign = given(START).campaign
    written = campaign.batch(lambda inner: [inner.do(c.Note("once"), key="k") for _ in range(2)])
    assert len(written) == 1


def test_new_keys_read_no_old_entries_and_the_cache_of_entries_stays_small(given, monkeypatch):
    campaign, read = given(START).campaign, []
    stream, rows = campaign._stream, campaign._stream.backend.rows
    monkeypatch.setattr(
        stream.backend, "rows", lambda *span: read.extend(rows(*span)) or rows(*span)
    )
    for number in range(200):
        campaign.do(c.Note("filler"), key=f"k{number}")
    assert len(read) < 200
    assert len(stream._cache) < 130


def test_a_key_is_remembered_for_500_entries(given):
    campaign = given(START).campaign
    campaign.do(c.Note("once"), key="k")
    campaign.batch(lambda inner: [inner.do(c.Note("filler")) for _ in range(499)])
    assert campaign.do(c.Note("once"), key="k").seq == 4
    campaign.do(c.Note("filler"))
    assert campaign.do(c.Note("once"), key="k").seq == 505


def test_a_long_batch_under_one_key_is_answered_whole(given):
    campaign = given(START).campaign

    def work(inner):
        for _ in range(520):
            inner.do(c.Note("filler"))

    assert campaign.batch(work, key="k") == campaign.batch(work, key="k") == range(4, 524)


def test_players_keys_do_not_clash(given):
    campaign = given(START).campaign
    entries = [campaign.seen_by(name).do(c.Note(name), key="1") for name in ("Ida", "Bo", "Ida")]
    assert [entry.seq for entry in entries] == [4, 5, 4]


def test_init_can_be_repeated_with_its_key(shell):
    assert [shell(f"init Keys --key {key}").code for key in "aab"] == [0, 0, 1]
    assert [c["entries"] for c in shell("campaigns --json").json] == [1]


@pytest.mark.parametrize("key", ["", "k" * 201, "a\x00b", "\udc80"])
def test_a_key_is_short_printable_text(given, key):
    with pytest.raises(Unusable, match="printable text"):
        given(START).campaign.do(c.Note("x"), key=key)


def test_a_command_for_a_journal_of_another_length_is_a_conflict(given):
    campaign = given(START).campaign
    with pytest.raises(Conflict, match="3 entries now, not 2"):
        campaign.do(meta.Undo(), if_entries=2)
    assert campaign.do(meta.Undo(), if_entries=3).seq == 4


def test_a_players_key_does_not_swallow_the_gms_command(given):
    campaign = given(START).campaign
    campaign.seen_by("Ida").do(c.Note("mine"), key="1")
    assert campaign.do(c.Note("the GM's"), key="1").seq == 5


def test_a_key_of_the_gms_script_is_not_that_of_the_player_it_speaks_for(given, shell):
    campaign = given(START, "campaign.journal").campaign
    Path("two.play").write_text("note spoken --as Ida\nnote more --as Bo\n")
    assert [shell("run two.play --key 1").code for _ in range(2)] == [0, 0]
    assert campaign.seen_by("Ida").do(c.Note("mine"), key="1").seq == 6
    assert campaign.verify().entries == 6


@pytest.mark.parametrize(
    "line", ["note other --key 1", "run other.play --key 1", "run keyed.play", "undo --key 1"]
)
def test_a_different_command_under_a_used_key_is_refused(given, shell, line):
    table = given(START + "\nnote first --key 1", "campaign.journal")
    Path("other.play").write_text("note other")
    Path("keyed.play").write_text("note other --key 1")
    done = shell(line)
    assert (done.code, len(table.campaign)) == (1, 4)
    assert "was used for something else, at entry 4" in done.err
