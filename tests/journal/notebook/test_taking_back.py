"""A slip can be taken back, by the verb or without knowing it."""

import json
import shutil
from pathlib import Path

import pytest

import projections
from journal import Forbidden, Refused, Store
from projections.logbook.entries import log_entry
from projections.logbook.undo_report import undo_report
from tests.readers import check_verifiers, everything_for

SLIP = "vampire"


def holds(table, viewer="Bram", words=SLIP):
    return words in everything_for(table.context.open(), table.campaign.seen_by(viewer))


def story(table, viewer="Bram"):
    log = projections.log(table.campaign.seen_by(viewer))
    return [line.text for entry in log for line in entry.lines if line.tone == "story"]


def page(table, title, viewer="Bram"):
    return projections.page(table.context.open(), table.campaign.seen_by(viewer), title)


NOTE = 'note "The duke is a vampire"'
ROUTES = {
    "retract a note": (NOTE, "retract 5"),
    "undo a note": (NOTE, "undo"),
    "undo with a reason": (NOTE, 'undo --reason "no vampire yet"'),
    "drop a note": (f"{NOTE}\ndeal", 'amend 5 --drop --reason "the vampire is secret"'),
    "make a note secret": (f"{NOTE}\ndeal", "amend 5 'note The duke is a vampire --secret'"),
    "make a note a whisper": (NOTE, "amend 5 'note The duke is a vampire --to Ada'"),
    "a whisper to the wrong player": (f"{NOTE} --to Bram", "retract 5"),
    "a note that an amendment copied": (f"gain Ada rope\n{NOTE}\namend 5 --drop", "retract 6"),
    "a later amendment": (f"gain Ada rope\n{NOTE}", "retract 6\namend 5 'gain Ada rope 2'"),
    "a later rewind": (f"gain Ada rope\n{NOTE}", "retract 6\nrewind --to 4 --keep-notes"),
    "a rewind and back": (NOTE, "retract 5\nrewind --to 4\nredo"),
    "a reworded note": (f"{NOTE}\nreword 5 A real vampire", "retract 5"),
    "a rewording": ("note Calm.\nreword 5 A vampire", "retract 6"),
    "undo a rewording": ("note Calm.\nreword 5 A vampire", "undo"),
    "an old wording": (NOTE, "reword 5 The duke is pale --retract"),
    "an old wording, copied": (f"gain Ada rope\n{NOTE}", "reword 6 Pale --retract\namend 5 --drop"),
    "a handout": (f"{NOTE} --secret\nshare 5", "retract 6"),
    "undo a handout": (f"{NOTE} --secret\nshare 5", "undo"),
    "a handout's old wording": (f"{NOTE} --secret\nshare 5", "reword 6 Pale --retract"),
    "a page": ("page write Duke A vampire.", "retract 5"),
    "a page's title": ("page write vampire Pale.", "page write vampire --clear"),
    "undo a page": ("page write Duke Old.\npage write Duke A vampire.", "undo"),
    "write over a page": ("page write Duke A vampire.", "page write Duke Kind. --retract"),
    "a version that others built on": (
        "page write Duke Old. A vampire.\npage write Duke --alias Grace --as Bram",
        "retract 5",
    ),
    "an old title": (
        "page write vampire Pale.\nthread open Visit --about vam",
        "page rename vampire Duke --retract",
    ),
    "a thread": ("thread open Stake the vampire\nthread close 1 Done", "retract 5"),
    "undo a thread": ("thread open Stake the vampire", "undo"),
    "how a thread ended": ("thread open Who?\nthread close 1 A vampire", "retract 6"),
    "a thread's old wording": (
        "thread open Stake the vampire\nthread close 1 Done",
        "reword 5 See the duke --retract",
    ),
    "a scene's old title": ('scene "The vampire"\ndeal', "reword 5 The duke --retract"),
    "a session's old title": (
        'deal\nend-round\nsession start "The vampire"\ndeal',
        "reword 7 The duke --retract",
    ),
    "an old label": (
        "character add Cy --physical --effort 1 melee=1\ndeal Cy 9s\n"
        "assign Cy melee 9s --at Ada --label 'bites like a vampire'\nresolve --apply",
        "reword 7 lunges --retract",
    ),
    "undo a hero": ("character add vampire melee=7", "undo"),
    "make a hero a hidden foe": (
        "character add vampire melee=7\ngain vampire fangs\ngain Ada rope",
        "amend 5 'character add vampire melee=7 --npc --hidden'",
    ),
    "undo a copy": ("copy Ada vampire", "undo"),
    "undo a reveal": ("page write Malvo A vampire.\nreveal Malvo", "undo"),
    "a move that was set aside": ("tag Ada vampire\ngain Ada rope\namend 5 --drop", "retract 5"),
    "a scene that was set aside": ("scene vampire\nundo", "retract 5"),
}


