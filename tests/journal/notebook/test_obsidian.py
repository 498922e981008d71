"""Text that is pasted from Obsidian keeps its secrets."""

from pathlib import Path

import pytest

import projections
from journal import Unusable
from journal.meta.notebook import obsidian
from journal.meta.notebook.commands import WritePage
from projections.logbook.entries import log_entry
from tests.readers import check_verifiers, everything_for

NOTE = (Path(__file__).parent / "page-from-obsidian.md").read_text("utf-8")


def written(table, text, **more):
    table.campaign.do(WritePage("Tam", text, **more))
    return projections.page(table.context.open(), table.campaign, "Tam")


def for_players(table):
    return everything_for(table.context.open(), table.campaign.seen_by("Ada"))


@pytest.mark.parametrize("saved", [NOTE, "\ufeff" + NOTE.replace("\n", "\r\n")])
def test_comments_and_secret_callouts_go_to_the_gms_text(table, saved):
    page = written(table, saved)
    assert page.text.startswith("Tam grinds for the whole valley. He sleeps in")
    assert "wheel]].\n\n> [!quote] What he says" in page.text
    assert page.secret == (
        "He drowned the reeve.\n\nThe reeve's ring is in the flour bin.\n\n"
        "For the GM\nHe will run if anyone mentions the weir."
    )
    assert page.aliases == ["The Miller"]
    told = log_entry(table.campaign, table.campaign.entry(5)).lines[-1].text
    assert "gains the comments and secrets" in told
    everything = for_players(table)
    assert [word for word in ("reeve", "weir", "tags:") if word in everything] == []
    check_verifiers(table.campaign, table.campaign.receipt(), "Ada")


def test_the_gms_own_text_stays_and_gains_each_secret_once(table):
    written(table, "Mine.", secret=True)
    written(table, "One. %%Two.%%")
    assert written(table, "One! %%Two.%% %%Three.%%").secret == "Mine.\n\nTwo.\n\nThree."
    table.play("undo")
    page = projections.page(table.context.open(), table.campaign, "Tam")
    assert (page.text, page.secret) == ("One.", "Mine.\n\nTwo.")


@pytest.mark.parametrize("mark", ["publish: false", 'publish: "False"', "Publish: no"])
def test_a_note_that_is_not_for_publishing_is_the_gms_alone(table, mark):
    page = written(table, f"---\n{mark}\naliases:\n  - Drowner\n---\nHe did it.", kind="person")
    assert (page.text, page.secret, page.aliases) == (None, "He did it.", ["Drowner"])
    assert (page.known, page.kind) == (False, "person")
    assert "Tam" not in for_players(table)


@pytest.mark.parametrize(
    "text",
    [
        "Open. %%hush, and never closed",
        "Open. <!-- hush\n\nstill hush",
        "Open.\n\n%%\nhush\n\nhush\n%%",
        "Open.\n\n>[!SECRET]\nhush, with no mark before it",
        "Open.\n\n> > [!gm]+ hush\n> > hush",
        "Open.\n\n- > [!secret|wide] hush",
        "---\ntrue_name: hush\n---\nOpen.",
    ],
)
def test_a_doubtful_mark_is_read_as_a_secret(table, text):
    assert written(table, text).text == "Open."
    assert "hush" not in for_players(table)


def test_rules_around_prose_are_text_and_broken_properties_are_refused(table):
    assert written(table, "---\nA verse.\n---\nEnd.").text == "---\nA verse.\n---\nEnd."
    with pytest.raises(Unusable, match="cannot be read"):
        written(table, "---\npublish: false\nsee: [[A]], [[B]]\n---\nHe did it.")


def test_a_players_comment_is_refused(table):
    assert "everyone can read" in table.refuses('page write Tam "Kind. %%I robbed him.%%" --as Ada')


@pytest.mark.parametrize(
    "text",
    [
        "Open.\n\n> [!secret] A title\n > Hush",
        "--- \npublish: false\n--- \nHush",
        "---\npublish : false\n---\nHush",
    ],
)
def test_a_space_that_does_not_break_gives_no_secret_away(text):
    pasted = obsidian.read(text.replace(" ", "\xa0"))
    assert "Hush" not in pasted.public and "Hush" in pasted.secrets[0]
