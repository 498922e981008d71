"""An amendment decides the entries that it keeps by the rules of their own day."""

from pathlib import Path

import projections
from journal import Store
from projections.logbook.undo_report import undo_report

# A dead rat's attack lands in it, and two opposed actions do not meet in a contest.
EXPORT = Path(__file__).with_name("format-1-earlier-rules.jsonl")


def outcomes(campaign):
    return [
        (event.aim.actor, event.verdict.success, event.verdict.margin)
        for _, event in campaign.events("action.applied")
    ]


def test_renaming_a_bystander_changes_no_outcome_even_twice():
    with Store("old.journal", create=True) as store:
        campaign = store.import_file(EXPORT)
        before = outcomes(campaign)
        for name in ("Bob", "Bobby"):
            seq = campaign.stand_in(5)
            sheet = {"type": "character.add", "abilities": {"toughness": 6}, "effort": 1}
            entry = campaign.do({"type": "amend", "entry": seq, "command": sheet | {"name": name}})
            assert outcomes(campaign) == before
            changed = [each.text for each in undo_report(campaign, entry) if "is now:" in each.text]
            assert ["is now called" in text for text in changed] == [True]  # a later rename
        for viewer in ("gm", "Ada"):
            assert projections.audit(campaign.seen_by(viewer)).findings == []


def test_the_preview_lists_an_outcome_that_leaves_no_mark_on_the_table(given):
    table = given("""
        init Door
        character add Ada --physical --effort 1 stealth=1
        deal Ada 9s
        assign Ada stealth 9s --vs 5
        resolve --apply
        end-round
        amend 4 "assign Ada stealth 9s --vs 15"
    """)
    told = [line.text.strip() for line in undo_report(table.campaign, table.campaign.entry(7))]
    was, now = told[told.index("What changes:") + 1 :]
    assert was.startswith("Entry 5 was: ") and "succeeds" in was
    assert now.startswith("Entry 5 is now: ") and "fails" in now