@pytest.mark.parametrize("route", ROUTES)
def test_no_output_for_a_player_holds_words_that_were_taken_back(table, route):
    slip, repair = ROUTES[route]
    table.play(slip)
    receipt = table.campaign.receipt()
    assert holds(table)
    table.play(repair)
    assert not holds(table) and not holds(table, "table")
    assert SLIP in b"".join(table.campaign.export()).decode()
    check_verifiers(table.campaign, receipt, "Bram")
    remarks = projections.audit(table.campaign.seen_by("Bram")).remarks
    assert "retraction" in {remark.kind for remark in remarks}


@pytest.mark.parametrize("route", [r for r in ROUTES if ROUTES[r][1] == "undo"])
def test_redo_opens_it_again(table, route):
    table.play(f"{ROUTES[route][0]}\nundo\nredo")
    assert holds(table)
    check_verifiers(table.campaign, table.campaign.receipt(), "Bram")
    table.play("undo")
    assert not holds(table)


def test_a_return_to_the_old_line_or_share_opens_it_again(table):
    table.play(f"{NOTE}\ngain Ada rope\namend 5 --drop\nrewind --to 6")
    assert story(table) == ["Note: The duke is a vampire"]
    table.play("retract 5")
    assert story(table) == []
    table.play("share 5")
    assert story(table) == ["Note: The duke is a vampire"]


def test_taking_back_by_itself_adds_no_entry(table):
    assert len(table.play(f"{NOTE}\nundo\nredo")) == 3


def test_a_trace_stays_in_the_log_and_not_in_the_story(table):
    table.play(f"{NOTE}\nretract 5")
    view = table.campaign.seen_by("Bram")
    assert [line.text for line in projections.log(view)[-1].lines] == ["The GM took back a note."]
    for reader in (view, table.campaign):
        recap = projections.recap(reader, secrets=reader.viewer.gm)
        assert "took back" not in repr(recap) and SLIP not in repr(recap)


def test_whoever_takes_words_back_is_told_who_has_seen_them(table):
    table.play(f"seat add Ann --plays Ada\nseat add Ben --plays Bram\n{NOTE} --to Bram\nretract 7")
    told = undo_report(table.campaign, table.campaign.entry(8))[-1].text
    assert told.startswith("Ben could read this") and "had the page open has seen" in told


def test_the_author_keeps_their_words_and_nobody_else_may_take_them(table):
    table.play(f"{NOTE} --as Ada")
    table.refuses("retract 5 --as Bram", error=Forbidden)
    table.play("retract 5 --as Ada")
    assert holds(table, "Ada") and not holds(table)
    assert (
        log_entry(table.campaign, table.campaign.entry(6)).lines[0].text == "Ada took back a note."
    )
    assert "already" in table.refuses("retract 5")
    check_verifiers(table.campaign, table.campaign.receipt(), "Ada")


def test_play_cards_and_disputed_entries_cannot_be_taken_back(table):
    table.play("gain Ada rope\ndeal\nundo\nnote Foul.\ndispute Unfair --entry 8 --as Bram")
    assert "still part of play" in table.refuses("retract 5")
    assert "showed cards" in table.refuses("retract 6")
    assert "not a note" in table.refuses("retract 9")
    assert "dispute 1" in table.refuses("retract 8")
    (undone,) = table.play("undo")
    assert holds(table, words="Foul")
    assert "after the ruling" in undo_report(table.campaign, table.campaign.entry(undone))[-1].text
    table.play("ruling 1 Agreed\nretract 8")
    assert not holds(table, words="Foul")


