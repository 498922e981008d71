"""Rewording a note, and sharing a secret one."""

import projections
from journal import Forbidden


def told(table, viewer):
    log = projections.log(table.campaign.seen_by(viewer))
    return [line.text for entry in log for line in entry.lines if line.tone == "story"]


def test_a_rewording_replays_nothing_and_explain_shows_both(table):
    table.play('note "We met the abot." --as Ada\ndeal')
    head = table.status().head
    assert len(table.play('reword 5 "We met the [[Abbot|abbot]]." --as Ada')) == 1
    assert table.status().head == head
    assert told(table, "Bram") == ["Note, from Ada: We met the abbot. (reworded)"]
    assert projections.explain(table.campaign.seen_by("Bram"), 5).later == [
        "It first read: We met the abot.",
        "Entry 7 rewords it: We met the [[Abbot|abbot]].",
    ]


def test_only_the_author_or_the_gm_rewords(table):
    table.play("note Mine. --as Ada\nnote Hush. --secret")
    table.refuses("reword 5 Yours. --as Bram", error=Forbidden)
    table.play("reword 5 Ours.")
    secret, other = (table.refuses(f"reword {n} x --as Ada") for n in (6, 4))
    assert secret.replace("Entry 6", "Entry 4") == other


def test_a_reworded_whisper_stays_a_whisper(table):
    table.play("note Run. --to Ada\nreword 5 Hide.")
    assert told(table, "Ada") == ["Whisper to Ada, from the GM: Hide. (reworded)"]
    assert b"Hide" not in b"".join(table.campaign.seen_by("Bram").export())


def test_a_handout_is_shown_as_it_was_last_worded_and_can_be_reworded_for_all(table):
    table.play('note "Too much." --secret\nreword 5 "Come at midnight."\nshare 5')
    assert told(table, "table") == ["Handout: Come at midnight."]
    assert b"Too much" not in b"".join(table.campaign.seen_by("Ada").export())
    assert "already" in table.refuses("share 5")
    table.play('rewind --to 4\nreword 7 "Come at dawn."')
    assert told(table, "table") == ["Handout: Come at dawn. (reworded)"]


def test_only_the_gm_shares_and_only_what_is_secret_and_live(table):
    table.play("note Open.\nnote Psst. --to Ada")
    assert "already" in table.refuses("share 5")
    table.refuses("share 6 --as Ada", error=Forbidden)
    table.play("rewind --to 5")
    assert "set aside" in table.refuses("share 6")


def test_a_rewording_follows_its_note_through_amendments_until_that_note_is_amended(table):
    table.play("""
        gain Ada rope
        note Frist.
        reword 6 First.
        amend 5 "gain Ada rope 2"
    """)
    assert told(table, "Ada") == ["Note: First. (reworded)"]
    table.play("reword 6 Firstly.")
    assert told(table, "Ada") == ["Note: Firstly. (reworded)"]
    table.play(f'amend {table.status().head} "note Other."')
    assert told(table, "Ada") == ["Note: Other."]
