"""People read their own clock; programs and the record get UTC."""

from unittest.mock import patch

import pytest

import projections
from journal import Unusable
from projections.wording import times
from tests.harness import installed

AT = "2026-03-07T03:30:00Z"


@pytest.fixture
def evening(given):
    with patch("journal.log.writer.now", return_value=AT):
        return given("init Late\nnote hello", "campaign.journal").campaign


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("recap", "6 March 2026"),
        ("log --all", "2026-03-06 19:30 gm"),
        ("explain 2", "2026-03-06 19:30:00 PST"),
        ("campaigns", "2026-03-06 19:30"),
        ("log --all --json", AT),
        ("explain 2 --json", AT),
        ("campaigns --json", AT),
    ],
)
def test_an_evening_in_los_angeles_keeps_its_date(evening, tmp_path, line, said):
    assert said in installed(*line.split(), cwd=tmp_path, env={"TZ": "PST8PDT"}).out


def test_a_recap_is_dated_in_the_zone_that_is_asked_for(evening):
    zones = ("America/Los_Angeles", "america/los_angeles", "Asia/Calcutta", "UTC")
    days = [projections.recap(evening, zone=zone).chapters[0].date for zone in zones]
    assert days == ["6 March 2026", "6 March 2026", "7 March 2026", "7 March 2026"]


@pytest.mark.parametrize("zone", ["Mars/Olympus", "America", "", "../UTC", "a\0", "x" * 5000])
def test_an_unknown_zone_is_unusable(zone):
    with pytest.raises(Unusable, match="no time zone"):
        times.zone_named(zone)


def test_summer_time_is_that_of_the_entry_and_a_bad_stamp_is_shown_as_it_is():
    zone = times.zone_named("Europe/Warsaw")
    assert times.minute("2026-01-01T12:00:00Z", zone) == "2026-01-01 13:00"
    assert times.minute("2026-07-01T12:00:00Z", zone) == "2026-07-01 14:00"
    assert times.day("9999-12-31T23:59:59Z", zone) == "9999-12-31T23:59:59Z"
    assert times.second("never", zone) == "never"