def test_a_rewind_retracts_nothing(table):
    table.play(f"deal\n{NOTE}\ndispute No --round 1\nruling 1 Again --rewind")
    assert holds(table)


def test_a_new_wording_stands_where_the_old_one_stood(table):
    table.play(f"{NOTE}\nnote Later.\nreword 5 The duke is pale --retract")
    told = ["Note: The duke is pale (reworded)", "Note: Later."]
    assert story(table) == story(table, "gm") == told
    Path("bram.jsonl").write_bytes(b"".join(table.campaign.seen_by("Bram").export()))
    with Store("bram.jsonl") as store:
        assert projections.log(store.campaign())[4].lines[0].text == told[0]
    table.play("undo")
    assert story(table)[0] == "Note: The duke is a vampire"


def test_titles_labels_and_threads_are_reworded_in_one_entry_each(table):
    table.play("""
        character add Cy --physical --effort 1 melee=1
        session start Frist
        scene Cript
        deal Cy 9s
        assign Cy melee 9s --at Ada --label swnigs
        thread open Pya
    """)
    projections.search(table.context.open(), table.campaign, "swnigs")
    assert len(table.play("reword 6 First\nreword 7 Crypt\nreword 9 swings\nreword 10 Pay")) == 4
    assert not holds(table, words="swings")  # the plan is still face down
    table.play("resolve")
    view = table.campaign.seen_by("Bram")
    assert (view.status().scene_title, view.status().announced.aim.label) == ("Crypt", "swings")
    table.play("apply\nthread close 1")
    recap = repr(projections.recap(view))
    assert [word for word in ("First", "Crypt", "wings", "Pay") if word not in recap] == []
    assert [word for word in ("Frist", "Cript", "wnigs", "Pya") if word in recap] == []
    assert view.round_range(1, "Crypt") == view.round_range(1)
    table.play("reword 9 hacks")
    assert projections.search(table.context.open(), view, "hacks")
    assert not projections.search(table.context.open(), view, "swings")
    check_verifiers(table.campaign, table.campaign.receipt(), "Bram")


def test_undo_takes_back_the_latest_page_only_while_it_is_the_latest_entry(table):
    table.play("gain Ada rope\npage write Inn Warm.\npage write Inn Cold.\nundo")
    assert (page(table, "Inn").text, table.status().head) == ("Warm.", 5)
    table.play("undo")
    assert (page(table, "Inn").text, table.status().head) == ("Warm.", 4)
    table.play("gain Ada rope\npage write Inn Dry. --as Ada\nundo")
    assert (page(table, "Inn").text, table.status().head) == ("Dry.", 4)


def test_undo_takes_back_the_gms_text_and_the_players_learn_nothing(table):
    table.play("page write Inn Trap. --secret\npage write Inn Oops. --secret\nundo")
    assert page(table, "Inn", "gm").secret == "Trap."
    assert table.campaign.seen_by("Bram").entry(7).events == ()
    check_verifiers(table.campaign, table.campaign.receipt(), "Bram")


def test_after_an_undone_reveal_the_page_waits_again(table):
    table.play("page write Malvo A vampire.\nreveal Malvo\nundo")
    assert page(table, "Malvo", "gm").held == "A vampire."
    assert not holds(table, words="Malvo")
    table.play("reveal Malvo")
    assert page(table, "Malvo").text == "A vampire."


def test_a_page_keeps_what_others_added_to_a_version_that_is_taken_back(table):
    table.play("""
        page write Duke "He is old."
        page write Duke "He is old. He is a vampire."
        page write Duke "He is old. He is a vampire. He owes us." --as Bram
        retract 6
    """)
    assert page(table, "Duke").text == "He is old. He owes us."
    assert not holds(table)


def test_a_version_that_was_written_over_is_taken_back_alone(table):
    table.play('page write Duke "The duke is a vampire."\npage write Duke "The duke is kind."')
    table.play("retract 5")
    assert page(table, "Duke").text == "The duke is kind."


