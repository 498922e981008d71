"""Reading an uploaded spreadsheet, with no command line."""

import pytest

from journal import JournalError
from journal.importing import read

POLISH = "Name;Melee\nŁucja Żółć;3\n".encode("cp1250")


def test_reading_records_nothing(given):
    campaign = given("init T").campaign
    command = read(POLISH, "p.csv", campaign, encoding="windows-1250")
    assert len(campaign) == 1
    campaign.do(command)
    assert list(campaign.status().characters) == ["Łucja Żółć"]


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_no_refusal_has_a_flag_or_a_backtick(given, system):
    campaign = given(f"init T --system {system}").campaign
    for data, encoding in [
        (POLISH, "utf-8"),
        (POLISH, "klingon"),
        ("Łucja".encode(), "cp1250"),
        (b"Name\nTotal", None),
        (b"Name,Weapons\nAda,axe +x", None),
        (b"Name,Melee\nAda,99999", None),
        (b"PK\3\4\0\0\xff", None),
        (b"", None),
    ]:
        with pytest.raises(JournalError) as raised:
            read(data, "p.csv", campaign, encoding=encoding)
        assert "`" not in str(raised.value) and "--" not in str(raised.value)
