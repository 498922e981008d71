"""A retraction is no way to hide play."""

import pytest

import projections
from journal import Damaged, verify_file
from journal.audience import EVERYONE, GM
from journal.meta.commands import Retract
from journal.meta.events import Retracted
from tests.journal.tampering import saved

PLAY = """
    init Cover
    character add Ada toughness=2
    damage Ada 3
    deal
    note Foul.
    dispute Unfair --entry 5 --as Ada
"""


@pytest.mark.parametrize(
    ("what", "seq", "told"),
    [
        ("move", 3, "still part of play"),
        ("note", 4, "more than words"),
        ("note", 5, "under an open dispute"),
    ],
)
def test_both_audits_find_a_retraction_that_the_rules_refuse(given, what, seq, told):
    campaign = given(PLAY).campaign
    writer, event = campaign._writer, Retracted(what, ((seq, 2),))
    writer.write(lambda: writer._add(Retract(seq), [(EVERYONE, event)], GM), GM)
    assert [finding.entry for finding in projections.audit(campaign).findings] == [7]
    findings = projections.audit(campaign.seen_by("Ada")).findings
    assert [finding.entry for finding in findings if told in finding.text] == [7]


def test_words_that_were_opened_again_may_no_longer_be_withheld(given):
    table = given("init T\nnote Slip.\nretract 2")
    closed = list(table.campaign.seen_by("table").export())
    assert verify_file(saved(closed)).entries == 3
    with pytest.raises(Damaged, match="Entry 2 has a part withheld"):
        verify_file(saved(closed[:2]))
    table.play("share 2")
    with pytest.raises(Damaged, match="Entry 2 has a part withheld"):
        verify_file(saved([*closed, list(table.campaign.export())[-1]]))