def test_an_edit_that_began_before_the_retraction_does_not_bring_the_words_back(table):
    table.play("""
        page write Duke "He is old."
        page write Duke "He is old. He is a vampire."
        retract 6
        page write Duke "Rich. He is old. He is a vampire." --base 6 --as Ada
    """)
    assert page(table, "Duke").text == "Rich. He is old." and not holds(table)


def test_a_page_that_a_player_wiped_can_be_restored(table):
    table.play(
        "page write Inn Warm.\npage write Inn Junk. --as Ada\npage write Inn --clear --as Ada"
    )
    history = projections.page_history(table.campaign.seen_by("Bram"), "in")
    assert [(each.entry, each.by, each.text) for each in history] == [
        (5, "gm", "Warm."),
        (7, "Ada", ""),
    ]
    assert "not a version" in table.refuses("page restore Inn 6 --as Bram")
    table.play("page restore Inn 5 --as Bram")
    assert page(table, "Inn").text == "Warm."
    assert "latest" in table.refuses("page restore Inn 8")


def test_a_cleared_page_is_gone_for_players_and_undo_brings_it_back(table):
    table.play("page write Inn Warm. --alias Pub\npage write Inn --clear")
    with pytest.raises(Refused):
        projections.page_history(table.campaign.seen_by("Bram"), "Inn")
    assert [each.retracted for each in projections.page_history(table.campaign, "Inn")] == [True]
    table.play("undo")
    assert page(table, "Pub").text == "Warm."


@pytest.mark.parametrize(
    ("move", "readers"),
    [
        ("gain Ada rope", {"Ada", "Bram"}),
        ("deal", {"Ada", "Bram"}),
        ("note Psst --to Ada", set()),
        ("note Mine --secret --as Ada", {"Ada"}),
        ("damage Malvo 2", set()),
        ("character add Thug --npc toughness=9", set()),
    ],
)
@pytest.mark.parametrize("way", ["undo", "amend 5 --drop"])
def test_a_reason_is_as_secret_as_its_move(table, move, readers, way):
    table.play(f"{move}\n{way} --reason garlic")
    assert {name for name in ("Ada", "Bram") if holds(table, name, "garlic")} == readers
    assert "garlic" in repr(projections.explain(table.campaign, 5).later)
    check_verifiers(table.campaign, table.campaign.receipt(), "Bram")


def test_no_digest_confirms_a_guess(table):
    table.play(f"{NOTE}\n{NOTE}\nretract 5\nretract 6")
    rows = [json.loads(row) for row in table.campaign.seen_by("Bram").export()]
    assert set(rows[4]["parts"][1:]).isdisjoint(rows[5]["parts"][1:])


@pytest.mark.parametrize(
    "name", [f"format-{n}-{s}" for n in (1, 2) for s in ("godwar", "gamecraft")]
)
@pytest.mark.slow
def test_the_words_of_an_old_journal_can_be_taken_back(name):
    shutil.copy(Path(__file__).parents[2] / "journals" / f"{name}.journal", "old.journal")
    with Store("old.journal") as store:
        campaign = store.campaign()
        view, receipt, taken = campaign.seen_by("table"), campaign.receipt(), []
        for dispute in (each for each in campaign.disputes() if each.ruling is None):
            campaign.do({"type": "ruling", "dispute": dispute.id, "text": "So be it."})
        for seq, note in list(view.events("note.added", live=False)):
            if not campaign.entry(seq).retracted:
                campaign.do({"type": "retract", "entry": seq})
                taken.append(note.text)
        everything = everything_for(store, view)
        assert taken and [text for text in taken if text in everything] == []
        check_verifiers(campaign, receipt, "table")


def test_the_secret_note_that_took_a_public_ones_place_stays_in_the_gms_story(table):
    table.play(f"{NOTE}\namend 5 'note The duke is a vampire --secret'")
    assert "already" in table.refuses("retract 5")
    table.play("share 5\nretract 5")
    assert SLIP in repr(projections.recap(table.campaign, secrets=True).chapters)
