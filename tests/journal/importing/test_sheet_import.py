"""Reading an uploaded spreadsheet, with no command line."""

import pytest

from journal import JournalError
from journal.importing import read

POLISH = "Name;Melee\nŁucja Żółć;3\n".encode("cp1250")


def test_a_doubtful_encoding_is_a_choice_with_a_sample_of_each(given):
    campaign = given("init T").campaign
    with pytest.raises(JournalError) as raised:
        read(POLISH, "p.csv", campaign)
    error, (remedy,) = raised.value, raised.value.remedies
    assert error.field == "encoding"
    assert "windows-1250 reads 'Łucja Żółć;3'" in error.message
    assert all(f"{choice} reads" in error.message for choice in remedy.choices)

    command = read(POLISH, "p.csv", campaign, encoding=remedy.choices[0])
    assert len(campaign) == 1
    campaign.do(command)
    assert list(campaign.status().characters) == ["Łucja Żółć"]


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
def test_no_refusal_has_a_flag_or_a_backtick(given, system):
    campaign = given(f"init T --system {system}").campaign
    for data, encoding in [
        (POLISH, None),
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
