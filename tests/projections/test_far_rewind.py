"""The report of a rewind that goes too far to count what it sets aside."""

from journal import Campaign
from projections.logbook.undo_report import undo_report


def test_it_says_how_far_without_reading_it_all(given, monkeypatch):
    table = given("init T\ncharacter add Ada\n" + "note Rain.\n" * 1500)
    entry, read, line = table.campaign.do({"type": "rewind", "to": 2}), [], Campaign.line

    def counting(*given, **more):
        return (read.append(each) or each for each in line(*given, **more))

    monkeypatch.setattr(Campaign, "line", counting)
    told = [each.text for each in undo_report(table.campaign, entry)]
    assert told[1:3] == [
        "That sets aside 1,500 entries.",
        "Any notes among them are set aside too.",
    ]
    assert len(read) < 1000
