"""Amendments, returns and rewinds leave a trace that everyone can read."""

import pytest

import projections
from journal import Unusable

PLAYED = """
    init Trace --seed 1
    character add Al toughness=6                # 2
    character add Malvo --npc toughness=6       # 3
    note "A slip of the pen."                   # 4
    deal                                        # 5
    damage Al 9                                 # 6
    damage Malvo 9                              # 7
    end-round                                   # 8
"""


@pytest.fixture
def table(given):
    return given(PLAYED, "campaign.journal")


@pytest.mark.parametrize(
    "line", ["log", "log --round 1", "log --session 1", "log --character Al", "recap --full"]
)
def test_an_amendment_is_shown_with_its_reason_and_what_changed(table, shell, line):
    table.play('amend 6 "damage Al 2" --reason "misheard"')
    told = " ".join(shell(f"{line} --as Al").out.split())
    for words in (
        "misheard",
        "Was: 9 damage to Al",
        "Now: 2 damage to Al",
        "health 21/30 -> 28/30",
    ):
        assert words in told


def test_a_player_is_shown_only_the_changes_that_they_may_see(table, shell):
    table.play('amend 3 "character add Malvo --npc toughness=7"')
    assert "Toughness 6 -> 7" in shell("log").out
    for line in ("log --as Al", "recap --full", "explain 9 --as Al"):
        assert "mended" in shell(line).out and "Toughness 7" not in shell(line).out
        assert "6 -> 7" not in shell(line).out


def test_a_later_amendment_is_in_the_recap_of_the_session_that_it_changed(table, shell):
    table.play('session end\nsession start\namend 6 "damage Al 2" --reason "misheard"')
    assert all("misheard" in shell(f"recap --full --session {n}").out for n in (1, 2))


@pytest.mark.parametrize("back", ['rewind --to 8 --reason "it was right"', "redo"])
def test_a_return_is_the_last_word_after_the_ruling_that_it_takes_back(table, shell, back):
    table.play(f'dispute "Too hard" --round 1\nruling 1 "Play it again" --rewind\n{back}')
    last = projections.log(table.campaign)[-1]
    assert (last.seq, last.live) == (11, False)
    assert "Al: health 30/30 -> 21/30." in [line.text for line in last.details]
    record = projections.recap(table.campaign).record
    assert "Play it again" in record[-2] and "returned to an earlier version" in record[-1]


def test_an_undo_and_its_redo_leave_the_log_as_it_was(table):
    before = projections.log(table.campaign)
    table.play("undo\nredo")
    assert projections.log(table.campaign) == before


def test_explain_lists_only_what_an_amendment_really_changed(table):
    table.play('amend 6 "damage Al 2"')
    assert [str(c) for c in projections.explain(table.campaign, 9).changes] == [
        "Al: health 21/30 -> 28/30"
    ]


@pytest.mark.parametrize(("entry", "seen"), [(4, False), (3, True)])
def test_only_a_change_to_the_game_is_said_to_come_after_seen_cards(table, entry, seen):
    line = "--drop" if entry == 4 else '"character add Malvo --npc toughness=7"'
    assert table.when(f"amend {entry} {line}")[0].seen is seen


NOTES = """
    deal
    note "Al looks away." --as Al
    note "The butler did it." --secret
    note "You hear a click." --to Al
"""


def notes(view):
    return [(view.entry(seq).header.by.gm, note.text) for seq, note in view.events("note.added")]


@pytest.mark.parametrize("line", ["rewind --round 2", 'ruling 1 "Again" --rewind'])
def test_notes_can_be_kept_with_their_authors_and_audiences(table, shell, line):
    table.play(NOTES + 'dispute "No" --round 2')
    views = [table.campaign.seen_by(who) for who in ("gm", "Al", "table")]
    before = [notes(view) for view in views]
    preview = shell(f"{line} --dry-run").out
    assert "3 notes are set aside" in preview and "--keep-notes" in preview
    assert "3 notes kept" in shell(f"{line} --keep-notes").out
    assert ([notes(view) for view in views], table.status().round) == (before, 1)
    table.play("rewind --to 12 --keep-notes")  # that line has them already
    assert [notes(view) for view in views] == before
    assert table.campaign.verify().entries == len(table.campaign)


def test_keeping_notes_needs_a_rewind(table):
    table.play('dispute "No"')
    assert "--rewind" in table.refuses('ruling 1 "Fine" --keep-notes', error=Unusable)


def test_a_rewinds_preview_starts_with_what_goes_and_where_the_dispute_was(table, shell):
    table.play(
        """scene "The Ford"
        deal
        end-round
        dispute "No" --round 1
        scene "The Crypt"
        session end
        deal
        end-round"""
    )
    assert shell('ruling 1 "Again" --rewind --dry-run').out.splitlines()[3:6] == [
        "Dispute 1 is about session 1, scene “The Ford”, round 1.",
        "Play goes back to session 1, scene “The Ford”, before any round.",
        "That sets aside 2 rounds; the whole of scene “The Crypt”; all the play of session 2.",
    ]


def test_a_rewinds_preview_sets_aside_no_kept_note_and_no_session_to_come(table, shell):
    table.play('session end\nnote "Between two evenings."')
    told = shell("rewind --to 5 --keep-notes --dry-run").out
    assert "9 damage to Al" in told
    assert "Between two evenings" not in told
    assert "session 2" not in told
