"""Handouts, rewordings, threads and links in a recap, and whom it is safe to show it to."""

import pytest

import projections
from journal import Unusable
from projections.recaps import formats
from projections.wording.card_marks import marking
from tests.projections.test_recap import DUEL, story
from tests.projections.test_telling import BLOW, BOUTS


def quoted(campaign, **which):
    scenes = (
        s for chapter in projections.recap(campaign, **which).chapters for s in chapter.scenes
    )
    return [(p.label, p.text) for scene in scenes for p in scene.passages if p.kind != "story"]


def test_a_reworded_note_is_marked_and_is_on_the_record_of_those_who_may_see_it(given):
    table = given(BOUTS + "note Abot\nnote Pssst --to Ana\nreword 4 Abbot\nreword 5 Psst")
    ana = table.campaign.seen_by("Ana")
    assert quoted(ana) == [("Reworded", "Abbot"), ("Whispered to Ana by the GM, reworded", "Psst")]
    assert len(projections.recap(ana).record) == 2
    assert projections.recap(table.campaign).record == [
        "The note at entry 4 was reworded (entry 6)."
    ]


def test_a_later_rewording_is_on_the_record_of_the_notes_own_session(given):
    table = given(BOUTS + "note Abot\nsession end\nsession start\nreword 4 Abbot")
    assert projections.recap(table.campaign, session=1).record == [
        "The note at entry 4 has since been reworded."
    ]


def test_a_handout_is_told_once_where_it_was_shared(given):
    table = given(BOUTS + "note Letter --secret\nnote Before\nshare 4\nnote After")
    told = [(None, "Before"), ("Handout", "Letter"), (None, "After")]
    assert quoted(table.campaign) == quoted(table.campaign, secrets=True) == told


def test_a_whisper_that_is_shared_later_was_still_whispered(given):
    table = given(BOUTS + "note Letter --to Ana\nshare 4")
    assert quoted(table.campaign, secrets=True) == [
        ("Whispered to Ana by the GM", "Letter"),
        ("Handout", "Letter"),
    ]


def test_threads_are_told_in_place_and_listed_as_the_session_left_them(given):
    table = given(BOUTS + "thread open Pay\nthread open Ask\nthread open Plot --secret")
    table.play("thread close 1 paid\nsession end\nsession start\nthread close 2")
    assert quoted(table.campaign, session=1) == [
        ("A thread opens", "Pay"),
        ("A thread opens", "Ask"),
        ("A thread closes", "Pay. Paid."),
    ]
    first = projections.recap(table.campaign, session=1)
    assert first.threads == ["Ask"]
    assert all("Open threads" in formats.rendered(first, f) for f in ("text", "html", "discord"))
    assert projections.recap(table.campaign, secrets=True).threads == ["Secret: Plot"]


def test_links_are_plain_words_unless_a_page_will_make_links_of_them(given):
    link = "[[Abbot|him]]"
    table = given(DUEL.replace("Bridge", link) + f'note "Ask {link}"\nthread open "Pay {link}"')
    table.play(f'assign Ada melee 9s --vs 1 --label "tries to trip {link}"\nresolve --apply')
    table.play("page write Abbot Old.")
    for tell in (projections.recap, projections.previously):
        assert "Abbot" not in str(tell(table.campaign))
    with marking():
        recap, previously = (
            projections.recap(table.campaign),
            projections.previously(table.campaign),
        )
        assert (
            story(table.campaign)
            == f"Ask {link} Pay {link} Ada tries to trip {link}, and it works."
        )
    assert (recap.chapters[0].scenes[-1].title, recap.threads) == (link, [f"Pay {link}"])
    assert link in str(previously.sections)
    assert "[[" not in previously.text + previously.discord


def test_a_player_can_have_the_tables_recap(given, shell):
    gm = given(BOUTS + "note Psst --to Ana", "campaign.journal").campaign
    assert projections.recap(gm.seen_by("Ana"), public=True) == projections.recap(gm)
    assert "Psst" in shell("recap --as Ana").out
    assert "Psst" not in shell("recap --as Ana --public").out
    assert shell("recap --public --secrets").code == 2
    with pytest.raises(Unusable):
        projections.previously(gm, public=True, secrets=True)


def test_a_recap_is_marked_only_when_it_holds_more_than_the_tables(given):
    table = given(BOUTS + "note Hello")

    def marks():
        views = ((table.campaign.seen_by(who), who == "gm") for who in ("Ana", "Bram", "gm"))
        return [projections.recap(view, secrets=secrets).audience for view, secrets in views]

    assert marks() == [None, None, None]
    table.play("note Psst --to Ana")
    assert marks() == [
        "For Ana alone: this recap holds secrets.",
        None,
        "For the GM alone: this recap holds secrets.",
    ]


def test_luck_from_ones_own_hand_is_marked_as_figures_and_not_as_secrets(given):
    ada = given(DUEL + BLOW).campaign.seen_by("Ada")
    mark = "For Ada alone: its figures count what the table has not seen."
    assert projections.recap(ada).audience == mark
